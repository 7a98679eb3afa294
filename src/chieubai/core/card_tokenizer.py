"""Splits typed cards into a game's words, and pairs the names of cards with their suits or colours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.core.text import fold, tidy

MAX_TYPED = 2000
NAME, SUIT = "name", "suit"
"""The two halves of a card: a rank or a piece, and a suit or a colour."""

GAP = re.compile(r"[\s,;.:!/&、，\-‐–—]")
"""Matches one of the characters that people put between words."""


class TypedWord(NamedTuple):
    """One word of typed text: what it means (`kind` and `value`), and how it was typed."""

    kind: str
    value: int = 0
    english: bool = False
    typed: str = ""
    gap: str = " "
    """The text between this word and the one before."""


class NamesAndSuits(NamedTuple):
    """Card names with the suits or colours that go with them, such as "J Q K bích" or "chốt xanh đỏ vàng"."""

    names: list[TypedWord]
    suits: list[TypedWord]


def spellings(kind: str, by_value: Iterable[str], first: int = 0, english: bool = False) -> dict[str, TypedWord]:
    """Build a Vocabulary's entries for one kind of word, whose values count up from `first`.

    Each string in `by_value` lists one value's spellings, with spaces between them and _ inside a phrase.
    """
    return {
        fold(word).replace("_", " "): TypedWord(kind, value, english)
        for value, words in enumerate(by_value, first)
        for word in words.split()
    }


class Vocabulary:
    """The words with which a game's cards may be typed. Case and accents are ignored."""

    def __init__(self, examples: str, words: dict[str, TypedWord], lookalikes: str = "") -> None:
        """`examples` are shown in errors. `lookalikes` differ from `words` only by their accents, and are refused."""
        self._examples = examples
        self._lookalikes = set(lookalikes.split())
        self._words = words
        self._starts = {word[:end] for word in words for end in range(1, len(word) + 1)}

    def extended(self, words: dict[str, TypedWord], lookalikes: str) -> "Vocabulary":
        """Return a vocabulary that has these words and lookalikes as well."""
        return Vocabulary(self._examples, self._words | words, " ".join([*self._lookalikes, lookalikes]))

    def split(self, text: str) -> list[TypedWord]:
        """Split text into the longest words that let the rest be read. Spaces between the words are optional.

        Raises Unreadable, quoting the first part that is no word.
        """
        if len(text) > MAX_TYPED:
            raise too_long()
        text = " ".join(tidy(text).split())
        letters = [(at, letter) for at, char in enumerate(text) for letter in fold(char)]
        folded = "".join(" " if GAP.match(letter) else letter for _, letter in letters)
        places = [*(at for at, _ in letters), len(text)]
        ends = [list(self._ends(folded, start)) for start in range(len(folded))]
        onward = {len(folded): len(folded)}
        for start in reversed(range(len(folded))):
            if end := max((end for end in ends[start] if end in onward), default=0):
                onward[start] = end
        if 0 not in onward:
            reached = {0}
            for start in range(len(folded)):
                reached.update(ends[start] if start in reached else ())
            before, after = GAP.split(text[: places[max(reached)]]), GAP.split(text[places[max(reached)] :])
            raise self.unreadable(before[-1] + after[0])
        words, start, gap = list[TypedWord](), 0, " "
        while start < len(folded):
            typed = text[places[start] : places[onward[start]]]
            if typed.lower() in self._lookalikes:
                raise self.unreadable(typed)
            if word := self._words.get(folded[start : onward[start]]):
                words.append(word._replace(typed=typed, gap=gap))
            start, gap = onward[start], "" if word else gap + typed
        return words

    def unreadable(self, typed: str | Sequence[TypedWord]) -> Unreadable:
        """Build the refusal that quotes text or words that can't be read as cards."""
        text = (typed if isinstance(typed, str) else as_typed(typed))[:60]
        return Unreadable(
            InputErrorCode.UNREADABLE, f"can't read a card at {quoted(text, 60)}: write {self._examples}", text=text
        )

    def _ends(self, folded: str, start: int) -> Iterator[int]:
        """Yield each position at which a word or a space that begins at `start` could end."""
        if folded[start] == " ":
            yield start + 1
        end = start + 1
        while end <= len(folded) and folded[start:end] in self._starts:
            if folded[start:end] in self._words:
                yield end
            end += 1


def too_long() -> Unreadable:
    """Build the refusal for typed cards that are longer than MAX_TYPED."""
    return Unreadable(InputErrorCode.TOO_LONG, f"cards may be {MAX_TYPED:,} characters at most")


def as_typed(words: Sequence[TypedWord]) -> str:
    """Join words back into the text that was typed."""
    return "".join(word.gap * bool(at) + word.typed for at, word in enumerate(words))


def without(words: Iterable[TypedWord], *kinds: str) -> list[TypedWord]:
    """Drop the words of these kinds. The gap before a dropped word goes to the next one, which may need its comma."""
    kept, gap = [], ""
    for word in words:
        if word.kind not in kinds:
            kept.append(word._replace(gap=gap + word.gap))
        gap = gap + word.gap + " " if word.kind in kinds else ""
    return kept


def pair_up(words: Sequence[TypedWord]) -> list[NamesAndSuits]:
    """Pair card names with suits, typed in either order. Several names may share a suit, or one have several suits.

    Words that find no partner are returned in a group whose other side is empty.
    """
    blocks = [list(block) for _, block in groupby(words, lambda word: (word.kind, word.english))]
    groups = [
        _names_and_suits([word for block in blocks[at : at + 2] for word in block]) for at in range(0, len(blocks), 2)
    ]
    singles = [_names_and_suits(words[at : at + 2]) for at in range(0, len(words), 2)]
    punctuated = all(bool(word.gap.strip()) != at % 2 for at, word in enumerate(words) if at)
    ways = (singles, groups) if punctuated else (groups, singles)
    return next((way for way in ways if all(min(map(len, group)) == 1 for group in way)), groups)


def _names_and_suits(words: Sequence[TypedWord]) -> NamesAndSuits:
    return NamesAndSuits(*([word for word in words if word.kind == kind] for kind in (NAME, SUIT)))
