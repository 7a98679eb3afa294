"""Reads typed Sâm lốc moves: a call of sâm, a pass, or a set, which may be a straight such as "sảnh A-2-3"."""

from contextlib import suppress
from typing import Literal

from chieubai.climbing import move_parser
from chieubai.climbing.cards import DECK, Cards, write
from chieubai.climbing.sets import CardSet
from chieubai.core.card_reader import CardReader
from chieubai.core.card_tokenizer import MAX_TYPED
from chieubai.core.deck import Deck
from chieubai.core.refusal import Refusal
from chieubai.core.text import fold
from chieubai.games.samloc.sets import as_set, require_set

Move = CardSet | Literal["call", "pass"]
CALL: Literal["call"] = "call"
PASS: Literal["pass"] = "pass"

_CALLS = {fold(it) for it in ("call", "calls", "call sâm", "calls sâm", "sâm", "báo sâm", "xin sâm", "xin làng")}
_DECLINES = {fold(it) for it in ("no call", "no sâm", "không", "không báo", "không sâm", "không báo sâm")}
_ACE_LOW = CardReader(Deck("A23456789TJQK"), move_parser.WORDS)


def parse_move(text: str, hand: Cards = DECK) -> Move:
    """Parse a typed move. Raise a Refusal if it is no move; whether it is legal isn't checked."""
    cards = _read(text, hand)
    return cards if isinstance(cards, str) else require_set(cards)


def read_move(text: str) -> str:
    """Rewrite a typed move as `View.legal` spells it."""
    cards = _read(text, DECK)
    return cards if isinstance(cards, str) else write(cards)


def text_of(move: Move) -> str:
    """Write a move as a record does."""
    return move if isinstance(move, str) else move.text


def _read(text: str, hand: Cards) -> Cards | Literal["call", "pass"]:
    words = " ".join(fold(text[:MAX_TYPED]).strip(" .!").split())
    if words in _CALLS or words in _DECLINES:
        return CALL if words in _CALLS else PASS
    try:
        cards = move_parser.read_play(text, hand)
    except Refusal:
        if low_run := _read_with_ace_low(text, hand):
            return low_run
        raise
    return PASS if cards is None else cards if as_set(cards) else _read_with_ace_low(text, hand) or cards


def _read_with_ace_low(text: str, hand: Cards) -> Cards:
    """Read a set such as "sảnh A-5", in which the ace and the 2 are low. Return 0 if the text is no such set."""
    with suppress(Refusal):
        cards = _ACE_LOW.read_cards(text, (hand << 8 | hand >> 44) & DECK)
        if as_set(turned_back := (cards >> 8 | cards << 44) & DECK):
            return turned_back
    return 0
