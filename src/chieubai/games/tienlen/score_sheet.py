"""Asks the score sheet's questions about a Tiến lên deal played with real cards, and pays it as the referee would."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chieubai.climbing.cards import RED, TWOS, each
from chieubai.climbing.move_parser import read_cards
from chieubai.climbing.sets import CardSet
from chieubai.core.deal import Json, Query
from chieubai.core.events import Transfer
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.score_sheet_form import (
    SheetChoice,
    SheetForm,
    SheetPhrase,
    choice,
    number_phrase,
    payment_form,
    question_form,
    read_entry,
    require_seats,
    seat_phrase,
)
from chieubai.games.tienlen.message_codes import PaymentReason
from chieubai.games.tienlen.payments import CardsLeft, pay_for_cut, pay_instant_win, settle
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK, Rules
from chieubai.games.tienlen.sets import cuts, require_set, sets_in

_EXAMPLES = {
    "black_two": "2S",
    "red_two": "2H",
    "black_twos": "2S 2C",
    "mixed_twos": "2S 2H",
    "red_twos": "2D 2H",
    "three_twos_black": "2S 2C 2H",
    "three_twos_red": "2S 2D 2H",
    "four_twos": "2S 2C 2D 2H",
    "three_pairs": "3S 3C 4S 4C 5S 5C",
    "four": "3S 3C 3D 3H",
    "four_pairs": "3S 3C 4S 4C 5S 5C 6S 6C",
}
PRIZES = {prize: require_set(read_cards(cards)) for prize, cards in _EXAMPLES.items()}
"""An example of each kind of set that costs coins, since players remember the kind and not the exact cards."""
_HIGHEST_BOMBS = [require_set(read_cards(cards)) for cards in ("AS AC AD AH", "JS JC QS QC KS KC AS AH")]

Extra = Literal["cut", "stacked", "stuck", "frozen", "on_twos", "blamed", "instant"]
"""The things that may be added to an entry besides the order of going out."""


class CutEntry(Struct):
    """One cut, as entered on the sheet. `prize` is the kind of set that was cut, as a key of PRIZES."""

    payer: int
    cutter: int
    prize: str
    stacked: bool
    """Whether this cut was made on the one before it."""


class StuckTwosOrBomb(Struct):
    """The 2s or the bomb that a seat was stuck with or ended on. `prize` is a key of PRIZES."""

    seat: int
    prize: str


class SheetEntry(Struct, omit_defaults=True):
    """All that has been entered about one deal. It is stored in people's sheets, so its fields never change."""

    order: list[int] = []
    """The seats in the order in which they went out. The last needn't be named."""
    counts: dict[int, Annotated[int, Meta(ge=1, lt=HAND_SIZE)]] = {}
    frozen: list[int] = []
    cuts: list[CutEntry] = []
    stuck: list[StuckTwosOrBomb] = []
    on_twos: list[StuckTwosOrBomb] = []
    blamed: int | None = None
    instant: int | None = None
    adding: Extra | None = None
    named: list[int] = []
    """The seats given so far for what is being added."""
    mending_cut: int | None = None
    """The index of a cut that is being edited in place, because another is stacked on it."""


def sheet(query: Query) -> Json:
    """Answer the `sheet` tool with the next form for the query's entry and rules."""
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, SheetEntry)
    _check_possible(entry, rules)
    entry = _fit_to_rules(entry, rules)
    if entry.mending_cut is not None:
        form = _edit_cut_form(entry, entry.mending_cut, rules)
    else:
        form = _extra_form(entry, rules) if entry.adding else _next_form(entry, rules)
    answer: Json = msgspec.to_builtins(form)
    return answer


