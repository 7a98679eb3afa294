"""Parses typed cards from the 52-card deck: "10♥", "heo cơ", "J Q K bích", "đánh đôi 7".

Parsing gives a pattern for each card, because suits may be left out. `card_reader.py` matches the patterns to a hand.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, pairwise, product

from chieubai.core.caches import bounded_cache
from chieubai.core.card_tokenizer import (
    MAX_TYPED,
    NAME,
    SUIT,
    TypedWord,
    Vocabulary,
    pair_up,
    spellings,
    too_long,
    without,
)
from chieubai.core.deck import SUITS, Deck
from chieubai.core.text import fold

_SPADES, _CLUBS, _DIAMONDS, _HEARTS = 1, 2, 4, 8
_BLACK, _RED, _ANY = _SPADES | _CLUBS, _DIAMONDS | _HEARTS, 15
_RANKS = "3456789TJQKA2"
"""A rank word's value is its place here plus three, in every game. So "5" is 5 when it gives a run's length."""
_RANK_WORDS = [
    "3 three ba",
    "4 four bốn tư",
    "5 five năm",
    "6 six sixes sáu",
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
_SUIT_WORDS = {
    _SPADES: "S B ♠ ♤ spades spade bích",
    _CLUBS: "C CH ♣ ♧ clubs club chuồn tép nhép",
    _DIAMONDS: "D R ♦ ♢ diamonds diamond rô",
    _HEARTS: "H ♥ ♡ ❤ hearts heart cơ",
    _BLACK: "black đen",
    _RED: "red đỏ",
}
# Unicode's cards go spades, hearts, diamonds, clubs; and ace, 2 to jack, knight, queen, king.
_PICTURES = {
    0x1F0A0 + 16 * "SHDC".index(suit) + "_A23456789TJ_QK".index(rank): f" {rank}{suit} "
    for rank, suit in product(_RANKS, SUITS)
}
_SHARED_WORDS = Vocabulary(
    "3S, 10♥ or heo cơ",
    spellings(NAME, _RANK_WORDS, 3)
    | {word: meant for mask, words in _SUIT_WORDS.items() for word, meant in spellings(SUIT, [words], mask).items()}
    | spellings("to", ["to tới"])
    | spellings("times", ["x ×"])
    | spellings("classifier", ["con lá cây quân"])
    | spellings("filler", ["of the_ and an_ với và"])
    | spellings("from", ["from"])
    | spellings("one", ["one một"]),
    lookalikes="có đó bà",
)
_unreadable = _SHARED_WORDS.unreadable
_HEADS = ("copies", "run", "length")
"""The kinds of word that begin a set: "đôi", "sảnh", and the number in "3 đôi thông"."""
_COUNTS = {15: 2, 3: 3, 4: 4}
"""The rank words that can also count cards, by value, with the number that each then means."""

CardPattern = tuple[int, int]
"""One typed card: its rank in the game's order, and a bit for each suit that it may have."""


@dataclass(frozen=True)
class GameWords:
    """One game's own words for its sets and moves. Spaces separate the words, and _ joins those of a phrase."""

    pair: str = ""
    triple: str = ""
    four: str = ""
    run: str = ""
    """A named run must be consecutive in the deck's order of ranks."""
    run_of_pairs: str = ""
    verbs: str = ""
    """These may come before the cards, and are ignored."""
    passes: str = ""
    lookalikes: str = ""
    """These differ from the game's words only by their accents, and are refused."""


