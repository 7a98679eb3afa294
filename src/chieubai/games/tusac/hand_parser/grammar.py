"""Parses typed Tứ Sắc cards into items, by this grammar.

    text     = lines of items, with or without commas between them
    item     = modifier* term modifier*
    term     = Rr | piece+ colour | piece colour+ | colour piece+ | colour+ piece | [ text ] | ( text )
    modifier = 2 | x2 | 2 con | 2 bộ | đôi | khạp | quằn | khui | ăn

`tokenizer.py` finds the words, `terms.py` the terms, and `modifiers.py` the term that each modifier belongs to. This
file works out each item's cards and where they lie. Words that fit no reading, or fit two, are refused by name.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from chieubai.core.card_tokenizer import NAME, SUIT, TypedWord
from chieubai.core.refusal import Ambiguous, Unreadable, quoted
from chieubai.core.text import fold
from chieubai.games.tusac.cards import COPIES, FAMILY_OF, Card, gather, piece
from chieubai.games.tusac.groups import SHAPES_WITH
from chieubai.games.tusac.hand_parser.modifiers import attach_modifiers
from chieubai.games.tusac.hand_parser.terms import GROUP, CardTerm, Modifier, read_lines
from chieubai.games.tusac.hand_parser.tokenizer import (
    ALIKE,
    CARD,
    CLASSIFIER,
    CLOSE,
    HELD_GROUP,
    KHUI,
    NUMBER,
    OPEN,
    ROUND,
    SET,
    TAKEN,
    TIMES,
    TRIO,
    VOCABULARY,
    WordGap,
    contradiction,
    gap_before,
    misplaced_plus,
    read_words,
    text_of,
)
from chieubai.games.tusac.message_codes import CardsErrorCode, HandErrorCode


class CardPlace(StrEnum):
    """Says where a typed item's cards lie: in the hand, laid on the mat, or taken to win."""

    HELD = auto()
    TAKEN = auto()
    DEALT = auto()
    """A quằn that was laid at the deal."""
    WINNING = auto()
    """The winning card, if it was taken."""


@dataclass
class HandItem:
    """One part of a typed hand, such as "khạp xe đỏ", with the cards that it means and where they lie."""

    words: list[TypedWord]
    cards: list[Card]
    place: CardPlace = CardPlace.HELD

    @property
    def typed(self) -> str:
        return text_of(self.words)


def read_items(text: str, bare_quan_is_four: bool = False, digits_follow: bool = False) -> list[HandItem]:
    """Parse a hand whose laid groups and winning card may be marked. Raise a Refusal if it is unclear.

    The flags decide where the words alone can't: whether "quan" with no accents means quằn, and whether a digit counts
    the cards before it.
    """
    if fold(text).count("+") > 1:
        raise Unreadable(HandErrorCode.TWO_WINNING, "more than one card is marked +: there is only one winning card")
    return _items(read_words(text, bare_quan_is_four), digits_follow)


def read_unmarked(text: str) -> list[Card]:
    """Read cards where nothing can be marked as taken, as in a record."""
    if "+" in fold(text):
        raise VOCABULARY.unreadable("+")
    words = read_words(text)
    if mark := next((word for word in words if word.kind in (OPEN, CLOSE, TAKEN)), None):
        raise VOCABULARY.unreadable([mark])
    return [card for item in _items(words) for card in item.cards]


def _items(words: Sequence[TypedWord], digits_follow: bool = False) -> list[HandItem]:
    terms = _join_spelt_out(attach_modifiers(read_lines(words), digits_follow))
    items = [_bracketed(term) if term.is_bracket else [_item(term)] for term in terms]
    for term, following in pairwise(terms):
        if _is_under_heading(term, following):
            raise two_readings(term.all_words + following.all_words)
    for at, term in enumerate(terms):
        if term.modifiers(TAKEN) and not term.is_bracket:
            _widen_taken(terms, items, at)
    return [part for term, own in zip(terms, items, strict=True) for item in own for part in _split_winning(term, item)]


