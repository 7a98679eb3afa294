"""The words for Tứ Sắc's cards, and how they combine: "xe pháo mã đỏ", "chốt xanh đỏ vàng", "đôi xe đỏ", "Rr x3"."""

import unicodedata
from itertools import groupby, product
from math import prod
from typing import NamedTuple

from chieubai.game.refusal import Ambiguous, quoted
from chieubai.game.text import fold
from chieubai.game.words import NAME, SUIT, Vocabulary, Word, as_typed, pair_up, spellings, without
from chieubai.tusac.cards import COLOURS, COPIES, ELEPHANT, GENERAL, NAMES, Card, piece
from chieubai.tusac.codes import CardsFault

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
_ALL_COLOURS = len(COLOURS)
_WORDS = Vocabulary(
    "Rr, xe đỏ or red chariot",
    spellings("card", NAMES)
    | spellings(NAME, _PIECES)
    | spellings(NAME, _ENGLISH_PIECES, english=True)
    | spellings(
        SUIT, ["xanh xanh_lá xanh_lá_cây 綠 绿 青", "vàng 黃 黄", "trắng 白", "đỏ 紅 红", "khác_màu bốn_màu 4_màu"]
    )
    | spellings(SUIT, ["green blue", "yellow", "white", "red"], english=True)
    | spellings("count", ["1 one một", "2 two hai", "3 three ba bộ_ba", "4 four bốn", "5 five năm", *"6789"], 1)
    | spellings("group", ["pair pairs đôi cặp", "khạp triple three_of_a_kind", "quad four_of_a_kind tứ_quý"], 2)
    | spellings("khui", ["khui"], COPIES)
    | spellings("times", ["x × *"])
    | spellings("filler", ["con lá cây màu bộ và of and the a_ an_"])
    # Only their accents tell these from another word.
    | spellings("tuong", ["tướng"])
    | spellings("quan", ["quằn"]),
)
_COUNTING = ("count", "group", "khui", "times")


class Mention(NamedTuple):
    """Cards that were named together."""

    cards: list[Card]
    khui: bool = False


def read_mentions(text: str, bare_quan_is_four: bool = False) -> list[Mention]:
    """Without its accents, "quan" could be quằn, four alike, or quân, which only means "card"."""
    words = without((_by_accents(word, bare_quan_is_four) for word in _WORDS.split(text)), "filler")
    named, counts = list[list[Card]](), dict[int, list[Word]]()
    gaps = {}
    for kind, same in groupby(words, lambda word: "count" if word.kind in _COUNTING else word.kind == "card"):
        part = list(same)
        if kind == "count":
            counts[len(named)] = part
        else:
            gaps[len(named)] = part[0].gap
            named += [[word.value] for word in part] if kind else _named(part)
    placed = _place(counts, gaps, len(named))
    mentions, at = [], 0
    while at < len(named):
        cards, count = named[at], placed.get(at, [])
        number = _number(count, cards)
        mentions.append(Mention(cards * number, any(word.kind == "khui" for word in count)))
        spelt_out = count and count[-1].kind != "count" and named[at : at + number] == [cards] * number  # khạp Rr Rr Rr
        at += number if spelt_out and not placed.keys() & range(at + 1, at + number) and len(count) == 1 else 1
    return mentions


def _by_accents(word: Word, bare_quan_is_four: bool) -> Word:
    marks = unicodedata.normalize("NFD", word.typed)
    if word.kind == "quan":
        four = "\u0306" in marks or "\u0300" in marks or (marks.isascii() and bare_quan_is_four)
        return word._replace(kind="group" if four else "filler", value=COPIES)
    if "\u031b" in marks and fold(word.typed) == "voi":  # với, and not the elephant
        return word._replace(kind="filler")
    if word.kind != "tuong":
        return word
    if "\u0301" not in marks and "\u0323" not in marks:
        either = "could be Tướng (the general, K) or Tượng (the elephant, E): add the accents, or use a letter"
        raise Ambiguous(CardsFault.AMBIGUOUS, f"{quoted(word.typed)} {either}", text=word.typed)
    return word._replace(kind=NAME, value=GENERAL if "\u0301" in marks else ELEPHANT)