class CardGrammar:
    """Parses typed cards with the words that all games share and one game's own."""

    def __init__(self, deck: Deck, words: GameWords) -> None:
        self._ranks = {value: deck.ranks.index(letter) for value, letter in enumerate(_RANKS, 3)}
        self._vocabulary = _SHARED_WORDS.extended(
            spellings("copies", [words.pair, words.triple, words.four], 2)
            | spellings("run", [words.run, words.run_of_pairs], 1)
            | spellings("verb", [words.verbs])
            | spellings("pass", [words.passes]),
            words.lookalikes,
        )

    @bounded_cache(256)
    def parse(self, text: str, may_pass: bool = False) -> tuple[CardPattern, ...] | None:
        """Return a pattern for each card in the text, or None if `may_pass` is set and the text is a pass."""
        if len(text) > MAX_TYPED:
            raise too_long()
        text = re.sub("['’](?=s\\b)", "", text).translate(_PICTURES)
        lines = list(map(self._vocabulary.split, text.splitlines()))
        if may_pass and [word.kind for words in lines for word in words] == ["pass"]:
            return None
        return tuple(pattern for words in lines for pattern in _parse_line(words, self._ranks))


def _parse_line(words: list[TypedWord], deck_ranks: dict[int, int]) -> list[CardPattern]:
    """Parse one line's words. `deck_ranks` maps each rank word's value to its rank in the game's order."""
    if words and words[0].kind == "verb":
        words = words[1:]
    words = _without_spare_words(_resolve_by_accents(words))
    words = _with_vietnamese_letters(words)
    words = without(_without_plurals(_with_counts(_with_pairs_in_a_row(words))), "classifier")
    words = [word._replace(value=deck_ranks[word.value]) if word.kind == NAME else word for word in words]
    phrases = _split_before(words, lambda word: word.kind in _HEADS)
    return [pattern for phrase in _join_lengths_to_runs(phrases) for pattern in _parse_phrase(phrase)]


def _without_spare_words(words: list[TypedWord]) -> list[TypedWord]:
    """Drop the words that add nothing, but only where they make sense: "một" before a card, "từ" before a range."""
    for word, after in pairwise(words):
        # "Mười hai" could be a ten and a two, or the queen by her number.
        if fold(word.typed) == "muoi" and fold(after.typed) in ("mot", "hai", "ba") and not after.gap.strip():
            raise _unreadable([word, after])
    kinds = [word.kind for word in words]
    for at, word in enumerate(words):
        if word.kind == "one" and NAME not in kinds[at + 1 :]:
            raise _unreadable(words[at:])
        if word.kind == "from" and not {"to", "run"} & set(kinds) and not any("-" in other.gap for other in words):
            raise _unreadable(words[at:])
    return without(words, "filler", "one", "from")


def _with_pairs_in_a_row(words: list[TypedWord]) -> list[TypedWord]:
    """Read "3 đôi 4 5 6" as "3 đôi thông 4 5 6", and not as a three, a pair and two more cards."""
    kinds = [word.kind for word in words]
    if kinds[:2] == [NAME, "copies"] and words[1].value == 2 and kinds[2:] == [NAME] * words[0].value:
        return [words[0], words[1]._replace(kind="run"), *words[2:]]
    return words


def _without_plurals(words: list[TypedWord]) -> list[TypedWord]:
    """Drop the s of "kings", which is no spade. Refuse a plural unless a count or a set's name says how many."""
    kept = list[TypedWord]()
    for word in words:
        after_a_name = kept and kept[-1].kind == NAME and kept[-1].typed.isalpha() and len(kept[-1].typed) > 2
        if not (after_a_name and (word.typed.lower(), word.gap) == ("s", "")):
            kept.append(word)
        elif not any(earlier.kind in _HEADS for earlier in kept):
            raise _unreadable([kept[-1], word])
    return kept


def _resolve_by_accents(words: list[TypedWord]) -> list[TypedWord]:
    """Read từ and đến as from and to. With no accents they are a four and black, except for a lone den in a range."""
    kinds = {"từ": "from", "đến": "to"}
    if [word.value for word in words if word.kind == SUIT] == [_BLACK] and words[-1].kind == NAME == words[-3:][0].kind:
        kinds["den"] = "to"
    return [word._replace(kind=kinds.get(word.typed.lower(), word.kind)) for word in words]