def _check_possible(entry: SheetEntry, rules: Rules) -> None:
    """Raise a Refusal if no deal could have ended as the entry says."""
    placed, caught = (
        [*entry.order, *entry.frozen, *(item.seat for item in entry.on_twos)],
        [*entry.stuck, *entry.on_twos],
    )
    cutting = [seat for cut in entry.cuts for seat in (cut.payer, cut.cutter)]
    require_seats(
        [*placed, *entry.counts, *cutting, *(c.seat for c in caught), entry.blamed, entry.instant, *entry.named],
        rules.players,
    )
    known = {item.prize for item in caught} | {cut.prize for cut in entry.cuts} <= PRIZES.keys()
    if not known or len(set(placed)) < len(placed) or not (entry.order or _unplaced(entry, rules)):
        raise Refusal(RefusalCode.BAD_MESSAGE, "no deal could end so")
    if entry.mending_cut is not None and not 0 <= entry.mending_cut < len(entry.cuts) - 1:
        raise Refusal(RefusalCode.BAD_MESSAGE, "there is no such cut to mend")


def _fit_to_rules(entry: SheetEntry, rules: Rules) -> SheetEntry:
    """Drop what these rules have no place for. They may have been changed while the deal was being entered."""
    return replace(
        entry,
        order=entry.order if rules.scoring == "places" else entry.order[:1],
        counts=entry.counts if rules.scoring == "count" else {},
        on_twos=entry.on_twos if rules.last_two == "loses" else [],
        blamed=entry.blamed if rules.must_block == "on" else None,
        instant=entry.instant if rules.instant_wins != "off" else None,
    )


def _unplaced(entry: SheetEntry, rules: Rules) -> list[int]:
    placed = {*entry.order, *entry.frozen, *(item.seat for item in entry.on_twos)}
    return [seat for seat in range(rules.players) if seat not in placed]


def _ranking(entry: SheetEntry, rules: Rules) -> list[int]:
    return [*entry.order, *_unplaced(entry, rules), *(item.seat for item in reversed(entry.on_twos))]


