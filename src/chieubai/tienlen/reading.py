"""Cards and moves as people type them: "3S", "10♥", "heo cơ", "queen of spades"."""

import re
from functools import lru_cache

from chieubai.game.refusal import Unreadable, quoted
from chieubai.game.text import fold
from chieubai.tienlen.cards import RANKS, SUITS, Cards, write

PASS = "pass"

_RANK_WORDS = [
    "3 three ba",
    "4 four bốn tư",
    "5 five năm",
    "6 six sáu",
    "7 seven bảy bẩy",
    "8 eight tám",
    "9 nine chín",
    "T 10 ten mười",
    "J jack bồi",
    "Q queen đầm",
    "K king già",
    "A ace át ách xì",
    "2 two deuce hai heo",
]
_SUIT_WORDS = [
    "S ♠ ♤ spades spade bích",
    "C ♣ ♧ clubs club chuồn tép nhép",
    "D ♦ ♢ diamonds diamond rô",
    "H ♥ ♡ ❤ hearts heart cơ",
]
_PASS_WORDS = {PASS, "bo", "bo luot", "bo qua"}

_RANKS = {fold(word): rank for rank, words in enumerate(_RANK_WORDS) for word in words.split()}
_SUITS = {fold(word): suit for suit, words in enumerate(_SUIT_WORDS) for word in words.split()}
_RANK, _SUIT = ("|".join(sorted(words, key=len, reverse=True)) for words in (_RANKS, _SUITS))
_GAP = r"[\s,;.\-‐–—]*"
_CARD = re.compile(rf"(?:({_RANK})(?:\s+of\s+|[\s-]*)({_SUIT})|({_SUIT})\s*({_RANK})){_GAP}")
_PLAIN = {rank + suit: 1 << 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}


def read_cards(text: str) -> Cards:
    words = text.split()
    cards = 0
    for card in [_PLAIN[word] for word in words] if all(word in _PLAIN for word in words) else _scan(text):
        if cards & card:
            raise Unreadable("named_twice", f"{write(card)} is named twice", cards=write(card))
        cards |= card
    return cards


@lru_cache(maxsize=4096)
def read_play(text: str) -> Cards | None:
    """The cards of a move, or None for a pass."""
    return None if " ".join(fold(text).split()) in _PASS_WORDS else read_cards(text)


def read_move(text: str) -> str:
    cards = read_play(text)
    return PASS if cards is None else write(cards)


def _scan(text: str) -> list[Cards]:
    rest = re.sub(f"^{_GAP}", "", fold(text))
    found = []
    while rest:
        card = _CARD.match(rest)
        if not card:
            message = f"can't read a card at {quoted(rest, 12)} in {quoted(text, 60)}: write 3S, 10♥ or heo cơ"
            raise Unreadable("unreadable", message)
        found.append(1 << 4 * _RANKS[card[1] or card[4]] + _SUITS[card[2] or card[3]])
        rest = rest[card.end() :]
    return found