def _unspaced_stretches(words: list[TypedWord]) -> list[list[TypedWord]]:
    """Split the words wherever a gap was typed."""
    return _split_before(words, lambda word: bool(word.gap))


def _split_before(words: list[TypedWord], begins: Callable[[TypedWord], bool]) -> list[list[TypedWord]]:
    starts = [at for at, word in enumerate(words) if at == 0 or begins(word)]
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=False)]


def _with_vietnamese_letters(words: list[TypedWord]) -> list[TypedWord]:
    """Read the t of "3b 4t 5r" as tép and not a ten. Then c is cơ; beside only b or r, it could be chuồn too."""
    read = []
    for stretch in _unspaced_stretches(words):
        cards = len(stretch) % 2 == 0 and all(
            rank.kind == NAME and (suit.kind == SUIT or suit.typed in ("t", "T"))
            for rank, suit in zip(stretch[::2], stretch[1::2], strict=True)
        )
        read += [
            word._replace(kind=SUIT, value=_CLUBS) if cards and at % 2 and word.kind == NAME else word
            for at, word in enumerate(stretch)
        ]
    for before, word in zip([None, *read], read, strict=False):
        after_a_short_rank = before and before.kind == NAME and (len(before.typed) == 1 or before.typed == "10")
        if word.typed.lower() in ("b", "r", "ch") and not after_a_short_rank:  # more likely part of a mistyped word
            raise _unreadable(words)
    letters = {word.typed.lower() for word in read if word.kind == SUIT}
    if letters & {"s", "d", "h"} or not letters & {"b", "t", "r", "ch"}:
        return read
    meant = _HEARTS if letters & {"t", "ch"} else _HEARTS | _CLUBS
    return [word._replace(value=meant) if word.typed.lower() == "c" else word for word in read]


def _with_counts(words: list[TypedWord]) -> list[TypedWord]:
    """Find the numbers that count cards: "ba con 7", "3 x 7", "7x3", "three kings", "3 đôi thông"."""
    if [word.kind for word in words] == [NAME, "times", NAME] and words[2].typed in ("2", "3", "4"):
        if words[0].typed in ("2", "3", "4") and words[0].value != words[2].value:
            raise _unreadable(words)
        words = words[::-1]
    kinds = [*(word.kind for word in words), ""]
    read = [_as_count(words, kinds, at) or word for at, word in enumerate(words)]
    plural = len(words) > 2 and kinds[-3] == NAME and (words[-1].typed, words[-1].gap) == ("s", "")
    read = without(_with_opening_count(read, plural), "times")
    counted = plural and read[0].kind == "copies" and [word.kind for word in read].count(NAME) == 1
    return read[:-1] if counted else read  # the s of "a pair of 7s" is no spade


def _as_count(words: list[TypedWord], kinds: list[str], at: int) -> TypedWord | None:
    word, before, after = words[at], kinds[at - 1], kinds[at + 1]
    if word.kind == "times" and not (before == NAME and words[at - 1].value in _COUNTS and after):
        raise _unreadable(words)
    if word.kind == NAME and after == "run" and before not in ("copies", SUIT):
        return word._replace(kind="length")
    return _count(word) if after in ("classifier", "times") and before != "classifier" else None


def _with_opening_count(words: list[TypedWord], plural: bool) -> list[TypedWord]:
    """Read the first word of "three kings" as a count, and drop that of "a 7 of hearts". Two ranks are never a set."""
    names = [word for word in words if word.kind == NAME]
    suits = [word for word in words if word.kind == SUIT and word.value not in (_BLACK, _RED)]
    if plural and len(words) == 3 and words[0].kind == SUIT and len(suits) == 1:  # red 2s
        return [TypedWord("copies", 2), *words]
    if len(names) != 2 or words[0] is not names[0] or words[1] in suits:
        return words
    first, second = (name.typed for name in names)
    if first.lower() == "a" and ((second.isalpha() and len(second) > 1) or (first == "a" and second.isdigit())):
        return words[1:]
    counts = not (first + second).isdigit() and (plural or (names[0].value != names[1].value and len(suits) != 1))
    return [_count(words[0]) or words[0], *words[1:]] if counts else words