def _named(words: list[Word]) -> list[list[Card]]:
    found = []
    for pieces, suits in pair_up(words):
        colours = [c for suit in suits for c in (range(_ALL_COLOURS) if suit.value == _ALL_COLOURS else [suit.value])]
        if min(len(pieces), len(colours)) != 1:
            raise _WORDS.unreadable(sorted(pieces + suits, key=words.index))
        found.append([4 * name.value + colour for name, colour in product(pieces, colours)])
    return found


def _place(counts: dict[int, list[Word]], gaps: dict[int, str], named: int) -> dict[int, list[Word]]:
    """Give each count to the cards before it or after it. `counts` and `gaps` are keyed by the cards that follow."""
    parts = [(at, part) for at, words in counts.items() for part in _apart(words, gaps.get(at) if at < named else None)]
    sides = [_side(words, at > 0, gap) for at, (words, gap) in parts]
    habits = {side for side, (_, (words, _)) in zip(sides, parts, strict=True) if words[-1].kind == "count"} - {None}
    placed: dict[int, list[Word]] = {}
    for side, (at, (words, _)) in zip(sides, parts, strict=True):
        if side is None and len(habits) > 1:
            message = f"{quoted(as_typed(words))} could count the card on either side: put a comma beside it"
            raise Ambiguous(CardsFault.LOOSE_COUNT, message, text=as_typed(words))
        owner = at - (side == "after" or (side is None and habits == {"after"}))
        if owner in placed or not 0 <= owner < named:
            raise _WORDS.unreadable(words)
        placed[owner] = words
    return placed


def _apart(words: list[Word], last_gap: str | None) -> list[tuple[list[Word], str | None]]:
    """Two counts may meet, as in "Rr3 đôi xe xanh". Each comes with the gap after it, or None at the end."""
    for at in range(1, len(words)):
        before, word = words[at - 1], words[at]
        first_is_whole = not words[0].gap or words[0].kind == "times" or word.kind == before.kind or word.gap.strip()
        if first_is_whole and word.gap and "times" not in (before.kind, word.kind):
            return [(words[:at], ","), (words[at:], last_gap)]
    return [(words, last_gap)]


def _side(words: list[Word], has_before: bool, gap_after: str | None) -> str | None:
    """Whether the count stands "before" its cards or "after" them, where that shows."""
    if gap_after is None or not has_before:
        return "after" if has_before else "before"
    if "times" in (words[0].kind, words[-1].kind):
        return "after" if words[0].kind == "times" else "before"
    left, right = (0 if not gap else 2 if set(gap) & set(",;./、，") else 1 for gap in (words[0].gap, gap_after))
    if left == right:
        return None if words[-1].kind == "count" else "before"
    return "after" if left < right else "before"


def _number(count: list[Word], cards: list[Card]) -> int:
    """How many times the cards are meant."""
    said = [word for word in count if word.kind != "times"]
    if not count:
        return 1
    if not said or len(said) > 2 or (len(said) == 2 and (said[0].kind == "count") == (said[1].kind == "count")):
        raise _WORDS.unreadable(count)
    repeats = len(said) == 2 and said[1].kind == "count"  # khạp 3 xe đỏ
    if repeats and said[0].value != said[1].value:
        raise _WORDS.unreadable(count)
    number = said[0].value if repeats else prod(word.value for word in said)
    if len(cards) == 1 or number == 1:
        return number
    one_piece = len(set(map(piece, cards))) == 1
    if number == len(cards) and (one_piece or fold(said[0].typed) == "bo ba"):  # 3 chốt xanh đỏ vàng
        return 1
    if one_piece or len(cards) != 3:
        message = f"{quoted(as_typed(count))} doesn't fit the {len(cards)} cards beside it: name each of them"
        raise Ambiguous(CardsFault.ODD_COUNT, message, text=as_typed(count))
    return number