def _next_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask for the next missing fact, or show the payments if none is missing."""
    if entry.instant is not None:
        fact = choice(SheetPhrase("sheet.instant.was", [entry.instant]), SheetEntry())
        return payment_form(entry, pay_instant_win(rules, entry.instant), rules.players, [], [fact])
    unplaced, extras, facts = _unplaced(entry, rules), list(_extras(entry, rules)), list(_facts(entry))
    if len(unplaced) > 1 and (rules.scoring == "places" or not entry.order):
        choices = (choice(seat_phrase(seat), _unplace(entry, seat), order=[*entry.order, seat]) for seat in unplaced)
        return question_form(entry, SheetPhrase(f"sheet.place.{len(entry.order) + 1}"), choices, extras, facts)
    if entry.blamed == _ranking(entry, rules)[0]:  # the order was edited, and a winner can't have failed to block
        return _extra_form(replace(entry, blamed=None, adding="blamed"), rules)
    uncounted = [seat for seat in unplaced if entry.order and seat not in entry.counts]
    if rules.scoring == "count" and uncounted:
        counts = [choice(number_phrase(n), entry, counts=entry.counts | {uncounted[0]: n}) for n in range(1, HAND_SIZE)]
        frozen = choice(SheetPhrase("sheet.all_left", count=HAND_SIZE), entry, frozen=[*entry.frozen, uncounted[0]])
        return question_form(entry, SheetPhrase("sheet.cards_left", uncounted[:1]), [*counts, frozen], extras, facts)
    form = payment_form(entry, payments := list(_payments(entry, rules)), rules.players, extras, facts)
    charged = {paid.payer for paid in payments if paid.reason == PaymentReason.STUCK}
    spared = [SheetPhrase("sheet.spared", [seat]) for seat in sorted({item.seat for item in entry.stuck} - charged)]
    form.notes = spared + [SheetPhrase("sheet.too_many", [seat]) for seat in _seats_with_too_many(entry)]
    return form


def _seats_with_too_many(entry: SheetEntry) -> Iterator[int]:
    """Yield the seats said to be stuck with more cards than they had left, or with 2s that others have too."""
    twos = Counter[bool]()
    for seat in sorted({item.seat for item in entry.stuck}):
        held = [PRIZES[item.prize] for item in entry.stuck if item.seat == seat]
        twos += Counter(bool(RED >> card & 1) for prize in held for card in each(prize.cards & TWOS))
        if sum(prize.size for prize in held) > entry.counts.get(seat, HAND_SIZE) or max(twos.values(), default=0) > 2:
            yield seat


def _payments(entry: SheetEntry, rules: Rules) -> Iterator[Transfer]:
    stack: list[tuple[int, CardSet]] = []
    for cut in entry.cuts:
        stack = [*(stack if cut.stacked else []), (cut.payer, PRIZES[cut.prize])]
        yield from pay_for_cut(rules, stack, cut.cutter)
    twos = {item.seat: PRIZES[item.prize] for item in reversed(entry.on_twos)}

    def left(seat: int) -> CardsLeft:
        if seat in twos:
            return CardsLeft(twos[seat].size, [twos[seat]])
        cards = HAND_SIZE if seat in entry.frozen else entry.counts.get(seat, 0)
        return CardsLeft(cards, [PRIZES[item.prize] for item in entry.stuck if item.seat == seat])

    yield from settle(
        rules, _ranking(entry, rules), entry.frozen, list(twos), list(map(left, range(rules.players))), entry.blamed
    )


def _extras(entry: SheetEntry, rules: Rules) -> Iterator[SheetChoice]:
    several = len(entry.order) + len(_unplaced(entry, rules)) > 1
    possible: dict[Extra, bool] = {
        "cut": True,
        "stacked": bool(entry.cuts),
        "stuck": True,
        "frozen": several,
        "on_twos": several and rules.last_two == "loses",
        "blamed": bool(entry.order) and entry.blamed is None and rules.must_block == "on",
        "instant": entry == SheetEntry() and rules.instant_wins != "off",
    }
    for extra in filter(possible.get, possible):
        yield choice(
            SheetPhrase(f"sheet.{extra}"),
            entry,
            adding=extra,
            named=[entry.cuts[-1].cutter] if extra == "stacked" else [],
        )


def _extra_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask about the extra that is being added: who it was, then for a cut who made it, and then with which cards."""
    extra, named, done = entry.adding, entry.named, replace(entry, adding=None, named=[])
    cut = extra in ("cut", "stacked")
    if len(named) > cut:
        question, choices = SheetPhrase(f"sheet.{extra}.what", named), _prize_choices(entry, done, rules)
    else:
        barred = (
            named
            if cut
            else entry.order[:1] + [c.seat for c in entry.on_twos] + (entry.frozen if extra != "stuck" else [])
        )
        if extra == "blamed":
            barred = _ranking(entry, rules)[:1]
        seats = [seat for seat in range(rules.players) if seat not in barred]
        question = SheetPhrase("sheet.cut.by" if named else f"sheet.{extra}.who", named)
        choices = [choice(seat_phrase(seat), _with_seat(entry, done, seat)) for seat in seats]
    return question_form(entry, question, choices, [choice(SheetPhrase("cancel"), done)], [])


def _with_seat(entry: SheetEntry, done: SheetEntry, seat: int) -> SheetEntry:
    match entry.adding:
        case "frozen":
            return replace(_unplace(done, seat), frozen=[*entry.frozen, seat])
        case "blamed":
            return replace(done, blamed=seat)
        case "instant":
            return SheetEntry(instant=seat)
    return replace(entry, named=[*entry.named, seat])


def _unplace(entry: SheetEntry, seat: int) -> SheetEntry:
    counts = {other: count for other, count in entry.counts.items() if other != seat}
    return replace(entry, order=[other for other in entry.order if other != seat], counts=counts)


