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
from chieubai.games.tusac.hand_parser.terms import GROUP, BenchmarkName, CardTerm, Modifier
from chieubai.games.tusac.hand_parser.tokenizer import NUMBER, SET, TAKEN, TIMES, VOCABULARY, WordGap, gap_before
from chieubai.games.tusac.message_codes import CardsErrorCode

_MOST_IN_A_ROW = 6
_DIGITS = ("2", "- 2")
_PLAIN_NUMBERS = (*_DIGITS, "word")
# A plain number has the least to show for its side, so it is settled when the others are.
_FORMS_BY_CERTAINTY = [(GROUP, TAKEN, SET, "x2", "2x"), _PLAIN_NUMBERS]


class ModifierSide(Enum):
    """Says on which side of a modifier its cards stand."""

    LEFT = auto()
    RIGHT = auto()


@dataclass(eq=False)
class _Attachment:
    """A modifier, with the terms on either side that it could belong to. A side with no term has a gap of LINE."""

    modifier: Modifier
    left: CardTerm | None
    right: CardTerm | None
    left_gap: WordGap
    right_gap: WordGap
    previous: "_Attachment | None" = None
    """The modifier just before it, with no term between them."""
    following: "_Attachment | None" = None
    side: ModifierSide | None = None

    @property
    def form(self) -> str:
        """How the modifier is written, such as "x2". People put all modifiers of one form on the same side."""
        words = self.modifier.words
        if self.modifier.kind != NUMBER:
            return self.modifier.kind
        if self.modifier.has(TIMES):
            return "x2" if words[0].kind == TIMES else "2x"
        if self.modifier.has(SET):
            return SET
        return "word" if not words[0].typed.isdigit() else "- 2" if self.left_gap is WordGap.DASH else "2"

    def settle(self, side: ModifierSide) -> None:
        """Give the modifier to the term on that side."""
        self.side = side
        term = self.left if side is ModifierSide.LEFT else self.right
        assert term
        (term.after if side is ModifierSide.LEFT else term.before).append(self.modifier)


def attach_modifiers(lines: list[list[BenchmarkName]], digits_follow: bool = False) -> list[CardTerm]:
    """Give every modifier to a term, and return the terms.

    Where nothing shows the side of a digit, it goes with the next cards or, if `digits_follow`, the previous ones.
    """
    attachments = [attachment for line in lines for attachment in _attachments(line)]
    for attachment in attachments:
        if side := _by_punctuation(attachment):
            attachment.settle(side)
    # Settling one can settle its neighbour on either side, so go through them in both directions.
    for attachment in [*attachments, *reversed(attachments), *attachments]:
        if not attachment.side and (side := _by_elimination(attachment)):
            attachment.settle(side)
    for forms in _FORMS_BY_CERTAINTY:
        usual_sides = _usual_sides(attachments)
        for attachment in attachments:
            if not attachment.side and attachment.form in forms:
                attachment.settle(_by_elimination(attachment) or _by_usual_side(attachment, usual_sides, digits_follow))
    order = {attachment.modifier: at for at, attachment in enumerate(attachments)}
    terms = [part for line in lines for part in line if isinstance(part, CardTerm)]
    for term in terms:
        term.before.sort(key=order.__getitem__)
        term.after.sort(key=order.__getitem__)
    return terms


def _attachments(line: list[BenchmarkName]) -> list[_Attachment]:
    attachments, at = list[_Attachment](), 0
    for _, same in groupby(line, type):
        parts = list(same)
        row = [part for part in parts if isinstance(part, Modifier)]
        if len(row) > _MOST_IN_A_ROW:
            raise VOCABULARY.unreadable([word for modifier in row for word in modifier.words])
        left, right = (_term_at(line, index) for index in (at - 1, at + len(parts)))
        gaps = [gap_before(part.words[0]) for part in line[at : at + len(row) + 1]]
        for index, modifier in enumerate(row):
            left_gap = max(gaps[: index + 1]) if left else WordGap.LINE
            right_gap = max(gaps[index + 1 :]) if right else WordGap.LINE
            attachments.append(_Attachment(modifier, left, right, left_gap, right_gap))
            if index:
                attachments[-1].previous, attachments[-2].following = attachments[-2], attachments[-1]
        at += len(parts)
    _refuse_strays(attachments, terms=sum(isinstance(part, CardTerm) for part in line))
    return attachments


def _term_at(line: list[BenchmarkName], index: int) -> CardTerm | None:
    part = line[index] if 0 <= index < len(line) else None
    return part if isinstance(part, CardTerm) else None


