"""Says which moves the mover may make with a hand, and why any other is refused."""

from chieubai.core.deck import Cards, each
from chieubai.core.refusal import Ambiguous, Illegal, InputErrorCode, Refusal
from chieubai.games.phom.board import Board
from chieubai.games.phom.cards import write
from chieubai.games.phom.melds import arrangements, extenders, is_meld, melds_in, most_melded
from chieubai.games.phom.message_codes import MoveRefusalCode, RecordErrorCode
from chieubai.games.phom.move_parser import DRAW, OUT, TAKE, Move

MOST_TAKES = 3
"""A player who has taken so many cards must go out."""


def legal_moves(board: Board, hand: Cards) -> list[Move]:
    """List the mover's legal moves."""
    return [move for move in moves_to_consider(board, hand) if not refusal(board, hand, move)]


def moves_to_consider(board: Board, hand: Cards) -> list[Move]:
    """List the moves that suit this part of the turn and these cards. Some may yet be refused."""
    if board.offered:
        return [DRAW, TAKE]
    moves = [OUT]
    if board.laying:
        moves += [Move("lay", meld) for meld in melds_in(hand)]
        for _, meld in board.melds:
            moves += [Move("send", 1 << card, meld & -meld) for card in each(hand & extenders(meld))]
    return moves + [Move("discard", 1 << card) for card in each(hand)]


def left_over(board: Board, hand: Cards) -> Cards:
    """Return the cards that stay out of melds when as much of the mover's hand as possible is melded."""
    return hand & ~sum(most_melded(hand, hand & board.taken[board.turn]))


def as_recorded(board: Board, move: Move) -> Move:
    """Return a typed move as a record has it: a take names no card, and a send names its meld's lowest.

    Raises a Refusal if what it names isn't on the table.
    """
    if move.verb == "take":
        if move.cards and board.offered and move.cards != board.offered:
            message = f"the card on offer is {write(board.offered)}, not {write(move.cards)}"
            raise Illegal(RecordErrorCode.NOT_OFFERED, message, cards=write(board.offered))
        return TAKE
    if move.verb != "send":
        return move
    if move.target:
        melds = [meld.cards] if (meld := board.meld_holding(move.target)) else []
    else:
        melds = [cards for _, cards in board.melds if move.cards & extenders(cards)]
    if not melds:
        fault = f"holds {write(move.target)}" if move.target else f"can take {write(move.cards)}"
        raise Illegal(RecordErrorCode.FITS_NO_MELD, f"no meld on the table {fault}", cards=write(move.cards))
    if len(melds) > 1:
        choices = " or ".join(map(write, melds))
        message = f"{write(move.cards)} could be sent to {choices}: name a card of the meld"
        raise Ambiguous(RecordErrorCode.WHICH_MELD, message, cards=write(move.cards))
    return move._replace(target=melds[0] & -melds[0])


def refusal(board: Board, hand: Cards, move: Move) -> Refusal | None:
    """Return the reason why the mover can't make this move, or None if they can."""
    if move.verb in ("draw", "take"):
        if not board.offered:
            return Illegal(RecordErrorCode.ALREADY_DREW, f"it is time to discard, not to {move.verb}")
        return _take_refusal(board, hand) if move.verb == "take" else None
    if board.offered:
        return Illegal(RecordErrorCode.DRAW_FIRST, "a turn begins with a draw or a take")
    if missing := move.cards & ~hand:
        return Illegal(
            InputErrorCode.NOT_HELD, f"seat {board.turn} does not hold {write(missing)}", cards=write(missing)
        )
    if move.verb == "out":
        if (loose := left_over(board, hand)).bit_count() > 1:
            return Illegal(RecordErrorCode.CANNOT_GO_OUT, f"{write(loose)} would be left over", cards=write(loose))
        return None
    if move.verb == "discard":
        return _discard_refusal(board, hand, move.cards)
    if not board.laying:
        message = f"nobody may {move.verb} until the stock has fewer than {board.rules.players} cards"
        return Illegal(RecordErrorCode.NOT_LAYING, message, count=board.rules.players)
    return _lay_refusal(board, hand, move.cards) if move.verb == "lay" else _send_refusal(board, hand, move)


