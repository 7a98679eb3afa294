"""Reads typed Mậu binh moves: a claim of an instant win, or three rows such as "2S 2D 9H / 3C ... / ..."."""

import re
from typing import Literal

from chieubai.core.card_grammar import GameWords
from chieubai.core.card_reader import CardReader, CardsErrorCode
from chieubai.core.card_tokenizer import MAX_TYPED, too_long
from chieubai.core.deck import DECK, Cards
from chieubai.core.refusal import Unreadable
from chieubai.core.text import fold
from chieubai.games.maubinh.message_codes import RecordErrorCode
from chieubai.games.maubinh.rows import RANKED_DECK, ROW_SIZES, Setting, write

Move = Setting | Literal["claim"]
CLAIM: Literal["claim"] = "claim"
SET = "set"
"""In a list of legal moves, this stands for any three rows."""

_CLAIMS = {fold(it) for it in ("claim", "claims", "instant win", "mậu binh", "tới trắng", "thắng trắng", "ăn trắng")}
_WORDS = GameWords(
    pair="đôi pair pairs",
    triple="sám sám_cô xám xám_cô triple trips",
    four="tứ_quý quad quads",
    verbs="set sets binh xếp",
)
_READER = CardReader(RANKED_DECK, _WORDS)
_BETWEEN_ROWS = re.compile(r"[/|;／]+")
read_hands = _READER.read_hands


def read_cards(text: str) -> Cards:
    """Read cards in any order, even if they are written in rows."""
    return _READER.read_cards(_BETWEEN_ROWS.sub(" ", text))


def parse_move(text: str, hand: Cards = DECK) -> Move:
    """Parse a typed move. The row of three is the front, so the rows may also be given from the back."""
    if len(text) > MAX_TYPED:
        raise too_long()
    if " ".join(fold(text).strip(" .!").split()) in _CLAIMS:
        return CLAIM
    if len(parts := [part for part in _BETWEEN_ROWS.split(text) if part.strip()]) != 3:
        message = "write claim, or three rows with / between them: front / middle / back"
        raise Unreadable(RecordErrorCode.NOT_THREE_ROWS, message)
    front, middle, back = rows = [_READER.read_cards(part, hand) for part in parts]
    if twice := write(front & middle | (front | middle) & back):
        raise Unreadable(CardsErrorCode.NAMED_TWICE, f"{twice} is in two rows", cards=twice)
    sizes = tuple(map(int.bit_count, rows))
    if ROW_SIZES not in (sizes, sizes[::-1]):
        found = ", ".join(map(str, sizes))
        raise Unreadable(RecordErrorCode.ROW_SIZES, f"the rows have {found} cards, not 3, 5, 5", text=found)
    return Setting(front, middle, back) if sizes == ROW_SIZES else Setting(back, middle, front)


def read_move(text: str) -> str:
    """Rewrite a typed move as a record spells it."""
    return text_of(parse_move(text))


def text_of(move: Move) -> str:
    """Write a move as a record does."""
    return move if isinstance(move, str) else move.text
