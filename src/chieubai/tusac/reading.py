"""Cards and moves as people type them: "Rr", "xe đỏ", "red chariot", "3 chốt xanh"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from chieubai.game.refusal import Ambiguous, Unreadable, quoted
from chieubai.game.text import fold, tidy
from chieubai.tusac.cards import COLOURS, COPIES, NAMES, PIECES, Card, Cards, gather, in_words, size, write

Verb = Literal["discard", "take", "out", "pass"]

_PIECE_WORDS = [
    "general generals king 帥 將",
    "advisor advisors adviser guard sĩ sỹ 仕 士",
    "elephant elephants tịnh voi 相 象",
    "chariot chariots rook xe 俥 車",
    "cannon cannons pháo 炮 包",
    "horse horses mã ngựa 傌 馬",
    "soldier soldiers pawn tốt chốt 兵 卒",
]
_COLOUR_WORDS = ["green blue xanh", "yellow vàng", "white trắng", "red đỏ"]
_VERB_WORDS: dict[str, Verb] = {
    "discard": "discard",
    "danh": "discard",
    "take": "take",
    "an": "take",
    "go out": "out",
    "out": "out",
    "toi": "out",
    "pass": "pass",
    "bo qua": "pass",
    "bo luot": "pass",
    "bo": "pass",
}
_NUMBERS = {5: "five", 6: "six", 7: "seven", 8: "eight"}

_PIECES = {fold(word): index for index, words in enumerate(_PIECE_WORDS) for word in words.split()}
_COLOURS = {fold(word): index for index, words in enumerate(_COLOUR_WORDS) for word in words.split()}
_PIECE, _COLOUR = ("|".join(sorted(words, key=len, reverse=True)) for words in (_PIECES, _COLOURS))
_GAP = r"[\s,;.\-‐–—]*"
_CARD = re.compile(
    rf"(?:([1-9])\s*[x×]?\s+|([1-9])[x×]?)??"
    rf"(?:({_PIECE})[\s-]*({_COLOUR})|({_COLOUR})[\s-]*({_PIECE})|([{PIECES.lower()}])([{COLOURS}])){_GAP}"
)
_FILLER = re.compile(r"\b(?:con|quan|la cay|la|mau)\b")  # con xe đỏ, xe màu xanh lá
_TUONG = re.compile("t" + "[\u0300-\u036f]*".join("uon") + "g")
_VERB = re.compile(rf"\s*({'|'.join(_VERB_WORDS)})\b{_GAP}")
_PLAIN = {name: card for card, name in enumerate(NAMES)}


class Move(NamedTuple):
    verb: Verb
    cards: Cards = 0
    """From the hand."""
    declared: int | None = None
    """The lệnh that a winner counts for themselves."""

    @property
    def text(self) -> str:
        return f"{self.verb} {write(self.cards) if self.declared is None else self.declared}".strip()


PASS, OUT = Move("pass"), Move("out")


def read_in_order(text: str) -> list[Card]:
    words = text.split()
    return [_PLAIN[word] for word in words] if all(word in _PLAIN for word in words) else _scan(text)


def read_cards(text: str) -> Cards:
    cards = read_in_order(text)
    check_copies(cards)
    return gather(cards)


def check_copies(cards: Sequence[Card]) -> None:
    for card, copies in Counter(cards).most_common(1):
        if copies > COPIES:
            message = f"{_NUMBERS.get(copies, copies)} {in_words(card)}: the deck has four"
            raise Unreadable("too_many", message, cards=NAMES[card], count=copies)


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    folded = _fold(text)
    found = _VERB.match(folded)
    if not found:
        raise Unreadable("unreadable", f"{quoted(text)} is no move: write discard, take, out or pass")
    verb, rest = _VERB_WORDS[found[1]], folded[found.end() :].strip()
    if verb == "out" and re.fullmatch("[0-9]{1,3}", rest):
        return Move(verb, declared=int(rest))
    if verb in ("out", "pass") and rest:
        raise Unreadable("unreadable", f"{verb} can't be followed by {quoted(rest)}")
    cards = read_cards(rest)
    if verb == "discard" and size(cards) != 1:
        raise Unreadable("unreadable", f"a discard is one card, not {size(cards)}")
    return Move(verb, cards)


def read_move(text: str) -> str:
    return parse_move(text).text


def _fold(text: str) -> str:
    """Only their tone marks tell Tướng from Tượng, so those two are read before accents are dropped."""

    def by_tone(word: re.Match[str]) -> str:
        return "general" if "\u0301" in word[0] else "elephant" if "\u0323" in word[0] else word[0]

    return fold(_TUONG.sub(by_tone, unicodedata.normalize("NFD", tidy(text).lower())))


def _scan(text: str) -> list[Card]:
    rest = re.sub(f"^{_GAP}", "", _FILLER.sub(" ", _fold(text)))
    if "tuong" in rest:
        message = "'tuong' could be Tướng (the general, K) or Tượng (the elephant, E): add the accents, or use a letter"
        raise Ambiguous("ambiguous", message)
    found, at = [], 0
    while at < len(rest):
        card = _CARD.match(rest, at)
        if not card:
            message = f"can't read a card at {quoted(rest[at:], 16)}: write Rr, xe đỏ or red chariot"
            raise Unreadable("unreadable", message, text=rest[at : at + 16])
        if card[7]:
            piece, colour = PIECES.index(card[7].upper()), COLOURS.index(card[8])
        else:
            piece, colour = _PIECES[card[3] or card[6]], _COLOURS[card[4] or card[5]]
        found += [4 * piece + colour] * int(card[1] or card[2] or 1)
        at = card.end()
    return found