def _is_under_heading(term: CardTerm, following: CardTerm) -> bool:
    """Return whether a group's name may be meant for the next term too, as in "đôi: xe đỏ, pháo xanh"."""
    is_heading = term.modifiers(GROUP) and term.before and len(term.cards) == 1 and ":" in term.words[0].gap
    is_bare = len(following.cards) == 1 and not (following.before or following.after or _has_plus(following.words))
    return bool(is_heading) and is_bare and gap_before(following.words[0]) < WordGap.LINE


def _join_spelt_out(terms: list[CardTerm]) -> list[CardTerm]:
    """Make one term of a group that is named and then listed: "khạp Rr Rr Rr", "bộ ba Rr Cr Hr"."""
    joined, at = [], 0
    while at < len(terms):
        term, size = terms[at], _spelt_out_size(terms, at)
        listed = terms[at : at + size]
        cards = [card for listed_term in listed for card in listed_term.cards]
        words = [word for listed_term in listed for word in listed_term.words]
        joined.append(CardTerm(words, cards, term.before, listed[-1].after))
        at += size
    return joined


def _spelt_out_size(terms: list[CardTerm], at: int) -> int:
    """Count the terms, from this one on, that list the cards of the group that it names."""
    term = terms[at]
    name = next((modifier for modifier in term.before if modifier.kind == GROUP or modifier.has(SET)), None)
    if not name or len(term.cards) != 1 or term.after:
        return 1
    size = 3 if name.has(SET) else name.value
    if size == 2 and term.modifiers(NUMBER):  # "một đôi Rr Rr" counts a pair, and then goes on
        return 1
    # Only a pair could be followed by as many of its card again, so only there does a comma end the list.
    widest = WordGap.DASH if size == 2 and ":" not in term.words[0].gap else WordGap.COMMA
    others = list[Card]()
    for other in terms[at + 1 : at + size + 1]:
        if other.before or other.after or len(other.cards) != 1 or _has_plus(other.words):
            break
        if gap_before(other.words[0]) > widest:
            break
        others += other.cards
    cards = term.cards + others[: size - 1]
    if len(cards) < size or not _is_group(cards):
        return 1
    if len(set(cards)) > 1:
        return size if name.has(SET) or name.has(TRIO) else 1
    runs_on = size == 2 and others[1:] and gap_before(terms[at + 2].words[0]) <= gap_before(terms[at + 1].words[0])
    if runs_on and FAMILY_OF[others[1]] == FAMILY_OF[cards[0]]:  # đôi Pr Pr Pg Py
        raise two_readings([word for listed_term in terms[at : at + 3] for word in listed_term.all_words])
    return size


def _item(term: CardTerm) -> HandItem:
    group, number, taken = (_only(term, kind) for kind in (GROUP, NUMBER, TAKEN))
    if taken and group and group.has(HELD_GROUP):
        raise contradiction(taken.text, group.text)
    copies = _group_copies(group, term) if group else 1
    if group and number:
        copies *= _groups_meant(group, number, term)
    elif number:
        copies = _number_copies(number, term)
    elif not group and len(term.cards) == 1 and any(map(_is_plural, term.words)):
        text = text_of(term.words)
        raise Ambiguous(CardsErrorCode.HOW_MANY, f"{quoted(text)} doesn't say how many: add a number", text=text)
    laid = taken or (group and group.has(KHUI))
    return HandItem(term.all_words, term.cards * copies, CardPlace.TAKEN if laid else CardPlace.HELD)


def _only(term: CardTerm, kind: str) -> Modifier | None:
    """Return the term's modifier of this kind, if any. Refuse a term that has two."""
    found = term.modifiers(kind)
    if [(modifier.words[0].kind, modifier.value) for modifier in found] == [(KHUI, COPIES), (HELD_GROUP, 3)]:
        return found[0]  # khui khạp xe đỏ
    if len(found) > 1:
        raise contradiction(found[0].text, found[1].text)
    return found[0] if found else None


def _group_copies(group: Modifier, term: CardTerm) -> int:
    """Return how many copies of a term's cards are meant, when the name of a group stands beside it."""
    cards = term.cards
    if len(cards) == 1:
        return group.value
    if len(cards) == group.value and len(set(cards)) == 1:
        return 1
    if len(cards) == group.value > 2 and (group.has(TRIO) or (group.has(ALIKE) and _is_one_piece(cards))):
        return 1
    if group.value == 2 and _is_run(cards) and not _has_comma(term):
        return 2
    raise _odd_count(group, cards)


