"""Decides whether each count, group name or "ăn" belongs to the cards before it or after it.

1. A modifier stays on its own line, and on its own side of a comma. It belongs to the cards that it touches.
2. No term has two counts, which settles "xe đỏ 3 pháo xanh 2".
3. What is still open follows the text's other modifiers of the same form, or else the usual order of words.
   If those others disagree, it is refused.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from chieubai.core.refusal import Ambiguous, Unreadable, quoted
from chieubai.core.text import fold
from chieubai.games.tusac.codes import CardsFault
from chieubai.games.tusac.spelling import NUMBER, SET, TAKEN, TIMES, WORDS, Gap, gap_before
from chieubai.games.tusac.terms import GROUP, Modifier, Part, Term

_MOST_IN_A_ROW = 6
_DIGITS = ("2", "- 2")
_PLAIN_NUMBERS = (*_DIGITS, "word")
# A plain number has the least to show for its side, so it is settled when the others are.
_FORMS_BY_CERTAINTY = [(GROUP, TAKEN, SET, "x2", "2x"), _PLAIN_NUMBERS]


class Side(Enum):
    LEFT = auto()
    RIGHT = auto()


@dataclass(eq=False)
class _Choice:
    """A modifier, and the terms that it could belong to. A side with no term has a gap of LINE."""

    modifier: Modifier
    left: Term | None
    right: Term | None
    left_gap: Gap
    right_gap: Gap
    previous: "_Choice | None" = None
    """The modifier just before it, with no term between them."""
    following: "_Choice | None" = None
    side: Side | None = None

    @property
    def form(self) -> str:
        """How it is written. People put all modifiers of one form on the same side."""
        words = self.modifier.words
        if self.modifier.kind != NUMBER:
            return self.modifier.kind
        if self.modifier.has(TIMES):
            return "x2" if words[0].kind == TIMES else "2x"
        if self.modifier.has(SET):
            return SET
        return "word" if not words[0].typed.isdigit() else "- 2" if self.left_gap is Gap.DASH else "2"

    def settle(self, side: Side) -> None:
        self.side = side
        term = self.left if side is Side.LEFT else self.right
        assert term
        (term.after if side is Side.LEFT else term.before).append(self.modifier)


def attach_modifiers(lines: list[list[Part]], digits_follow: bool = False) -> list[Term]:
    """Give every modifier to a term, and return the terms.

    Where nothing shows the side of a digit, it goes with the next cards or, if `digits_follow`, the previous ones.
    """
    choices = [choice for line in lines for choice in _choices(line)]
    for choice in choices:
        if side := _by_punctuation(choice):
            choice.settle(side)
    for choice in [*choices, *reversed(choices), *choices]:  # one that is settled can settle the next, either way
        if not choice.side and (side := _by_elimination(choice)):
            choice.settle(side)
    for forms in _FORMS_BY_CERTAINTY:
        habits = _habits(choices)
        for choice in choices:
            if not choice.side and choice.form in forms:
                choice.settle(_by_elimination(choice) or _by_habit(choice, habits, digits_follow))
    order = {choice.modifier: at for at, choice in enumerate(choices)}
    terms = [part for line in lines for part in line if isinstance(part, Term)]
    for term in terms:
        term.before.sort(key=order.__getitem__)
        term.after.sort(key=order.__getitem__)
    return terms


def _choices(line: list[Part]) -> list[_Choice]:
    choices, at = list[_Choice](), 0
    for _, same in groupby(line, type):
        parts = list(same)
        row = [part for part in parts if isinstance(part, Modifier)]
        if len(row) > _MOST_IN_A_ROW:
            raise WORDS.unreadable([word for modifier in row for word in modifier.words])
        left, right = (_term_at(line, index) for index in (at - 1, at + len(parts)))
        gaps = [gap_before(part.words[0]) for part in line[at : at + len(row) + 1]]
        for index, modifier in enumerate(row):
            left_gap = max(gaps[: index + 1]) if left else Gap.LINE
            right_gap = max(gaps[index + 1 :]) if right else Gap.LINE
            choices.append(_Choice(modifier, left, right, left_gap, right_gap))
            if index:
                choices[-1].previous, choices[-2].following = choices[-2], choices[-1]
        at += len(parts)
    _refuse_strays(choices, terms=sum(isinstance(part, Term) for part in line))
    return choices


def _term_at(line: list[Part], index: int) -> Term | None:
    part = line[index] if 0 <= index < len(line) else None
    return part if isinstance(part, Term) else None


def _refuse_strays(choices: list[_Choice], terms: int) -> None:
    """A modifier may stand alone between commas only in a table's row, where each term has one: "xe đỏ, 2"."""
    alone = [choice for choice in choices if min(choice.left_gap, choice.right_gap) >= Gap.COMMA]
    for choice in alone:
        opens_a_list = not choice.left and choice.right and set(fold(choice.right.words[0].gap)) & set("./")
        if len(alone) != terms or choice.form not in _DIGITS or opens_a_list:
            text = choice.modifier.text
            message = f"{quoted(text)} has no cards beside it: put it with its cards, or leave it out"
            raise Unreadable(CardsFault.STRAY_WORD, message, text=text)


