"""Builds the scene that the browser draws for one seat. It holds all that needs the rules, as the browser has none."""

from collections.abc import Sequence
from typing import TypedDict

from chieubai.core.caches import bounded_cache
from chieubai.core.deck import Cards
from chieubai.games.maubinh.instant_wins import PRICES, as_claimed, instant_win
from chieubai.games.maubinh.move_parser import Move, text_of
from chieubai.games.maubinh.payments import PairResult
from chieubai.games.maubinh.rows import RowKind, kind_of, rows_in, write
from chieubai.games.maubinh.rules import CHI, Rules


class RowRanks(TypedDict):
    """Ranks every row that a hand could make, so that the page can name its rows and see a foul as cards move."""

    threes: Sequence[int]
    """A rank for each three of the hand's cards, in the order of `itertools.combinations`. Higher is better."""
    fives: Sequence[int]
    kinds: Sequence[tuple[int, str]]
    """Each kind of row that the hand could make, from the weakest, with its lowest rank."""


class Claim(TypedDict):
    """The instant win that a hand may claim, and the coins that each hand which is set would pay for it."""

    way: str
    coins: int
    cards: str
    """The hand, in an order that shows the win."""


class Scene(TypedDict):
    """Everything that the browser shows one seat of a Mậu binh deal. The showdown is told by its events."""

    hand: str
    legal: Sequence[str]
    ranks: RowRanks | None
    """It is sent only while the seat has yet to move."""
    claim: Claim | None
    refuses_fouls: bool
    handed_in: str
    """The seat's own move, once it has made it."""
    results: Sequence[PairResult]


def scene(rules: Rules, hand: Cards, legal: Sequence[str], move: Move | None, results: Sequence[PairResult]) -> Scene:
    """Build the browser's scene from what a seat knows."""
    way = instant_win(hand, rules) if legal else None
    return {
        "hand": write(hand),
        "legal": legal,
        "ranks": _row_ranks(hand, rules) if legal else None,
        "claim": {"way": way, "coins": CHI * PRICES[way], "cards": as_claimed(hand, way)} if way else None,
        "refuses_fouls": rules.foul == "refused",
        "handed_in": text_of(move) if move else "",
        "results": results,
    }


@bounded_cache(512)
def _row_ranks(hand: Cards, rules: Rules) -> RowRanks:
    threes, fives = rows_in(hand, 3, rules).values(), rows_in(hand, 5, rules).values()
    ranks = {strength: rank for rank, strength in enumerate(sorted({*threes, *fives}))}
    lowest: dict[RowKind, int] = {}
    for strength, rank in ranks.items():
        lowest.setdefault(kind_of(strength), rank)
    return {
        "threes": [ranks[it] for it in threes],
        "fives": [ranks[it] for it in fives],
        "kinds": [(rank, kind.code) for kind, rank in lowest.items()],
    }
