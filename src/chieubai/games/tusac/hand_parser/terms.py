"""Groups typed words into terms, which name cards, and the modifiers that stand beside them, such as counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product, takewhile

from chieubai.core.card_tokenizer import NAME, SUIT, TypedWord, pair_up
from chieubai.core.refusal import Unreadable
from chieubai.core.text import fold
from chieubai.games.tusac.cards import FAMILY_OF, Card
from chieubai.games.tusac.hand_parser.tokenizer import (
    ALL_COLOURS,
    CARD,
    CLASSIFIER,
    CLOSE,
    NUMBER,
    OPEN,
    SET,
    TAKEN,
    TIMES,
    VOCABULARY,
    WordGap,
    gap_before,
    text_of,
)
from chieubai.games.tusac.message_codes import HandErrorCode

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
    """Words that qualify a term: a number ("2", "x2", "ba con"), the name of a group ("khạp"), or "ăn"."""

    words: list[TypedWord]
    in_brackets: bool = False
    """Whether it stood in brackets by itself, as in "xe đỏ (2)"."""

    @property
    def kind(self) -> str:
        """Which sort of modifier this is: NUMBER, TAKEN or GROUP."""
        return NUMBER if self.has(NUMBER) else TAKEN if self.has(TAKEN) else GROUP

    @property
    def value(self) -> int:
        """The number of cards or copies that it stands for."""
        return next(word for word in self.words if word.kind != TIMES).value

    @property
    def text(self) -> str:
        return text_of(self.words)

    def has(self, kind: str) -> bool:
        """Return whether any of its words is of this kind."""
        return any(word.kind == kind for word in self.words)


@dataclass(eq=False)
class CardTerm:
    """Cards that were named together: "Rr", "xe pháo mã đỏ", "chốt xanh đỏ vàng", or all that a bracket holds."""

    words: list[TypedWord]
    cards: list[Card]
    """The cards that it names. A bracket has none here, because its words are read later."""
    before: list[Modifier] = field(default_factory=list)
    after: list[Modifier] = field(default_factory=list)

    @property
    def is_bracket(self) -> bool:
        return self.words[0].kind == OPEN

    @property
    def all_words(self) -> list[TypedWord]:
        """Its own words and those of its modifiers, in order."""
        parts: list[BenchmarkName] = [*self.before, self, *self.after]
        return [word for part in parts for word in part.words]

    def modifiers(self, *kinds: str) -> list[Modifier]:
        """List its modifiers of these kinds, from both sides."""
        return [modifier for modifier in self.before + self.after if modifier.kind in kinds]


BenchmarkName = CardTerm | Modifier


def read_lines(words: Sequence[TypedWord]) -> list[list[BenchmarkName]]:
    """Group each line's words into terms and modifiers, in order. Only a bracket may run on to the next line."""
    lines = list[list[TypedWord]]()
    depth = 0
    for word in words:
        if not lines or (not depth and gap_before(word) is WordGap.LINE):
            lines.append([])
        lines[-1].append(word)
        depth += (word.kind == OPEN) - (word.kind == CLOSE)
    return [list(_parts(_under_heading(line))) for line in lines]


def _under_heading(line: list[TypedWord]) -> list[TypedWord]:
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
        if word.kind in halves and not (
            following and following.kind in halves and gap_before(following) < WordGap.COMMA
        ):
            spread.append(heading._replace(gap=" "))
    return spread


def _parts(words: list[TypedWord]) -> Iterator[BenchmarkName]:
    at = 0
    while at < len(words):
        if words[at].kind in (OPEN, CLOSE):
            end = _bracket_end(words, at)
            inside = words[at + 1 : end - 1]
            if any(word.kind in _CARD_WORDS for word in inside):
                yield CardTerm(words[at:end], [])
            elif inside:
                yield from (Modifier(modifier.words, in_brackets=True) for modifier in _modifiers(inside))
            else:
                raise VOCABULARY.unreadable(words[at:end])
        else:
            names_cards, end = words[at].kind in _CARD_WORDS, at + 1
            while end < len(words) and words[end].kind not in (OPEN, CLOSE):
                if (words[end].kind in _CARD_WORDS) != names_cards:
                    break
                end += 1
            yield from _terms(words[at:end]) if names_cards else _modifiers(words[at:end])
        at = end


