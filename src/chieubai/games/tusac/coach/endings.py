"""This module lists how a deal of Tứ Sắc can still end for a seat, after one of its moves."""

from chieubai.coach.ending_bounds import PossibleEnding
from chieubai.games.tusac.cards import COPIES, HAND_SIZE, each
from chieubai.games.tusac.coach.move_differences import chance_of_being_outbid, is_safe, winning_hand
from chieubai.games.tusac.deal import LEFT_UNTURNED
from chieubai.games.tusac.groups import QUAN_LENH, payment
from chieubai.games.tusac.move_parser import OUT, PASS, Move, parse_move
from chieubai.games.tusac.view import View

_MOST_LENH = (HAND_SIZE + 1) // COPIES * QUAN_LENH + 1
"""The lệnh of five quằn and a Tướng."""
_NOBODY_WINS = PossibleEnding(frozenset(), 0, 0)


def proofs(view: View) -> dict[str, bool]:
    """Marks going out as the sure way. Only a nearer player's win can stop it, and that stops any other move too."""
    return {move: move == OUT.text for move in view.legal} if OUT.text in view.legal else {}


def endings(view: View, text: str) -> list[PossibleEnding]:
    """Returns every way in which the deal can end for the seat. Everyone is taken to count their lệnh right."""
    move, rules, rivals = parse_move(text), view.rules, view.rules.players - 1
    least, most = payment(rules.minimum, False, rules), payment(_MOST_LENH, rules.double != "off", rules)
    loses, feeds = (PossibleEnding(frozenset(outcomes), -most, -least) for outcomes in ([], ["feeds"]))
    if move == OUT:
        coins = rivals * winning_hand(view).payment(rules)
        wins = PossibleEnding(frozenset(["first"]), coins, coins)
        return [wins, loses] if chance_of_being_outbid(view) else [wins]
    if _ends_the_deal(view, move):
        return [_NOBODY_WINS]
    return [PossibleEnding(frozenset(["first"]), rivals * least, rivals * most), loses, feeds, _NOBODY_WINS]


def _ends_the_deal(view: View, move: Move) -> bool:
    """Whether the stock is finished, and the move leaves a card that no rival can claim."""
    if view.stock > (LEFT_UNTURNED if view.rules.traditional else 0):
        return False
    if not (offer := view.offer):
        return is_safe(view, each(move.cards)[0])
    if move != PASS or offer.how == "turned":  # a turned card is offered once more
        return False
    others = any(offer.is_open_to(seat) for seat in range(view.rules.players) if seat != view.seat)
    return not others or is_safe(view, offer.card)
