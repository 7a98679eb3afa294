"""Works out who pays whom in Phỏm. The referee and the score sheet both use it."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from chieubai.core.events import Transfer
from chieubai.games.phom.board import Board
from chieubai.games.phom.legal_moves import MOST_TAKES
from chieubai.games.phom.message_codes import PaymentReason
from chieubai.games.phom.rules import Rules

STAKE = 5
CHOT_COINS = MOM_COINS = 4 * STAKE
OUT_COINS = 5 * STAKE
TAKE_COINS = {"rising": (STAKE, 2 * STAKE, 0), "flat": (STAKE, STAKE, STAKE), "free": (0, 0, 0)}
"""The prices of a player's first, second and third take, under each value of the `takes` option."""

Way = Literal["out", "tron", "khan"]
"""How a player went out: a plain ù, ù tròn or ù khan."""

_PLACES = (PaymentReason.SECOND, PaymentReason.THIRD, PaymentReason.FOURTH)


class Den(NamedTuple):
    """The one player who pays for the whole of an ù, and why."""

    seat: int
    reason: PaymentReason


def take_price(rules: Rules, earlier_takes: int, chot: bool) -> int:
    """Return what a player pays when their discard is taken, by someone who has taken so many cards before."""
    return CHOT_COINS if chot else TAKE_COINS[rules.takes][earlier_takes]


def next_take_price(board: Board, taker: int) -> int:
    """Return what this seat would be paid for a take before the next draw."""
    return take_price(board.rules, min(board.takes(taker), MOST_TAKES - 1), board.take_is_chot)


def pay_take(payer: int, taker: int, price: int, chot: bool, card: str = "") -> list[Transfer]:
    """Return the payment for one take. A free one has none."""
    return [Transfer(payer, taker, price, PaymentReason.CHOT if chot else PaymentReason.TAKE, card)] if price else []


def out_price(rules: Rules, way: Way) -> int:
    """Return what each other player owes for an ù."""
    return 2 * OUT_COINS if way == "tron" and rules.tron == "double" else OUT_COINS


def liable_for_chot(rules: Rules, chot_takers: Sequence[int]) -> int | None:
    """Return the taker of a chốt who would pay for anyone else's ù, if there is one."""
    if not chot_takers or rules.den == "off":
        return None
    return chot_takers[0 if rules.den == "first" else -1]


def find_den(rules: Rules, winner: int, fed_three_by: int | None, chot_takers: Sequence[int]) -> Den | None:
    """Return who pays for the whole of this ù, if anyone does. `fed_three_by` gave the winner a third take."""
    if fed_three_by is not None:
        return Den(fed_three_by, PaymentReason.DEN_THREE_TAKES)
    liable = liable_for_chot(rules, chot_takers)
    return None if liable is None or liable == winner else Den(liable, PaymentReason.DEN_CHOT)


def den_on(board: Board, winner: int) -> Den | None:
    """Return who would pay for the whole of this seat's ù, as the board stands."""
    fed_three_by = board.seat_before(winner) if board.takes(winner) == MOST_TAKES else None
    return find_den(board.rules, winner, fed_three_by, board.chot_takers)


def pay_going_out(rules: Rules, winner: int, way: Way, den: Den | None) -> list[Transfer]:
    """Return the payments for an ù."""
    price = out_price(rules, way)
    if den:
        return [Transfer(den.seat, winner, (rules.players - 1) * price, den.reason)]
    return [Transfer(seat, winner, price, PaymentReason(way)) for seat in range(rules.players) if seat != winner]


def pay_places(order: Sequence[int], mom: Collection[int]) -> list[Transfer]:
    """Return the payments for a deal with no ù. `order` has every seat, from the winner down."""
    winner, *losers = order
    return [
        Transfer(seat, winner, MOM_COINS, PaymentReason.MOM)
        if seat in mom
        else Transfer(seat, winner, (behind + 1) * STAKE, _PLACES[behind])
        for behind, seat in enumerate(losers)
    ]
