"""Sorts typed words into terms, which name cards, and the modifiers that stand beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product, takewhile

from chieubai.core.refusal import Unreadable
from chieubai.core.text import fold
from chieubai.core.words import NAME, SUIT, Word, pair_up
from chieubai.games.tusac.cards import FAMILY_OF, Card
from chieubai.games.tusac.codes import CounterFault
from chieubai.games.tusac.spelling import (
    ALL_COLOURS,
    CARD,
    CLASSIFIER,
    CLOSE,
    NUMBER,
    OPEN,
    SET,
    TAKEN,
    TIMES,
    WORDS,
    Gap,
    gap_before,
    text_of,
)

GROUP = "group"
_CARD_WORDS = (CARD, NAME, SUIT)
# The longest come first: "x2 lá", "x2 bộ", "x2", "2x", "2 lá", "2 bộ".
_NUMBER_FORMS = [
    [TIMES, NUMBER, CLASSIFIER],
    [TIMES, NUMBER, SET],
    [TIMES, NUMBER],
    [NUMBER, TIMES],
    [NUMBER, CLASSIFIER],
    [NUMBER, SET],
]


@dataclass(eq=False)
class Modifier:
    """A number ("2", "x2", "ba con"), the name of a group ("khạp"), or "ăn"."""

    words: list[Word]
    in_brackets: bool = False
    """As in "xe đỏ (2)"."""

    @property
    def kind(self) -> str:
        """NUMBER, TAKEN or GROUP."""
        return NUMBER if self.has(NUMBER) else TAKEN if self.has(TAKEN) else GROUP

    @property
    def value(self) -> int:
        return next(word for word in self.words if word.kind != TIMES).value

    @property
    def text(self) -> str:
        return text_of(self.words)

    def has(self, kind: str) -> bool:
        return any(word.kind == kind for word in self.words)


@dataclass(eq=False)
class Term:
    """Cards that were named together: "Rr", "xe pháo mã đỏ", "chốt xanh đỏ vàng", or all that a bracket holds."""

    words: list[Word]
    cards: list[Card]
    """For a bracket, none: its words are read later."""
    before: list[Modifier] = field(default_factory=list)
    after: list[Modifier] = field(default_factory=list)

    @property
    def is_bracket(self) -> bool:
        return self.words[0].kind == OPEN

    @property
    def all_words(self) -> list[Word]:
        parts: list[Part] = [*self.before, self, *self.after]
        return [word for part in parts for word in part.words]

    def modifiers(self, *kinds: str) -> list[Modifier]:
        return [modifier for modifier in self.before + self.after if modifier.kind in kinds]


Part = Term | Modifier


def read_lines(words: Sequence[Word]) -> list[list[Part]]:
    """Each line's terms and modifiers, in order. Only a bracket may run on to the next line."""
    lines = list[list[Word]]()
    depth = 0
    for word in words:
        if not lines or (not depth and gap_before(word) is Gap.LINE):
            lines.append([])
        lines[-1].append(word)
        depth += (word.kind == OPEN) - (word.kind == CLOSE)
    return [list(_parts(_under_heading(line))) for line in lines]


def _under_heading(line: list[Word]) -> list[Word]:
    """Repeat a heading where it applies: "đỏ: 2 xe, pháo" is "2 xe đỏ, pháo đỏ". A piece may be the heading too."""
    heading, *rest = line
    if heading.kind not in (NAME, SUIT) or not rest or ":" not in fold(rest[0].gap):
        return line
    halves = {word.kind for word in rest if word.kind in _CARD_WORDS}
    if halves != {NAME, SUIT} - {heading.kind}:
        return line
    spread = []
    for word, following in zip([rest[0]._replace(gap=heading.gap), *rest[1:]], [*rest[1:], None], strict=True):
        spread.append(word)
        if word.kind in halves and not (following and following.kind in halves and gap_before(following) < Gap.COMMA):
            spread.append(heading._replace(gap=" "))
    return spread


