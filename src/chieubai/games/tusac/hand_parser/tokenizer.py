"""Splits typed Tứ Sắc cards into words, and measures the punctuation between them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

from chieubai.core.card_tokenizer import MAX_TYPED, NAME, SUIT, TypedWord, Vocabulary, as_typed, spellings, too_long
from chieubai.core.refusal import Ambiguous, Unreadable, quoted
from chieubai.core.text import fold, tidy
from chieubai.games.tusac.cards import COLOURS, COPIES, ELEPHANT, GENERAL, NAMES
from chieubai.games.tusac.message_codes import CardsErrorCode, HandErrorCode

# The kinds of word, besides a piece's NAME and a colour, which is its SUIT.
CARD = "card"
NUMBER, TIMES, CLASSIFIER, SET = "number", "times", "classifier", "set"
ALIKE, TRIO, HELD_GROUP, KHUI = "alike", "trio", "held group", "khui"
TAKEN, PLUS, OPEN, CLOSE = "taken", "plus", "open", "close"
_FILLER = "filler"

SQUARE, ROUND = range(2)
ALL_COLOURS = len(COLOURS)

_ENGLISH_PIECES = [
    "general generals king kings",
    "advisor advisors adviser advisers guard guards",
    "elephant elephants",
    "chariot chariots rook rooks",
    "cannon cannons",
    "horse horses",
    "soldier soldiers pawn pawns",
]
_PIECES = [
    "帥 將 帅 将",
    "sĩ sỹ 仕 士",
    "tịnh voi 相 象",
    "xe 俥 車 车 伡",
    "pháo 炮 包 砲",
    "mã ngựa 傌 馬 马 㐷",
    "tốt chốt 兵 卒",
]
_COLOURS = ["xanh xanh_lá xanh_lá_cây 綠 绿 青", "vàng 黃 黄", "trắng 白", "đỏ 紅 红", "khác_màu bốn_màu 4_màu"]
VOCABULARY = Vocabulary(
    "Rr, xe đỏ or red chariot",
    spellings(CARD, NAMES)
    | spellings(NAME, _PIECES)
    | spellings(NAME, _ENGLISH_PIECES, english=True)
    | spellings(SUIT, _COLOURS)
    | spellings(SUIT, ["green blue", "yellow", "white", "red"], english=True)
    | spellings(NUMBER, ["1 one một", "2 two hai", "3 three ba", "4 four bốn", "5 five năm", *"6789"], 1)
    | spellings(TIMES, ["x × *"])
    | spellings(CLASSIFIER, ["con lá cây card cards"])
    | spellings(SET, ["bộ set sets"])
    | spellings(ALIKE, ["pair pairs đôi cặp", "triple three_of_a_kind", "quad four_of_a_kind tứ_quý"], 2)
    | spellings(TRIO, ["bộ_ba bộ_3"], 3)
    | spellings(HELD_GROUP, ["khạp khàn"], 3)
    | spellings(KHUI, ["khui"], COPIES)
    | spellings(TAKEN, ["ăn đã_ăn ăn_được taken took"])
    | spellings(PLUS, ["+"])
    | spellings(OPEN, "[(")
    | spellings(CLOSE, "])")
    | spellings(_FILLER, ["màu và of and the a_ = | 。"])
    # Only their accents tell these from another word.
    | spellings("tuong", ["tướng"])
    | spellings("quan", ["quằn"]),
    lookalikes="đợi đổi đòi bỏ bà nằm ẩn",
)

_BULLET = re.compile(r"^\s*(?:[•◦▪·]|\*\s(?!\s*\d\s*$))")
_LIST_NUMBER = re.compile(r"(?<!\S)(\d{1,2})[.)/](?!\d)")
_SEPARATOR = re.compile(r"[,;./!&|+、。]|\b(?:va|and|voi)\b")


class WordGap(IntEnum):
    """Ranks how far apart two typed words stand. A colon ties them as if they touched."""

    TOUCHING = 0
    SPACE = 1
    DASH = 2
    COMMA = 3
    LINE = 4


def gap_before(word: TypedWord) -> WordGap:
    """Classify the punctuation between this word and the one before it."""
    gap = fold(word.gap)
    if "\n" in gap:
        return WordGap.LINE
    if _SEPARATOR.search(gap):
        return WordGap.COMMA
    if not gap or ":" in gap or "=" in gap:
        return WordGap.TOUCHING
    return WordGap.DASH if re.search("[-‐–—]", gap) else WordGap.SPACE


def read_words(text: str, bare_quan_is_four: bool = False) -> list[TypedWord]:
    """Split the text into the words that say something about the cards.

    The others, such as "và" and "màu", become part of the next word's gap, as do line breaks and the + of a winning
    card. Without its accents, "quan" could be quằn, four alike, or quân, which only means "card".
    """
    if len(text) > MAX_TYPED:
        raise too_long()
    kept, gap, bracket = list[TypedWord](), "", None
    for word, after in pairwise([*_split_lines(text), None]):
        assert word
        follows_number = bool(kept) and kept[-1].kind == NUMBER and not gap and gap_before(word) <= WordGap.SPACE
        counted = follows_number and kept[-1].value > 1  # "3 quan": there is only one quằn of a card
        word = _by_accents(word, after, not counted and (bare_quan_is_four if bracket is None else bracket == ROUND))
        if word.kind in (OPEN, CLOSE):
            bracket = word.value if word.kind == OPEN else None
        if word.kind == PLUS and not _leads_to_a_card(word, kept[-1] if kept else None, after):
            raise misplaced_plus()
        if word.kind in (_FILLER, PLUS) or (word.kind in (CLASSIFIER, SET) and not follows_number):
            gap += word.gap + word.typed
        else:
            kept.append(word._replace(gap=gap + word.gap))
            gap = ""
    if "+" in fold(gap):
        raise misplaced_plus()
    return kept


def _split_lines(text: str) -> Iterator[TypedWord]:
    line_break = "\n"
    for line in _without_list_numbers(tidy(text)).splitlines():
        if words := VOCABULARY.split(_BULLET.sub("", line)):
            yield from [words[0]._replace(gap=line_break), *words[1:]]
            is_heading = len(words) == 1 and words[0].kind in (NAME, SUIT) and line.rstrip().endswith(":")
            line_break = ": " if is_heading else "\n"


def _leads_to_a_card(plus: TypedWord, before: TypedWord | None, after: TypedWord | None) -> bool:
    """Return whether a + clearly marks the next card. In "Cr+ Hr" it might be meant for either."""
    if after is None or gap_before(after) is WordGap.LINE:
        return False
    return bool(plus.gap) or not after.gap or before is None or before.kind == CLOSE


def _without_list_numbers(text: str) -> str:
    """Replace the numbers of a list, "1. … 2. …", with line breaks, so that they aren't read as counts."""
    numbers = list(_LIST_NUMBER.finditer(text))
    if not numbers or text[: numbers[0].start()].strip():
        return text
    if [int(number[1]) for number in numbers] == list(range(1, len(numbers) + 1)):
        return _LIST_NUMBER.sub("\n", text)
    # The list is out of step, or some of its numbers are counts: trust only those that begin a line.
    return re.sub(rf"(?m)^\s*{_LIST_NUMBER.pattern}", "", text) if int(numbers[0][1]) == 1 else text


