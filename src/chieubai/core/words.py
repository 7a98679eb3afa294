"""Splits typed cards into a game's words, and pairs the names of cards with their suits or colours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from chieubai.core.refusal import Fault, Unreadable, quoted
from chieubai.core.text import fold, tidy

MAX_TYPED = 2000
NAME, SUIT = "name", "suit"
"""The two halves of a card: a rank or a piece, and a suit or a colour."""

GAP = re.compile(r"[\s,;.:!/&、，\-‐–—]")
"""One of the characters that people put between words."""


class Word(NamedTuple):
    kind: str
    value: int = 0
    english: bool = False
    typed: str = ""
    gap: str = " "
    """What stood between it and the word before."""


class Run(NamedTuple):
    """Such as "J Q K bích", or "chốt xanh đỏ vàng"."""

    names: list[Word]
    suits: list[Word]


def spellings(kind: str, by_value: Iterable[str], first: int = 0, english: bool = False) -> dict[str, Word]:
    """Each value's words, with spaces between them and _ inside a phrase."""
    return {
        fold(word).replace("_", " "): Word(kind, value, english)
        for value, words in enumerate(by_value, first)
        for word in words.split()
    }


class Vocabulary:
    def __init__(self, examples: str, words: dict[str, Word], lookalikes: str = "") -> None:
        """`lookalikes` are other words, to be refused, that only their accents tell from these."""
        self._examples = examples
        self._lookalikes = set(lookalikes.split())
        self._words = words
        self._starts = {word[:end] for word in words for end in range(1, len(word) + 1)}

    def split(self, text: str) -> list[Word]:
        """Into the longest words that let the rest be read. Spaces between them are optional."""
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
        words, start, gap = list[Word](), 0, " "
        while start < len(folded):
            typed = text[places[start] : places[onward[start]]]
            if typed.lower() in self._lookalikes:
                raise self.unreadable(typed)
            if word := self._words.get(folded[start : onward[start]]):
                words.append(word._replace(typed=typed, gap=gap))
            start, gap = onward[start], "" if word else gap + typed
        return words

    def unreadable(self, typed: str | Sequence[Word]) -> Unreadable:
        text = (typed if isinstance(typed, str) else as_typed(typed))[:60]
        return Unreadable(
            Fault.UNREADABLE, f"can't read a card at {quoted(text, 60)}: write {self._examples}", text=text
        )

    def _ends(self, folded: str, start: int) -> Iterator[int]:
        if folded[start] == " ":
            yield start + 1
        end = start + 1
        while end <= len(folded) and folded[start:end] in self._starts:
            if folded[start:end] in self._words:
                yield end
            end += 1


def too_long() -> Unreadable:
    return Unreadable(Fault.TOO_LONG, f"cards may be {MAX_TYPED:,} characters at most")


def as_typed(words: Sequence[Word]) -> str:
    return "".join(word.gap * bool(at) + word.typed for at, word in enumerate(words))


def without(words: Iterable[Word], *kinds: str) -> list[Word]:
    """The gap before a dropped word goes to the next, which may need its comma."""
    kept, gap = [], ""
    for word in words:
        if word.kind not in kinds:
            kept.append(word._replace(gap=gap + word.gap))
        gap = gap + word.gap + " " if word.kind in kinds else ""
    return kept


def pair_up(words: Sequence[Word]) -> list[Run]:
    """Names and suits, in either order. Several names may share a suit, or one name have several suits.

    Whatever finds no partner is returned as a run with one side empty.
    """
    blocks = [list(block) for _, block in groupby(words, lambda word: (word.kind, word.english))]
    runs = [_run([word for block in blocks[at : at + 2] for word in block]) for at in range(0, len(blocks), 2)]
    singles = [_run(words[at : at + 2]) for at in range(0, len(words), 2)]
    punctuated = all(bool(word.gap.strip()) != at % 2 for at, word in enumerate(words) if at)
    ways = (singles, runs) if punctuated else (runs, singles)
    return next((way for way in ways if all(min(map(len, run)) == 1 for run in way)), runs)


def _run(words: Sequence[Word]) -> Run:
    return Run(*([word for word in words if word.kind == kind] for kind in (NAME, SUIT)))