def _groups_meant(group: Modifier, number: Modifier, term: CardTerm) -> int:
    """Count the groups meant. The number in "2 đôi" multiplies; that in "khạp 3 xe đỏ" only repeats the size."""
    row = term.before if group in term.before else term.after
    if number in row[: row.index(group)] and not number.has(CLASSIFIER):
        return number.value
    if number.value != group.value:
        raise contradiction(*(modifier.text for modifier in term.modifiers(GROUP, NUMBER)))
    if number not in row and number.value == 2 and not number.has(CLASSIFIER):  # đôi xe đỏ x2: two cards, or four
        raise two_readings(term.all_words)
    return 1


def _number_copies(number: Modifier, term: CardTerm) -> int:
    """Return how many copies of a term's cards are meant, when a number stands beside it."""
    cards = term.cards
    if len(cards) == 1 or number.value == 1 or (number.has(SET) and _is_group(cards)):
        return number.value
    counts_them_all = number.value == len(cards) and not number.has(TIMES) and not number.has(SET)
    if counts_them_all and (_is_one_piece(cards) or number.has(CLASSIFIER)):  # 3 chốt xanh đỏ vàng
        return 1
    if _is_run(cards) and not (counts_them_all or number.has(CLASSIFIER) or _has_comma(term)):
        return number.value
    raise _odd_count(number, cards)


def _bracketed(term: CardTerm) -> list[HandItem]:
    """Parse a taken group in [ ] or a dealt quằn in ( ), and refuse words that contradict the bracket."""
    opening, *inside, closing = term.words
    dealt, brackets = opening.value == ROUND, f"{opening.typed} {closing.typed}"
    inside = [word._replace(gap=word.gap.replace("+", ",").replace("＋", ",")) for word in inside]
    cards = [card for item in _items([word for word in inside if word.kind != TAKEN]) for card in item.cards]
    said = [*inside, *(word for modifier in term.before + term.after for word in modifier.words)]
    for word in said:
        # A khạp may stand in [ ] only with the card that made it a khui.
        says_held = word.kind == HELD_GROUP and not (word.value == 3 and len(cards) == COPIES)
        says_taken = word.kind in (KHUI, TAKEN)
        if says_taken if dealt else says_held:
            raise contradiction(word.typed, brackets)
    if dealt and _has_plus(term.words):
        raise contradiction("+", brackets)
    group, number = _only(term, GROUP), _only(term, NUMBER)
    if group and len(cards) == 1:  # quằn (xe đỏ)
        cards *= group.value
    elif group and (group.value != len(cards) or (len(set(cards)) > 1 and not group.has(TRIO))):
        raise contradiction(group.text, text_of(term.words))
    if number and number.value > 1 and not (_is_run(cards) and (number.value != 3 or number.has(TIMES))):
        raise _odd_count(number, cards)
    item = HandItem(term.all_words, cards, CardPlace.DEALT if dealt else CardPlace.TAKEN)
    return [item] * (number.value if number else 1)