def _parts(words: list[Word]) -> Iterator[Part]:
    at = 0
    while at < len(words):
        if words[at].kind in (OPEN, CLOSE):
            end = _bracket_end(words, at)
            inside = words[at + 1 : end - 1]
            if any(word.kind in _CARD_WORDS for word in inside):
                yield Term(words[at:end], [])
            elif inside:
                yield from (Modifier(modifier.words, in_brackets=True) for modifier in _modifiers(inside))
            else:
                raise WORDS.unreadable(words[at:end])
        else:
            names_cards, end = words[at].kind in _CARD_WORDS, at + 1
            while end < len(words) and words[end].kind not in (OPEN, CLOSE):
                if (words[end].kind in _CARD_WORDS) != names_cards:
                    break
                end += 1
            yield from _terms(words[at:end]) if names_cards else _modifiers(words[at:end])
        at = end


def _bracket_end(words: list[Word], start: int) -> int:
    opening = words[start]
    end = next((at for at in range(start + 1, len(words)) if words[at].kind in (OPEN, CLOSE)), start)
    if (opening.kind, words[end].kind, words[end].value) != (OPEN, CLOSE, opening.value):
        raise Unreadable(CounterFault.BRACKETS, f"the bracket {opening.typed} has no partner", text=opening.typed)
    return end + 1


def _modifiers(words: list[Word]) -> Iterator[Modifier]:
    for first, second in pairwise(words):
        if first.kind == second.kind == NUMBER and not second.gap:  # no count has two digits
            raise WORDS.unreadable([first, second])
    at = 0
    while at < len(words):
        ahead = words[at : at + 1] + list(takewhile(lambda word: gap_before(word) < Gap.COMMA, words[at + 1 : at + 3]))
        kinds = [word.kind for word in ahead]
        length = next((len(form) for form in _NUMBER_FORMS if kinds[: len(form)] == form), 1)
        if length == 1 and kinds[0] in (TIMES, CLASSIFIER, SET):
            raise WORDS.unreadable(ahead[:1])
        yield Modifier(ahead[:length])
        at += length


def _terms(words: list[Word]) -> Iterator[Term]:
    for in_letters, same in groupby(words, lambda word: word.kind == CARD):
        if in_letters:
            yield from (Term([word], [word.value]) for word in same)
        else:
            yield from (term for stretch in _stretches(list(same)) for term in _paired(stretch))


def _stretches(words: list[Word]) -> list[list[Word]]:
    """Split at punctuation, except where one side needs the other's piece or colour, as in "xe, pháo, mã đỏ"."""
    starts = [at for at, word in enumerate(words) if at == 0 or gap_before(word) >= Gap.DASH]
    pieces = [words[start:end] for start, end in pairwise([*starts, len(words)])]
    stretches = [pieces[0][:]]
    for before, after in pairwise(pieces):
        if _is_whole(before) and _is_whole(after):
            stretches.append([])
        stretches[-1] += after
    return stretches


def _is_whole(words: list[Word]) -> bool:
    return all(min(map(len, run)) == 1 for run in pair_up(words))


def _paired(words: list[Word]) -> Iterator[Term]:
    start = 0
    for pieces, suits in pair_up([word._replace(gap="," if gap_before(word) >= Gap.DASH else " ") for word in words]):
        own = words[start : start + len(pieces) + len(suits)]
        start += len(own)
        colours = [c for suit in suits for c in (range(ALL_COLOURS) if suit.value == ALL_COLOURS else [suit.value])]
        if min(len(pieces), len(colours)) != 1:
            raise WORDS.unreadable(text_of(own))
        cards = [4 * name.value + colour for name, colour in product(pieces, colours)]
        names = [word for word in own if word.kind == NAME]
        commas = [gap_before(name) is Gap.COMMA for name in names[1:]]
        # In "tướng, xe pháo mã đỏ" the Tướng stands apart, and has no colour.
        if any(commas) and not all(commas) and len({FAMILY_OF[card] for card in cards}) > 1:
            cut = commas.index(True) + 1
            raise WORDS.unreadable(text_of(names[:cut] if own[0].kind == NAME else names[cut:]))
        yield Term(own, cards)