def _bracket_end(words: list[TypedWord], start: int) -> int:
    opening = words[start]
    end = next((at for at in range(start + 1, len(words)) if words[at].kind in (OPEN, CLOSE)), start)
    if (opening.kind, words[end].kind, words[end].value) != (OPEN, CLOSE, opening.value):
        raise Unreadable(HandErrorCode.BRACKETS, f"the bracket {opening.typed} has no partner", text=opening.typed)
    return end + 1


def _modifiers(words: list[TypedWord]) -> Iterator[Modifier]:
    for first, second in pairwise(words):
        if first.kind == second.kind == NUMBER and not second.gap:  # no count has two digits
            raise VOCABULARY.unreadable([first, second])
    at = 0
    while at < len(words):
        ahead = words[at : at + 1] + list(
            takewhile(lambda word: gap_before(word) < WordGap.COMMA, words[at + 1 : at + 3])
        )
        kinds = [word.kind for word in ahead]
        length = next((len(form) for form in _NUMBER_FORMS if kinds[: len(form)] == form), 1)
        if length == 1 and kinds[0] in (TIMES, CLASSIFIER, SET):
            raise VOCABULARY.unreadable(ahead[:1])
        yield Modifier(ahead[:length])
        at += length


def _terms(words: list[TypedWord]) -> Iterator[CardTerm]:
    for in_letters, same in groupby(words, lambda word: word.kind == CARD):
        if in_letters:
            yield from (CardTerm([word], [word.value]) for word in same)
        else:
            yield from (term for stretch in _stretches(list(same)) for term in _paired(stretch))


def _stretches(words: list[TypedWord]) -> list[list[TypedWord]]:
    """Split at punctuation, except where one side needs the other's piece or colour, as in "xe, pháo, mã đỏ"."""
    starts = [at for at, word in enumerate(words) if at == 0 or gap_before(word) >= WordGap.DASH]
    pieces = [words[start:end] for start, end in pairwise([*starts, len(words)])]
    stretches = [pieces[0][:]]
    for before, after in pairwise(pieces):
        if _is_whole(before) and _is_whole(after):
            stretches.append([])
        stretches[-1] += after
    return stretches


def _is_whole(words: list[TypedWord]) -> bool:
    """Return whether every piece among the words has its colour, and every colour its piece."""
    return all(min(map(len, group)) == 1 for group in pair_up(words))


def _paired(words: list[TypedWord]) -> Iterator[CardTerm]:
    """Pair pieces with colours, and yield a term for each pairing."""
    start = 0
    for pieces, suits in pair_up(
        [word._replace(gap="," if gap_before(word) >= WordGap.DASH else " ") for word in words]
    ):
        own = words[start : start + len(pieces) + len(suits)]
        start += len(own)
        colours = [c for suit in suits for c in (range(ALL_COLOURS) if suit.value == ALL_COLOURS else [suit.value])]
        if min(len(pieces), len(colours)) != 1:
            raise VOCABULARY.unreadable(text_of(own))
        cards = [4 * name.value + colour for name, colour in product(pieces, colours)]
        names = [word for word in own if word.kind == NAME]
        commas = [gap_before(name) is WordGap.COMMA for name in names[1:]]
        # In "tướng, xe pháo mã đỏ" the Tướng stands apart, and has no colour.
        if any(commas) and not all(commas) and len({FAMILY_OF[card] for card in cards}) > 1:
            cut = commas.index(True) + 1
            raise VOCABULARY.unreadable(text_of(names[:cut] if own[0].kind == NAME else names[cut:]))
        yield CardTerm(own, cards)
