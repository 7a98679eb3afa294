"""Cards as people name them: "10♥", "heo cơ", "J Q K bích", "đánh đôi 7". Suits may be left open."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby, pairwise, product

from chieubai.core.caches import bounded_cache
from chieubai.core.text import fold
from chieubai.core.words import MAX_TYPED, NAME, SUIT, Vocabulary, Word, pair_up, spellings, too_long, without
from chieubai.games.tienlen.cards import RANKS, SUITS, TWO

PASS = "pass"

_SPADES, _CLUBS, _DIAMONDS, _HEARTS = 1, 2, 4, 8
_BLACK, _RED, _ANY = _SPADES | _CLUBS, _DIAMONDS | _HEARTS, 15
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
_SET_WORDS = ["pair a_pair đôi cặp", "triple a_triple trips three_of_a_kind sám sám_cô xám bộ_ba"]
_SET_WORDS += ["quad quads four_of_a_kind tứ_quý"]
_RUN_WORDS = ["straight a_straight run a_run sảnh dây", "pairs consecutive_pairs đôi_thông"]
# Unicode's cards go spades, hearts, diamonds, clubs; and ace, 2 to jack, knight, queen, king.
_PICTURES = {
    0x1F0A0 + 16 * "SHDC".index(suit) + "_A23456789TJ_QK".index(rank): f" {rank}{suit} "
    for rank, suit in product(RANKS, SUITS)
}
_WORDS = Vocabulary(
    "3S, 10♥ or heo cơ",
    spellings(NAME, _RANK_WORDS)
    | {word: meant for mask, words in _SUIT_WORDS.items() for word, meant in spellings(SUIT, [words], mask).items()}
    | spellings("copies", _SET_WORDS, 2)
    | spellings("run", _RUN_WORDS, 1)
    | spellings("to", ["to tới"])
    | spellings("times", ["x ×"])
    | spellings("classifier", ["con lá cây quân"])
    | spellings("filler", ["of the_ and an_ với và"])
    | spellings("from", ["from"])
    | spellings("one", ["one một"])
    | spellings("verb", ["play plays lead leads cut cuts beat beats đánh ra đi chặt chặn bắt đè"])
    | spellings(PASS, ["pass passes skip bỏ bỏ_lượt bỏ_qua qua thôi"]),
    lookalikes="có đó đổi đợi đòi đây đấy bà",
)
_HEADS = ("copies", "run", "length")
"""The kinds of word that name a set."""
_NUMBERS = {TWO: 2, 0: 3, 1: 4}
"""The ranks whose names can count cards too."""

Slot = tuple[int, int]
"""One card that was asked for: its rank, and a bit for each suit that it may have."""


@bounded_cache(256)
def read_slots(text: str, may_pass: bool = False) -> tuple[Slot, ...] | None:
    """None is a pass."""
    if len(text) > MAX_TYPED:
        raise too_long()
    lines = [_WORDS.split(line) for line in re.sub("['’](?=s\\b)", "", text).translate(_PICTURES).splitlines()]
    if may_pass and [word.kind for words in lines for word in words] == [PASS]:
        return None
    return tuple(slot for words in lines for slot in _line(words))


def _line(words: list[Word]) -> list[Slot]:
    if words and words[0].kind == "verb":
        words = words[1:]
    words = _without_spare_words(_by_accents(words))
    words = _with_vietnamese_letters(words)
    words = without(_without_plurals(_with_counts(_with_pairs_in_a_row(words))), "classifier")
    phrases = _split_before(words, lambda word: word.kind in _HEADS)
    return [slot for phrase in _joined(phrases) for slot in _phrase(phrase)]


def _without_spare_words(words: list[Word]) -> list[Word]:
    """Drop the words that add nothing, but only where they make sense: "một" before a card, "từ" before a range."""
    for word, after in pairwise(words):
        # "Mười hai" could be a ten and a two, or the queen by her number.
        if fold(word.typed) == "muoi" and fold(after.typed) in ("mot", "hai", "ba") and not after.gap.strip():
            raise _WORDS.unreadable([word, after])
    kinds = [word.kind for word in words]
    for at, word in enumerate(words):
        if word.kind == "one" and NAME not in kinds[at + 1 :]:
            raise _WORDS.unreadable(words[at:])
        if word.kind == "from" and not {"to", "run"} & set(kinds) and not any("-" in other.gap for other in words):
            raise _WORDS.unreadable(words[at:])
    return without(words, "filler", "one", "from")


def _with_pairs_in_a_row(words: list[Word]) -> list[Word]:
    """Read "3 đôi 4 5 6" as "3 đôi thông 4 5 6", and not as a three, a pair and two more cards."""
    kinds = [word.kind for word in words]
    if kinds[:2] == [NAME, "copies"] and words[1].value == 2 and kinds[2:] == [NAME] * (words[0].value + 3):
        return [words[0], words[1]._replace(kind="run"), *words[2:]]
    return words


def _without_plurals(words: list[Word]) -> list[Word]:
    """The s of "kings" is no spade, and says too little unless a count or a set's name comes first."""
    kept = list[Word]()
    for word in words:
        after_a_name = kept and kept[-1].kind == NAME and kept[-1].typed.isalpha() and len(kept[-1].typed) > 2
        if not (after_a_name and (word.typed.lower(), word.gap) == ("s", "")):
            kept.append(word)
        elif not any(earlier.kind in _HEADS for earlier in kept):
            raise _WORDS.unreadable([kept[-1], word])
    return kept


