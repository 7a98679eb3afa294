"""This module lists how a deal of Phỏm can still end for a seat, after one of its moves."""

from chieubai.coach.ending_bounds import PossibleEnding
from chieubai.coach.reasons import MoveValue
from chieubai.games.phom.laying_down import plan_after, way_out
from chieubai.games.phom.legal_moves import MOST_TAKES
from chieubai.games.phom.move_parser import parse_move
from chieubai.games.phom.payments import CHOT_COINS, MOM_COINS, STAKE, next_take_price, out_price
from chieubai.games.phom.view import View


def sure_coins(view: View, text: str) -> int | None:
    """Returns the coins that the seat wins by going out in this turn after the move, or None if that isn't sure."""
    board, move = view.board, parse_move(text)
    if move.verb in ("draw", "discard"):
        return None
    way = way_out(board, view.hand) if move.verb == "out" else plan_after(board, view.hand, move).out
    for_the_take = next_take_price(board, view.seat) if move.verb == "take" else 0
    return for_the_take + (view.rules.players - 1) * out_price(view.rules, way) if way else None


def proofs(view: View) -> dict[str, bool]:
    """Marks the moves that go out in this turn, if there are any. Nobody can stop them."""
    found = {move: sure_coins(view, move) is not None for move in view.legal}
    return found if any(found.values()) else {}


def going_out(view: View, move: str) -> MoveValue | None:
    """Returns the value of a move that goes out in this turn."""
    coins = sure_coins(view, move)
    return None if coins is None else MoveValue(move, coins, {"first": 1, "mom": 0, "den": 0})


def endings(view: View, text: str) -> list[PossibleEnding]:
    """Returns every way in which the deal can end for the seat. A seat that can go out is taken to do so."""
    if (coins := sure_coins(view, text)) is not None:
        return [PossibleEnding(frozenset(["first"]), coins, coins)]
    board, rivals, verb = view.board, view.rules.players - 1, parse_move(text).verb
    if not board.stock:
        if verb != "discard" or board.has_meld(view.seat):
            wins = PossibleEnding(frozenset(["first"]), rivals * STAKE, rivals * MOM_COINS)
            return [wins, PossibleEnding(frozenset(), -rivals * STAKE, -STAKE)]
        if board.melds:
            return [PossibleEnding(frozenset(["mom"]), -MOM_COINS, -MOM_COINS)]
        coins = rivals * MOM_COINS if board.laying_order[0] == view.seat else -MOM_COINS
        return [PossibleEnding(frozenset(["first", "mom"] if coins > 0 else ["mom"]), coins, coins)]
    most = MOST_TAKES * CHOT_COINS + rivals * out_price(view.rules, "tron")
    # A taken card's meld must be laid, so whoever has taken one can't be móm.
    may_be_mom = not (board.has_meld(view.seat) or board.taken[view.seat] or verb in ("take", "lay"))
    kinds = [["first"], [], ["den"], *[["mom"], ["first", "mom"]] * may_be_mom]
    return [PossibleEnding(frozenset(outcomes), -most, most) for outcomes in kinds]