def _count(word: TypedWord) -> TypedWord | None:
    """Return a rank word as a count of cards, or None if it can't be one."""
    is_number = word.kind == NAME and word.value in _COUNTS and word.typed.lower() != "heo"
    return word._replace(kind="copies", value=_COUNTS[word.value]) if is_number else None


def _join_lengths_to_runs(phrases: list[list[TypedWord]]) -> Iterator[list[TypedWord]]:
    """Join the 3 of "3 đôi thông" to the phrase that follows it."""
    for before, phrase in zip([[], *phrases], phrases, strict=False):
        if phrase[0].kind != "length":
            yield [*before, *phrase] if before and before[0].kind == "length" else phrase


def _parse_phrase(words: list[TypedWord]) -> list[CardPattern]:
    """Parse cards that may follow the name of a set, and add the cards that the name implies."""
    head = {word.kind: word.value for word in words[:2] if word.kind in _HEADS}
    rest = words[len(head) :]
    ranged = any(word.kind == "to" for word in rest)
    patterns = [
        pattern
        for _, part in groupby(rest, lambda word: word.kind == "to")
        for pattern in _parse_cards(list(part), words)
    ]
    ranks = sorted({rank for rank, _ in patterns})
    if not patterns or (ranged and len(ranks) != 2):
        raise _unreadable(words)
    if ranged or ("run" in head and len(ranks) == 2):
        ranks = list(range(ranks[0], ranks[1] + 1))
    # In a whole hand, other cards may follow a run, so only its first three are held to it.
    first = sorted(list(dict.fromkeys(rank for rank, _ in patterns))[:3])
    is_run = ranks[-1] - ranks[0] < len(ranks) or first == list(range(first[0], first[0] + 3))
    if "run" in head and (len(ranks) < 3 or head.get("length", len(ranks)) != len(ranks) or not is_run):
        raise _unreadable(words)
    copies = head.get("copies") or head.get("run") or 1
    for rank in [patterns[0][0]] if "copies" in head else ranks:
        given = [suits for other, suits in patterns if other == rank]
        if head and len(given) > copies:
            raise _unreadable(words)
        patterns += [(rank, given[0] if given in ([_BLACK], [_RED]) else _ANY)] * (copies - len(given))
    return patterns


def _parse_cards(words: list[TypedWord], phrase: list[TypedWord]) -> Iterator[CardPattern]:
    """Pair ranks with suits. A rank with no suit may have any."""
    if words[0].kind == "to":
        return
    if any(word.kind not in (NAME, SUIT) for word in words):
        raise _unreadable(phrase)
    # Cards typed like "3S" keep their own suits, whatever stands beside them.
    parts = [
        part
        for whole, stretches in groupby(_unspaced_stretches(words), _is_whole_cards)
        for part in (stretches if whole else [list(chain(*stretches))])
    ]
    if _is_whole_cards(words) and not all(word.gap for word in words[1:]):
        parts = [words[at : at + 2] for at in range(0, len(words), 2)]
    for part in parts:
        for names, suits in pair_up(part):
            # "Heo đỏ cơ" could be one card or two.
            colour_and_suit = len({suit.value in (_BLACK, _RED) for suit in suits}) > 1
            if not names or (len(names) > 1 and len(suits) > 1) or colour_and_suit:
                raise _unreadable(part)
            yield from product([name.value for name in names], [suit.value for suit in suits] or [_ANY])


def _is_whole_cards(stretch: list[TypedWord]) -> bool:
    return len(stretch) % 2 == 0 and all(a.kind != b.kind for a, b in zip(stretch[::2], stretch[1::2], strict=True))