def _by_accents(words: list[Word]) -> list[Word]:
    """Từ and đến are from and to, but with no accents they are a four and black. A lone den is taken for đến."""
    kinds = {"từ": "from", "đến": "to"}
    if [word.value for word in words if word.kind == SUIT] == [_BLACK] and words[-1].kind == NAME == words[-3:][0].kind:
        kinds["den"] = "to"
    return [word._replace(kind=kinds.get(word.typed.lower(), word.kind)) for word in words]


def _glued(words: list[Word]) -> list[list[Word]]:
    """Each stretch that was typed with no gap in it."""
    return _split_before(words, lambda word: bool(word.gap))


def _split_before(words: list[Word], begins: Callable[[Word], bool]) -> list[list[Word]]:
    starts = [at for at, word in enumerate(words) if at == 0 or begins(word)]
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=False)]


def _with_vietnamese_letters(words: list[Word]) -> list[Word]:
    """In "3b 4t 5r", t is tép and not a ten. Then c is cơ; beside b or r alone, it could be chuồn too."""
    read = []
    for stretch in _glued(words):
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
            raise _WORDS.unreadable(words)
    letters = {word.typed.lower() for word in read if word.kind == SUIT}
    if letters & {"s", "d", "h"} or not letters & {"b", "t", "r", "ch"}:
        return read
    meant = _HEARTS if letters & {"t", "ch"} else _HEARTS | _CLUBS
    return [word._replace(value=meant) if word.typed.lower() == "c" else word for word in read]


def _with_counts(words: list[Word]) -> list[Word]:
    """Find the numbers that count cards: "ba con 7", "3 x 7", "7x3", "three kings", "3 đôi thông"."""
    if [word.kind for word in words] == [NAME, "times", NAME] and words[2].typed in ("2", "3", "4"):
        if words[0].typed in ("2", "3", "4") and words[0].value != words[2].value:
            raise _WORDS.unreadable(words)
        words = words[::-1]
    kinds = [*(word.kind for word in words), ""]
    read = [_as_count(words, kinds, at) or word for at, word in enumerate(words)]
    plural = len(words) > 2 and kinds[-3] == NAME and (words[-1].typed, words[-1].gap) == ("s", "")
    read = without(_with_opening_count(read, plural), "times")
    counted = plural and read[0].kind == "copies" and [word.kind for word in read].count(NAME) == 1
    return read[:-1] if counted else read  # the s of "a pair of 7s" is no spade


def _as_count(words: list[Word], kinds: list[str], at: int) -> Word | None:
    word, before, after = words[at], kinds[at - 1], kinds[at + 1]
    if word.kind == "times" and not (before == NAME and words[at - 1].value in _NUMBERS and after):
        raise _WORDS.unreadable(words)
    if word.kind == NAME and after == "run" and before not in ("copies", SUIT):
        return word._replace(kind="length", value=word.value + 3)
    return _count(word) if after in ("classifier", "times") and before != "classifier" else None