def _prize_choices(entry: SheetEntry, done: SheetEntry, rules: Rules) -> list[SheetChoice]:
    found, seat = [], entry.named[0]
    for prize, example in PRIZES.items():
        words = SheetPhrase(f"sheet.prize.{prize}")
        playable = example in sets_in(example.cards, rules.northern)
        if entry.adding == "stuck" and (example.size <= 2 if example.twos else playable):
            found.append(choice(words, done, stuck=[*entry.stuck, StuckTwosOrBomb(seat, prize)]))
        elif entry.adding == "on_twos" and playable and example.twos:
            found.append(choice(words, _unplace(done, seat), on_twos=[*entry.on_twos, StuckTwosOrBomb(seat, prize)]))
        elif len(entry.named) == 2 and _can_be_cut(example, entry.adding == "stacked", rules):
            found.append(
                choice(
                    words, done, cuts=[*entry.cuts, CutEntry(seat, entry.named[1], prize, entry.adding == "stacked")]
                )
            )
    return found


def _can_be_cut(played: CardSet, stacked: bool, rules: Rules) -> bool:
    playable = played in sets_in(played.cards, rules.northern)
    return playable and any(cuts(bomb, played, rules) for bomb in _HIGHEST_BOMBS) and not (played.twos and stacked)


def _edit_cut_form(entry: SheetEntry, at: int, rules: Rules) -> SheetForm:
    """Ask what was wrong with a cut. Removing it and adding it again would part it from the one stacked on it."""
    done, cut = replace(entry, mending_cut=None), entry.cuts[at]

    def becomes(words: SheetPhrase, mended: CutEntry) -> SheetChoice:
        return choice(words, done, cuts=[*entry.cuts[:at], mended, *entry.cuts[at + 1 :]])

    prizes = [
        becomes(SheetPhrase(f"sheet.prize.{prize}"), replace(cut, prize=prize))
        for prize, example in PRIZES.items()
        if _can_be_cut(example, cut.stacked, rules)
    ]
    others = [] if cut.stacked else [seat for seat in range(rules.players) if seat not in (cut.payer, cut.cutter)]
    without = [*entry.cuts[:at], replace(entry.cuts[at + 1], stacked=False), *entry.cuts[at + 2 :]]
    extras = [
        *(becomes(SheetPhrase("sheet.cut.other", [seat]), replace(cut, payer=seat)) for seat in others),
        choice(SheetPhrase("sheet.cut.none"), done, cuts=without),
        choice(SheetPhrase("cancel"), done),
    ]
    return question_form(entry, SheetPhrase("sheet.cut.what", [cut.payer]), prizes, extras, [])


def _facts(entry: SheetEntry) -> Iterator[SheetChoice]:
    """Yield a button for each fact entered so far, which removes or edits that fact."""
    if entry.order:
        yield choice(SheetPhrase("sheet.order", entry.order), entry, order=[])
    for seat, count in entry.counts.items():
        yield choice(SheetPhrase("sheet.had", [seat], count), entry, counts=_unplace(entry, seat).counts)
    for seat in entry.frozen:
        yield choice(
            SheetPhrase("sheet.frozen.was", [seat]), entry, frozen=[other for other in entry.frozen if other != seat]
        )
    for at, cut in enumerate(entry.cuts):
        later = entry.cuts[at + 1 :]
        words = SheetPhrase("sheet.cut.was", [cut.payer, cut.cutter], thing=f"sheet.prize.{cut.prize}")
        if later and later[0].stacked:
            yield choice(words, entry, mending_cut=at)
        else:
            yield choice(words, entry, cuts=entry.cuts[:at] + later)
    for kind, caught in (("stuck", entry.stuck), ("on_twos", entry.on_twos)):
        for at, item in enumerate(caught):
            words = SheetPhrase(f"sheet.{kind}.was", [item.seat], thing=f"sheet.prize.{item.prize}")
            yield choice(words, entry, **{kind: caught[:at] + caught[at + 1 :]})
    if entry.blamed is not None:
        yield choice(SheetPhrase("sheet.blamed.was", [entry.blamed]), entry, blamed=None)