def _widen_taken(terms: list[CardTerm], items: list[list[HandItem]], at: int) -> None:
    """Let "ăn" cover a group that was named card by card, as in "ăn xe đỏ pháo đỏ mã đỏ"."""
    (item,), leads = items[at], terms[at].modifiers(TAKEN)[0] in terms[at].before
    near = list(_in_same_phrase(terms, at, 1 if leads else -1))
    others = [other for index in near for other in items[index]]
    cards = item.cards + [card for other in others for card in other.cards]
    words = [word for index in sorted([at, *near]) for word in terms[index].all_words]
    if others and _is_group(cards):
        if len(item.cards) > 1 and _is_group(item.cards):
            raise two_readings(words)
        for index in near:
            items[index] = []
        items[at] = [HandItem(words, cards, CardPlace.TAKEN)]
    elif _might_be_taken_too(item, others):
        raise two_readings(words)
    elif len(item.cards) > COPIES and _is_run(terms[at].cards):  # ăn 2 bộ xe pháo mã đỏ
        items[at] = [HandItem(item.words, terms[at].cards, CardPlace.TAKEN)] * (len(item.cards) // len(terms[at].cards))


def _might_be_taken_too(taken: HandItem, others: list[HandItem]) -> bool:
    """Return whether "ăn" might also cover the other items, as in "ăn 3 Rr và 3 Cg" or "ăn Kr Ar Er Cg"."""
    if any(len(other.cards) > 2 and len(set(other.cards)) == 1 for other in others):
        return True
    return bool(others) and len(taken.cards) == 1 and FAMILY_OF[others[0].cards[0]] == FAMILY_OF[taken.cards[0]]


def _in_same_phrase(terms: list[CardTerm], at: int, step: int) -> Iterator[int]:
    """Yield the terms on one side that "ăn" might cover: up to a comma or, after "ăn:", to the end of the line."""
    is_heading = step > 0 and any(":" in word.gap for word in terms[at].all_words[1:])
    for index in range(at + step, len(terms) if step > 0 else -1, step):
        term, first = terms[index], terms[max(index, index - step)].all_words[0]
        is_parted = gap_before(first) is WordGap.LINE or (not is_heading and set(fold(first.gap)) & set(",;./|、。"))
        says_its_place = any(word.kind in (OPEN, TAKEN, KHUI, HELD_GROUP) for word in term.all_words)
        if is_parted or says_its_place or _has_plus(term.all_words):
            return
        yield index


def _split_winning(term: CardTerm, item: HandItem) -> list[HandItem]:
    """Take the card that is marked + out of its item. Inside [ ] it stays in its group."""
    marked = next((word for word in term.all_words if _has_plus([word])), None)
    if marked is None or (term.is_bracket and marked in term.words[1:]):
        return [item]
    if term.is_bracket or marked in [word for modifier in term.after for word in modifier.words]:
        raise misplaced_plus()
    if len(item.cards) == 1:
        return [HandItem(item.words, item.cards, CardPlace.WINNING)]
    # In "xe pháo +mã đỏ", the marked word names one card.
    same_kind = [word for word in term.words if word.kind == marked.kind]
    if marked.kind not in (NAME, SUIT, CARD) or len(same_kind) != len(item.cards) or item.place is not CardPlace.HELD:
        message = f"+ marks one card, but {quoted(item.typed)} is {len(item.cards)}: write the winning card by itself"
        raise Ambiguous(HandErrorCode.WHICH_WINNING, message, text=item.typed[:60], count=len(item.cards))
    at = same_kind.index(marked)
    held = HandItem([word for word in item.words if word is not marked], item.cards[:at] + item.cards[at + 1 :])
    return [held, HandItem([marked], [item.cards[at]], CardPlace.WINNING)]


def _has_plus(words: Sequence[TypedWord]) -> bool:
    return any("+" in fold(word.gap) for word in words)


def _has_comma(term: CardTerm) -> bool:
    return any(gap_before(word) is WordGap.COMMA for word in term.words[1:])


def _is_plural(word: TypedWord) -> bool:
    return word.kind == NAME and word.english and word.typed.lower().endswith("s")


def _is_group(cards: list[Card]) -> bool:
    return 0 < len(cards) <= COPIES and gather(cards) in SHAPES_WITH[cards[0]]


def _is_one_piece(cards: list[Card]) -> bool:
    return len(set(map(piece, cards))) == 1


def _is_run(cards: list[Card]) -> bool:
    return _is_group(cards) and not _is_one_piece(cards)


def _odd_count(modifier: Modifier, cards: list[Card]) -> Ambiguous:
    message = f"{quoted(modifier.text)} doesn't fit the {len(cards)} cards beside it: name each of them"
    return Ambiguous(CardsErrorCode.ODD_COUNT, message, text=modifier.text)


def two_readings(words: Sequence[TypedWord]) -> Ambiguous:
    """Build the refusal for words that can be read in two ways."""
    text = text_of(words)[:60]
    message = f"{quoted(text, 60)} can be read in two ways: put commas between the groups, and count each once"
    return Ambiguous(CardsErrorCode.TWO_READINGS, message, text=text)