def _refuse_strays(attachments: list[_Attachment], terms: int) -> None:
    """Refuse a modifier that stands alone between commas, unless each term has one, as in a table's row: "xe đỏ, 2"."""
    alone = [
        attachment for attachment in attachments if min(attachment.left_gap, attachment.right_gap) >= WordGap.COMMA
    ]
    for attachment in alone:
        opens_a_list = not attachment.left and attachment.right and set(fold(attachment.right.words[0].gap)) & set("./")
        if len(alone) != terms or attachment.form not in _DIGITS or opens_a_list:
            text = attachment.modifier.text
            message = f"{quoted(text)} has no cards beside it: put it with its cards, or leave it out"
            raise Unreadable(CardsErrorCode.STRAY_WORD, message, text=text)


def _by_punctuation(attachment: _Attachment) -> ModifierSide | None:
    """Choose the side from the gaps and brackets around the modifier, if they show it."""
    left, right = attachment.left_gap, attachment.right_gap
    if attachment.modifier.in_brackets and left < WordGap.COMMA:
        return ModifierSide.LEFT
    if left != right and (max(left, right) >= WordGap.COMMA or min(left, right) is WordGap.TOUCHING):
        return ModifierSide.LEFT if left < right else ModifierSide.RIGHT
    assert attachment.left
    assert attachment.right
    if attachment.left.is_bracket != attachment.right.is_bracket and attachment.form in _PLAIN_NUMBERS:
        return (
            ModifierSide.RIGHT if attachment.left.is_bracket else ModifierSide.LEFT
        )  # a bracket's cards are counted inside it
    return None


def _by_elimination(attachment: _Attachment) -> ModifierSide | None:
    """Choose the side if the other one is ruled out, because no term has two modifiers of a kind."""
    assert attachment.left
    assert attachment.right
    kind, previous, following = attachment.modifier.kind, attachment.previous, attachment.following
    if following and (following.side is ModifierSide.LEFT or following.modifier.kind == kind):
        return ModifierSide.LEFT
    if previous and (previous.side is ModifierSide.RIGHT or previous.modifier.kind == kind):
        return ModifierSide.RIGHT
    if any(other.kind == kind and not other.has(SET) for other in attachment.right.after):
        return ModifierSide.LEFT
    # In "khạp xe đỏ x3", the x3 may say again what khạp says.
    rivals = [kind] if kind == TAKEN or attachment.form == "x2" else [NUMBER, GROUP]
    return ModifierSide.RIGHT if attachment.left.modifiers(*rivals) else None


def _usual_sides(attachments: list[_Attachment]) -> dict[str, set[ModifierSide]]:
    """Map each form of modifier to the sides on which its cards have been found so far."""
    usual_sides = defaultdict[str, set[ModifierSide]](set)
    for attachment in attachments:
        if attachment.side and not attachment.modifier.in_brackets and not _is_multiplier(attachment):
            usual_sides[attachment.form].add(attachment.side)
    return usual_sides


def _is_multiplier(attachment: _Attachment) -> bool:
    """Return whether this is the number in "2 đôi" or "khạp 3", which doesn't show where the writer puts numbers."""
    beside = [other for other in (attachment.previous, attachment.following) if other and other.side is attachment.side]
    return attachment.modifier.kind == NUMBER and any(other.modifier.kind == GROUP for other in beside)


def _by_usual_side(
    attachment: _Attachment, usual_sides: dict[str, set[ModifierSide]], digits_follow: bool
) -> ModifierSide:
    form, following = attachment.form, attachment.following
    if form == "word" and following and following.modifier.kind == GROUP:  # một đôi
        return ModifierSide.RIGHT
    if attachment.left_gap < attachment.right_gap:  # xe đỏ 2 - pháo xanh
        return ModifierSide.LEFT
    after_dash = attachment.left_gap > attachment.right_gap
    if len(usual_sides[form]) == 1 and (form == "- 2" or not after_dash):
        return next(iter(usual_sides[form]))
    if form not in _PLAIN_NUMBERS:
        return ModifierSide.LEFT if form == "x2" and not after_dash else ModifierSide.RIGHT
    # A dash before a digit may part it from the previous cards, or tie it to them: "xe đỏ - 2".
    rivals = ["- 2"] if after_dash else [*_PLAIN_NUMBERS, "x2", "2x"]
    if attachment.right_gap is WordGap.SPACE and not any(ModifierSide.LEFT in usual_sides[other] for other in rivals):
        return ModifierSide.LEFT if digits_follow and form in _DIGITS else ModifierSide.RIGHT
    text = attachment.modifier.text
    message = f"{quoted(text)} could count the card on either side: put a comma beside it"
    raise Ambiguous(CardsErrorCode.LOOSE_COUNT, message, text=text)