def _by_accents(word: TypedWord, after: TypedWord | None, bare_quan_is_four: bool) -> TypedWord:
    """Resolve the words that only their accents tell apart, such as Tướng and Tượng, or quằn and quân."""
    marks = unicodedata.normalize("NFD", word.typed)
    if word.kind == "quan":
        four = "\u0306" in marks or "\u0300" in marks or (marks.isascii() and bare_quan_is_four)
        return word._replace(kind=HELD_GROUP if four else CLASSIFIER, value=COPIES)
    if "\u031b" in marks and fold(word.typed) == "voi":  # với, and not the elephant
        return word._replace(kind=_FILLER)
    if word.typed.lower() == "an" and after and after.english:  # the article, and not ăn
        return word._replace(kind=_FILLER)
    if word.kind != "tuong":
        return word
    if "\u0301" not in marks and "\u0323" not in marks:
        either = "could be Tướng (the general, K) or Tượng (the elephant, E): add the accents, or use a letter"
        raise Ambiguous(CardsErrorCode.AMBIGUOUS, f"{quoted(word.typed)} {either}", text=word.typed)
    return word._replace(kind=NAME, value=GENERAL if "\u0301" in marks else ELEPHANT)


def text_of(words: Sequence[TypedWord]) -> str:
    """Join the words as they were typed, on one line."""
    return " ".join(as_typed(words).split())


def misplaced_plus() -> Unreadable:
    """Build the refusal for a + that doesn't stand just before a card."""
    return Unreadable(HandErrorCode.NO_WINNING, "+ must stand just before the winning card")


def contradiction(text: str, other: str) -> Unreadable:
    """Build the refusal for two words that can't both describe the same cards."""
    message = f"{quoted(text)} and {quoted(other)} can't both describe the same cards: change one of them"
    return Unreadable(CardsErrorCode.CONTRADICTION, message, text=text[:60], other=other[:60])
