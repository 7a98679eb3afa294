"""Medium keeps the hand with the least rubbish and the most unseen cards that fit it, and minds its lệnh."""

from collections.abc import Sequence

from chieubai.core.caches import bounded_cache
from chieubai.games.tusac.arrange import arrange, family_rubbish
from chieubai.games.tusac.cards import FAMILIES, FAMILY_MASKS, ONE, Card, Cards, count
from chieubai.games.tusac.groups import Group, group
from chieubai.games.tusac.legal_moves import SeatCards
from chieubai.games.tusac.move_parser import OUT, PASS, Move
from chieubai.games.tusac.view import View

# These worths are in cards of rubbish.
_FITTING_CARD = 0.04
_LENH = 0.1
_LENH_SHORT_OF_MINIMUM = 0.5


def ranked(view: View) -> list[str]:
    """Returns the legal moves, best first."""
    return [move.text for move in sorted(view.moves, key=lambda move: -_after(view, move))]


def _after(view: View, move: Move) -> float:
    """Returns the worth of the 20 cards that the move leads to."""
    if move == OUT:
        return 1000
    hand, laid = view.hand - move.cards, view.laid[view.seat]
    if move == PASS or not view.offer:
        return _worth(view, hand, laid)
    laid += (group(move.cards + ONE[view.offer.card], True, view.rules),)
    discards = SeatCards(view.rules, view.seat, hand, laid).turn_moves()
    return max(_worth(view, hand - discard.cards, laid) for discard in discards)


def _worth(view: View, hand: Cards, laid: Sequence[Group]) -> float:
    lenh, worth = arrange(hand, view.rules, laid).lenh, 0.0
    for family, mask in enumerate(FAMILY_MASKS):
        loose, fits = _family(hand & mask, family, view.rules.traditional)
        worth += _FITTING_CARD * sum(count(view.unseen, card) * cleared for card, cleared in fits) - loose
    return worth + _LENH * lenh - _LENH_SHORT_OF_MINIMUM * max(0, view.rules.minimum - lenh)


@bounded_cache(4096)
def _family(cards: Cards, family: int, locks: bool) -> tuple[int, list[tuple[Card, int]]]:
    """Returns one family's rubbish, and how much of that each card would clear."""
    loose = family_rubbish(cards, locks)
    fits = [
        (card, loose - family_rubbish(cards + ONE[card], locks)) for card in FAMILIES[family] if count(cards, card) < 4
    ]
    return loose, [(card, cleared) for card, cleared in fits if cleared > 0]