def _take_refusal(board: Board, hand: Cards) -> Refusal | None:
    card = board.offered
    if arrangements(hand | card, hand & board.taken[board.turn] | card):
        return None
    if any(meld & card for meld in melds_in(hand | card)):
        message = f"{write(card)} needs a meld of its own, apart from those of the cards already taken"
        return Illegal(MoveRefusalCode.TWO_TAKEN, message, cards=write(card | hand & board.taken[board.turn]))
    return Illegal(MoveRefusalCode.MAKES_NO_MELD, f"{write(card)} makes no meld with this hand", cards=write(card))


def _discard_refusal(board: Board, hand: Cards, card: Cards) -> Refusal | None:
    taken = hand & board.taken[board.turn]
    if hand == card or board.takes(board.turn) == MOST_TAKES:
        why = "is down to one card" if hand == card else "has taken three cards"
        return Illegal(MoveRefusalCode.MUST_GO_OUT, f"seat {board.turn} {why}, and must go out")
    if card & taken:
        return Illegal(MoveRefusalCode.TAKEN_CARD, f"{write(card)} was taken, so it must stay", cards=write(card))
    if not board.laying:
        return _broken_meld(hand, taken, card)
    if taken:
        meld = next(meld for meld in most_melded(hand, taken) if meld & taken)
        message = f"the taken {write(meld & taken)} must be laid in a meld before the discard"
        return Illegal(MoveRefusalCode.LAY_FIRST, message, cards=write(meld))
    if melds := melds_in(hand ^ card):
        message = f"{write(melds[0])} is a meld, and must be laid before the discard"
        return Illegal(MoveRefusalCode.LAY_FIRST, message, cards=write(melds[0]))
    return None


def _lay_refusal(board: Board, hand: Cards, cards: Cards) -> Refusal | None:
    taken = hand & board.taken[board.turn]
    if not is_meld(cards):
        return Illegal(RecordErrorCode.NOT_A_MELD, f"{write(cards)} is not a meld", cards=write(cards))
    if (cards & taken).bit_count() > 1:
        message = f"{write(cards & taken)} were taken, and each needs a meld of its own"
        return Illegal(MoveRefusalCode.TWO_TAKEN, message, cards=write(cards & taken))
    return _broken_meld(hand, taken, cards)


def _broken_meld(hand: Cards, taken: Cards, leaving: Cards) -> Refusal | None:
    """Return a refusal if the cards that leave the hand are needed for a taken card's meld."""
    if arrangements(hand ^ leaving, taken & ~leaving):
        return None
    needed = [meld for meld in most_melded(hand, taken) if meld & taken & ~leaving]
    meld = next((meld for meld in needed if meld & leaving), needed[0])
    message = f"that would leave the taken {write(meld & taken)} with no meld"
    return Illegal(MoveRefusalCode.BREAKS_MELD, message, card=write(meld & taken), cards=write(meld))


def _send_refusal(board: Board, hand: Cards, move: Move) -> Refusal | None:
    if board.rules.send == "off":
        return Illegal(MoveRefusalCode.NO_SENDING, "these rules allow no sending")
    if not board.has_meld(board.turn):
        return Illegal(MoveRefusalCode.NO_OWN_MELD, "a player must lay a meld of their own before sending")
    if taken := hand & board.taken[board.turn]:
        message = f"the taken {write(taken)} must be laid before any card is sent"
        return Illegal(MoveRefusalCode.LAY_TAKEN_FIRST, message, cards=write(taken))
    meld = next(cards for _, cards in board.melds if cards & move.target)
    if not move.cards & extenders(meld):
        message = f"{write(move.cards)} doesn't fit the meld {write(meld)}"
        return Illegal(RecordErrorCode.DOES_NOT_FIT, message, card=write(move.cards), cards=write(meld))
    return None