def _with_opening_count(words: list[Word], plural: bool) -> list[Word]:
    """Two ranks are never a set, so in "three kings" or "a 7 of hearts" the first word is no card."""
    names = [word for word in words if word.kind == NAME]
    suits = [word for word in words if word.kind == SUIT and word.value not in (_BLACK, _RED)]
    if plural and len(words) == 3 and words[0].kind == SUIT and len(suits) == 1:  # red 2s
        return [Word("copies", 2), *words]
    if len(names) != 2 or words[0] is not names[0] or words[1] in suits:
        return words
    first, second = (name.typed for name in names)
    if first.lower() == "a" and ((second.isalpha() and len(second) > 1) or (first == "a" and second.isdigit())):
        return words[1:]
    counts = not (first + second).isdigit() and (plural or (names[0].value != names[1].value and len(suits) != 1))
    return [_count(words[0]) or words[0], *words[1:]] if counts else words


def _count(word: Word) -> Word | None:
    is_number = word.kind == NAME and word.value in _NUMBERS and word.typed.lower() != "heo"
    return word._replace(kind="copies", value=_NUMBERS[word.value]) if is_number else None


def _joined(phrases: list[list[Word]]) -> Iterator[list[Word]]:
    """A run's length goes with the run."""
    for before, phrase in zip([[], *phrases], phrases, strict=False):
        if phrase[0].kind != "length":
            yield [*before, *phrase] if before and before[0].kind == "length" else phrase


def _phrase(words: list[Word]) -> list[Slot]:
    """Cards, perhaps after the name of the set that the first of them make."""
    head = {word.kind: word.value for word in words[:2] if word.kind in _HEADS}
    rest = words[len(head) :]
    ranged = any(word.kind == "to" for word in rest)
    slots = [slot for _, part in groupby(rest, lambda word: word.kind == "to") for slot in _cards(list(part), words)]
    ranks = sorted({rank for rank, _ in slots})
    if not slots or (ranged and len(ranks) != 2):
        raise _WORDS.unreadable(words)
    if ranged or ("run" in head and len(ranks) == 2):
        ranks = list(range(ranks[0], ranks[1] + 1))
    # In a whole hand, other cards may follow a run, so only its first three are held to it.
    first = sorted(list(dict.fromkeys(rank for rank, _ in slots))[:3])
    is_run = ranks[-1] - ranks[0] < len(ranks) or first == list(range(first[0], first[0] + 3))
    if "run" in head and (len(ranks) < 3 or head.get("length", len(ranks)) != len(ranks) or not is_run):
        raise _WORDS.unreadable(words)
    copies = head.get("copies") or head.get("run") or 1
    for rank in [slots[0][0]] if "copies" in head else ranks:
        given = [suits for other, suits in slots if other == rank]
        if head and len(given) > copies:
            raise _WORDS.unreadable(words)
        slots += [(rank, given[0] if given in ([_BLACK], [_RED]) else _ANY)] * (copies - len(given))
    return slots


def _cards(words: list[Word], phrase: list[Word]) -> Iterator[Slot]:
    if words[0].kind == "to":
        return
    if any(word.kind not in (NAME, SUIT) for word in words):
        raise _WORDS.unreadable(phrase)
    # Cards typed like "3S" keep their own suits, whatever stands beside them.
    parts = [
        part
        for whole, stretches in groupby(_glued(words), _is_whole_cards)
        for part in (stretches if whole else [list(chain(*stretches))])
    ]
    if _is_whole_cards(words) and not all(word.gap for word in words[1:]):
        parts = [words[at : at + 2] for at in range(0, len(words), 2)]
    for part in parts:
        for names, suits in pair_up(part):
            # "Heo đỏ cơ" could be one card or two.
            colour_and_suit = len({suit.value in (_BLACK, _RED) for suit in suits}) > 1
            if not names or (len(names) > 1 and len(suits) > 1) or colour_and_suit:
                raise _WORDS.unreadable(part)
            yield from product([name.value for name in names], [suit.value for suit in suits] or [_ANY])


def _is_whole_cards(stretch: list[Word]) -> bool:
    return len(stretch) % 2 == 0 and all(a.kind != b.kind for a, b in zip(stretch[::2], stretch[1::2], strict=True))
