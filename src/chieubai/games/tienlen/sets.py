"""Decides which cards make a set in Tiến lên, and which set beats which."""

from itertools import combinations
from math import inf

from chieubai.climbing.cards import (
    ACE,
    RED,
    SPADES,
    TWO,
    Cards,
    each,
    gather,
    highest,
    lowest,
    of_rank,
    rank,
    rank_counts,
    write,
)
from chieubai.climbing.sets import OF_ONE_RANK, CardSet, SetKind, does_not_beat, no_set, of_one_rank, runs
from chieubai.core.caches import bounded_cache
from chieubai.core.refusal import Illegal
from chieubai.games.tienlen.message_codes import MoveRefusalCode
from chieubai.games.tienlen.rules import Rules


class Bomb:
    """Gives each kind of bomb's value in coins. A bomb cuts any of lower value."""

    THREE_PAIRS = 30
    FOUR = 40
    FOUR_PAIRS = 50


_BOMBS = {(SetKind.PAIRS, 6): Bomb.THREE_PAIRS, (SetKind.FOUR, 4): Bomb.FOUR, (SetKind.PAIRS, 8): Bomb.FOUR_PAIRS}
_LEAST_TO_CUT_TWOS = {False: {1: Bomb.THREE_PAIRS, 2: Bomb.FOUR}, True: {1: Bomb.FOUR}}  # southern, northern
_LEAST_TO_CUT_LATE = {"off": inf, "four_pairs": Bomb.FOUR_PAIRS, "any": Bomb.THREE_PAIRS}
_NORTHERN_SETS = {
    SetKind.PAIR: "a pair is of one colour",
    SetKind.STRAIGHT: "a straight is of one suit",
    SetKind.PAIRS: "there are no consecutive pairs",
}


@bounded_cache(1 << 16)
def as_set(cards: Cards) -> CardSet | None:
    """Return the set that the cards make, or None if they make none."""
    if not cards:
        return None
    size, top = cards.bit_count(), highest(cards)
    counts = rank_counts(cards)[rank(lowest(cards)) : rank(top) + 1]
    if len(counts) == 1:
        kind = OF_ONE_RANK[size - 1]
    elif len(counts) >= 3 and rank(top) < TWO and set(counts) in ({1}, {2}):
        kind = SetKind.STRAIGHT if counts[0] == 1 else SetKind.PAIRS
    else:
        return None
    bomb = _BOMBS.get((kind, size), 0)
    text = write(cards)
    return CardSet(cards, kind, size, len(counts), top, rank(top) == TWO, bomb, text, text, _follows(cards, kind))


def _follows(cards: Cards, kind: SetKind) -> int | None:
    suit = highest(cards) & 3
    match kind:
        case SetKind.SINGLE | SetKind.STRAIGHT:
            return None if cards & ~(SPADES << suit) else suit
        case SetKind.PAIR:
            return suit // 2 if cards & RED in (0, cards) else None
    return None if kind is SetKind.PAIRS else 0


def require_set(cards: Cards) -> CardSet:
    """Return the set that the cards make. Raise Illegal if they make none."""
    if found := as_set(cards):
        return found
    raise no_set(cards)


_BEST_BOMB = {False: require_set(int("CCCC", 16) << 4 * (ACE - 3)), True: require_set(0xF << 4 * ACE)}


def cuts(played: CardSet, table: CardSet, rules: Rules) -> bool:
    """Return whether `played` is a bomb that cuts the 2s or the bomb on the table."""
    if not played.bomb:
        return False
    if table.bomb:
        return (played.bomb, played.top) > (table.bomb, table.top)
    return table.twos and played.bomb >= _LEAST_TO_CUT_TWOS[rules.northern].get(table.size, inf)


def beats(played: CardSet, table: CardSet, rules: Rules) -> bool:
    """Return whether `played` may answer the set on the table, as a higher one of its kind or as a cut."""
    if played.kind is table.kind and played.size == table.size:
        return played.top > table.top and (played.follows == table.follows or played.twos or not rules.northern)
    return cuts(played, table, rules)


def cuts_late(played: CardSet, rules: Rules) -> bool:
    """Return whether a player who has passed may come back with this set."""
    return played.bomb >= _LEAST_TO_CUT_LATE[rules.late_cut]


def open_to_late_cut(table: CardSet, rules: Rules) -> bool:
    """Return whether a player who has passed could cut this set with some bomb, whatever cards are really left."""
    best = _BEST_BOMB[rules.northern]
    return cuts_late(best, rules) and cuts(best, table, rules)


def play_refusal(played: CardSet, table: CardSet | None, rules: Rules, must_hold: Cards, late: bool) -> Illegal | None:
    """Return the refusal for playing this set now, or None if it may be played.

    `must_hold` is the card that opens a first deal, and `late` says that the player has passed in this round.
    """
    if rules.northern and played.follows is None:
        message = f"{played.text} is not a set in northern play: {_NORTHERN_SETS[played.kind]}"
        return Illegal(MoveRefusalCode(f"northern_{played.kind}"), message)
    if must_hold & ~played.cards:
        return Illegal(
            MoveRefusalCode.MUST_OPEN, f"the first set must contain {write(must_hold)}", cards=write(must_hold)
        )
    if late and not cuts_late(played, rules):
        bombs = "a bomb" if rules.late_cut == "any" else "four consecutive pairs"
        return Illegal(
            MoveRefusalCode(f"late_{rules.late_cut}"), f"having passed, a player may come back only with {bombs}"
        )
    if table is None or beats(played, table, rules):
        return None
    if (played.kind, played.size) == (table.kind, table.size) and played.top > table.top:
        what = "colour" if played.kind is SetKind.PAIR else "suit"
        message = f"{played.text} does not follow the {what} of {table.text}"
        return Illegal(MoveRefusalCode(f"other_{what}"), message, cards=table.text)
    return does_not_beat(played, table)


@bounded_cache(8192)
def sets_in(hand: Cards, northern: bool = False) -> tuple[CardSet, ...]:
    """List every set in the hand, with every choice of suits."""
    held = [each(of_rank(hand, rank)) for rank in range(TWO + 1)]
    found = of_one_rank(held)
    if northern:
        for suit in range(4):
            found += runs([[1 << card for card in cards if card & 3 == suit] for cards in held[:TWO]])
        return tuple(held for held in map(require_set, found) if held.follows is not None)
    for width in (1, 2):
        found += runs([[gather(some) for some in combinations(cards, width)] for cards in held[:TWO]])
    return tuple(map(require_set, found))