def _by_punctuation(choice: _Choice) -> Side | None:
    left, right = choice.left_gap, choice.right_gap
    if choice.modifier.in_brackets and left < Gap.COMMA:
        return Side.LEFT
    if left != right and (max(left, right) >= Gap.COMMA or min(left, right) is Gap.TOUCHING):
        return Side.LEFT if left < right else Side.RIGHT
    assert choice.left
    assert choice.right
    if choice.left.is_bracket != choice.right.is_bracket and choice.form in _PLAIN_NUMBERS:
        return Side.RIGHT if choice.left.is_bracket else Side.LEFT  # a bracket's cards are counted inside it
    return None


def _by_elimination(choice: _Choice) -> Side | None:
    assert choice.left
    assert choice.right
    kind, previous, following = choice.modifier.kind, choice.previous, choice.following
    if following and (following.side is Side.LEFT or following.modifier.kind == kind):
        return Side.LEFT
    if previous and (previous.side is Side.RIGHT or previous.modifier.kind == kind):
        return Side.RIGHT
    if any(other.kind == kind and not other.has(SET) for other in choice.right.after):
        return Side.LEFT
    # In "khạp xe đỏ x3", the x3 may say again what khạp says.
    rivals = [kind] if kind == TAKEN or choice.form == "x2" else [NUMBER, GROUP]
    return Side.RIGHT if choice.left.modifiers(*rivals) else None


def _habits(choices: list[_Choice]) -> dict[str, set[Side]]:
    """The sides on which the cards of each form of modifier have been found so far."""
    habits = defaultdict[str, set[Side]](set)
    for choice in choices:
        if choice.side and not choice.modifier.in_brackets and not _is_multiplier(choice):
            habits[choice.form].add(choice.side)
    return habits


def _is_multiplier(choice: _Choice) -> bool:
    """Whether it is the number in "2 đôi" or "khạp 3", which shows nothing of where the writer puts numbers."""
    beside = [other for other in (choice.previous, choice.following) if other and other.side is choice.side]
    return choice.modifier.kind == NUMBER and any(other.modifier.kind == GROUP for other in beside)


def _by_habit(choice: _Choice, habits: dict[str, set[Side]], digits_follow: bool) -> Side:
    form, following = choice.form, choice.following
    if form == "word" and following and following.modifier.kind == GROUP:  # một đôi
        return Side.RIGHT
    if choice.left_gap < choice.right_gap:  # xe đỏ 2 - pháo xanh
        return Side.LEFT
    after_dash = choice.left_gap > choice.right_gap
    if len(habits[form]) == 1 and (form == "- 2" or not after_dash):
        return next(iter(habits[form]))
    if form not in _PLAIN_NUMBERS:
        return Side.LEFT if form == "x2" and not after_dash else Side.RIGHT
    # A dash before a digit may part it from the previous cards, or tie it to them: "xe đỏ - 2".
    rivals = ["- 2"] if after_dash else [*_PLAIN_NUMBERS, "x2", "2x"]
    if choice.right_gap is Gap.SPACE and not any(Side.LEFT in habits[other] for other in rivals):
        return Side.LEFT if digits_follow and form in _DIGITS else Side.RIGHT
    text = choice.modifier.text
    message = f"{quoted(text)} could count the card on either side: put a comma beside it"
    raise Ambiguous(CardsFault.LOOSE_COUNT, message, text=text)
