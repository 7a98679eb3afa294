"""A second referee for Sâm lốc, written straight from the rules. It shares no code with the real one, and is slow."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

RANKS = "3456789TJQKA2"
DEFAULTS = {
    "players": "4",
    "prices": "standard",
    "low_runs": "on",
    "last_two": "refused",
    "blocked": "blocker",
    "pair_of_twos": "safe",
    "instant_wins": "on",
    "must_block": "on",
}


def ranks(cards):
    return "".join(sorted(card[0] for card in cards))


@cache
def shape_of_ranks(held, low_runs):
    if len(set(held)) == 1:
        return "alike", len(held), RANKS.index(held[0])
    order = "A23456789TJQKA" if low_runs else "3456789TJQKA"
    for start in range(len(order) - len(held) + 1):
        if len(held) >= 3 and "".join(sorted(stretch := order[start : start + len(held)])) == held:
            return "run", len(held), RANKS.index(stretch[-1])
    return None


def shape(cards, low_runs=True):
    """Return a set's kind, size and rank, or None if the cards are no set."""
    return shape_of_ranks(ranks(cards), low_runs)


@lru_cache(4096)
def sets_in(hand, low_runs=True):
    some = (frozenset(cards) for size in range(len(hand)) for cards in combinations(hand, size + 1))
    return [cards for cards in some if shape(cards, low_runs)]


def only_twos(cards):
    return set(ranks(cards)) == {"2"}


def instant_win(hand, low_runs=True):
    """Return the place of the hand's best instant win in the rules' list, or None."""
    counts = Counter(ranks(hand))
    ways = [
        shape(hand, low_runs),
        counts["2"] == 4,
        len({card[1] in "DH" for card in hand}) == 1,
        sum(count >= 3 for count in counts.values()) >= 3,
        sum(count // 2 for count in counts.values()) >= 5,
    ]
    return next((place for place, holds in enumerate(ways) if holds), None)


class NaiveDeal:
    """Plays a record's moves. A set is a frozenset of card names."""

    def __init__(self, tags):
        self.rules = DEFAULTS | dict(word.split("=") for word in tags["Rules"].split() if "=" in word)
        self.seats, self.low_runs = int(self.rules["players"]), self.rules["low_runs"] == "on"
        self.hands = [frozenset(tags[f"Hand{seat}"].split()) for seat in range(self.seats)]
        self.turn, self.to_ask, self.coins = int(tags["Leader"]), self.seats, [0] * self.seats
        self.caller = self.winner = self.at_fault = None
        self.round, self.passed, self.over = [], set(), False
        in_turn = [(self.turn + step) % self.seats for step in range(self.seats)]
        ways = {seat: way for seat in in_turn if (way := instant_win(self.hands[seat], self.low_runs)) is not None}
        if ways and self.rules["instant_wins"] == "on":
            self.collect(min(ways, key=ways.get), 20)

    def price(self, standard, home):
        return standard if self.rules["prices"] == "standard" else home

    def pay(self, payer, payee, coins):
        self.coins[payer] -= coins
        self.coins[payee] += coins

    def collect(self, seat, coins):
        for other in range(self.seats):
            self.pay(other, seat, coins)
        self.winner, self.over = seat, True

    def chops(self, cards, table):
        (kind, size, rank), under = shape(cards), shape(table)
        if (kind, size) != ("alike", 4):
            return False
        if under[:2] == ("alike", 4):
            return rank > under[2]
        return only_twos(table) and len(table) <= (2 if self.rules["pair_of_twos"] == "chopped" else 1)

    def beats(self, cards, table):
        return (shape(cards)[:2] == shape(table)[:2] and shape(cards) > shape(table)) or self.chops(cards, table)

    def legal(self):
        if self.over or self.to_ask:
            return set() if self.over else {"call", "pass"}
        hand = self.hands[self.turn]
        plays = {
            cards
            for cards in sets_in(hand, self.low_runs)
            if not (self.rules["last_two"] == "refused" and only_twos(hand - cards))
        }
        return {"pass", *(it for it in plays if self.beats(it, self.round[-1][1]))} if self.round else plays

    def apply(self, text):
        move, seat = text if text in ("call", "pass") else frozenset(text.split()), self.turn
        assert move in self.legal()
        following = (seat + 1) % self.seats
        if move == "call":
            self.caller, self.to_ask = seat, 0
        elif self.to_ask:
            self.turn, self.to_ask = following, self.to_ask - 1
        else:
            single = self.round[-1][1] if move == "pass" else move
            holds_higher = len(single) == 1 and any(shape([card]) > shape(single) for card in self.hands[seat])
            self.play(seat, move)
            is_exposed = len(self.hands[following]) == 1 and self.turn == following
            self.at_fault = seat if holds_higher and is_exposed else None

    def play(self, seat, move):
        if move == "pass":
            self.passed.add(seat)
        else:
            self.hands[seat] -= move
            self.round.append((seat, move))
        if move != "pass" and self.caller not in (None, seat):
            self.block(seat)
        elif not self.hands[seat]:
            self.go_out(seat, move, self.at_fault)
        else:
            self.turn = next(it % self.seats for it in range(seat + 1, seat + 9) if it % self.seats not in self.passed)
            if self.turn == self.round[-1][0]:
                self.end_round()

    def end_round(self):
        chops = [(a, b) for a, b in zip(self.round, self.round[1:], strict=False) if self.chops(b[1], a[1])]
        if chops:
            on_a_pair = len(chops[0][0][1]) == 2
            self.pay(chops[-1][0][0], chops[-1][1][0], self.price(20, 10) * 2 ** (len(chops) - 1 + on_a_pair))
        self.round, self.passed = [], set()

    def block(self, seat):
        for other in set(range(self.seats)) - {self.caller}:
            self.pay(self.caller, other if self.rules["blocked"] == "each" else seat, 20)
        self.winner, self.over = seat, True

    def go_out(self, seat, last_set, blamed):
        self.end_round()
        if only_twos(last_set):
            self.collect(seat, -20)
            self.winner = None
            return
        self.collect(seat, 20 * (self.caller == seat))
        for loser, hand in enumerate(self.hands if self.caller is None else []):
            counts = Counter(ranks(hand))
            owed = self.price(20, 15) if len(hand) == 10 else len(hand)
            owed += self.price(10, 5) * counts["2"] + self.price(20, 5) * list(counts.values()).count(4)
            self.pay(loser if blamed is None or self.rules["must_block"] == "off" else blamed, seat, owed)


def replayed(deal):
    """Return the naive referee after the real deal's moves."""
    naive = NaiveDeal(deal.record().tags)
    for _, move in deal.record().moves:
        naive.apply(move)
    return naive
