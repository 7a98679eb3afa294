"""A second referee for Mậu binh, written straight from the rules. It shares no code with the real one, and is slow."""

from collections import Counter
from itertools import combinations, permutations

RANKS = "23456789TJQKA"
KINDS = ["high_card", "pair", "two_pairs", "three", "straight", "flush", "full_house", "four", "straight_flush"]
BONUSES = [{"three": 3}, {"full_house": 2, "four": 8, "straight_flush": 10}, {"four": 4, "straight_flush": 5}]
CLAIM_PRICES = [24, 12, 6, 6, 6, 6]


def is_run(cards):
    held = sorted(card[0] for card in cards)
    return any(sorted(("A" + RANKS)[start : start + len(held)]) == held for start in range(14))


def is_one_suit(cards):
    return len({card[1] for card in cards}) == 1


def row_value(cards, wheel_is_lowest=False):
    """Return a row's kind, and then its ranks in the order in which they are compared."""
    counts = Counter(RANKS.index(card[0]) for card in cards)
    order = sorted(counts.elements(), key=lambda rank: (-counts[rank], -rank))
    groups = [count for count in sorted(counts.values(), reverse=True) if count > 1]
    straight, flush = (len(cards) == 5 and test(cards) for test in (is_run, is_one_suit))
    holds = [True, groups == [2], groups == [2, 2], groups == [3], straight, flush, groups == [3, 2], groups == [4]]
    kind = max(place for place, it in enumerate([*holds, straight and flush]) if it)
    if straight and order[:2] == [12, 3]:
        order = [3 if wheel_is_lowest else 11.5]
    return [kind, *order]


def splits(cards, test):
    """Return whether the cards can be put in rows of 3, 5 and 5 that all pass the test."""
    fives = [set(five) for five in combinations(cards, 5) if test(five)]
    return any(not one & other and test(set(cards) - one - other) for one, other in combinations(fives, 2))


def instant_win(cards):
    """Return the place of the hand's best instant win in the rules' list, or None."""
    counts = sorted(Counter(card[0] for card in cards).values())
    pairs = counts.count(2) + 2 * counts.count(4)
    tests = [
        lambda: is_one_suit(cards),
        lambda: len(counts) == 13,
        lambda: pairs == 5 and 3 in counts,
        lambda: pairs == 6,
        lambda: splits(cards, is_one_suit),
        lambda: splits(cards, is_run),
    ]
    return next((place for place, test in enumerate(tests) if test()), None)


def read_rules(text):
    return dict(word.split("=") for word in text.split() if "=" in word)


def values(move, rules):
    return [row_value(row.split(), rules.get("wheel") == "lowest") for row in move.split("/")]


def is_foul(move, rules):
    front, middle, back = values(move, rules)
    return front > middle[:4] or middle > back


def coins(record):
    """Return each seat's coins in a finished deal."""
    rules, moves = read_rules(record.tags["Rules"]), dict(record.moves)
    hands = [record.tags[f"Hand{seat}"].split() for seat in range(len(moves))]
    claims = {seat: instant_win(hands[seat]) for seat, move in moves.items() if move == "claim"}
    chi = [0] * len(hands)

    def rows_won(seat, other):
        if seat in claims or other in claims or is_foul(moves[seat], rules):
            return []
        own, theirs = values(moves[seat], rules), values(moves[other], rules)
        won = [row for row in range(3) if is_foul(moves[other], rules) or own[row] > theirs[row]]
        prices = [BONUSES[row].get(KINDS[own[row][0]], 1) for row in won]
        return [price * 2 if price > 1 and rules.get("bonuses") == "double" else price for price in prices]

    for seat, other in permutations(range(len(hands)), 2):
        won = sum(prices := rows_won(seat, other))
        if len(prices) == 3:
            all_swept = sum(len(rows_won(seat, it)) == 3 for it in range(len(hands)) if it != seat) == 3
            won = won + (9 if all_swept else 3) if rules.get("sweep") == "plus_three" else won * (4 if all_swept else 2)
        if claims.get(seat, 9) < claims.get(other, 9):
            won = CLAIM_PRICES[claims[seat]]
        chi[seat] += won
        chi[other] -= won
    has_four_aces = any(row.count("A") == 4 for move in moves.values() for row in move.split("/"))
    if rules.get("aces") == "on" and len(hands) == 4 and not has_four_aces:
        chi = [won + 4 * ("".join(hand).count("A") - 1) for won, hand in zip(chi, hands, strict=True)]
    return [5 * won for won in chi]
