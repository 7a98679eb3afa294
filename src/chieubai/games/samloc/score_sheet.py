"""Asks the score sheet's questions about a Sâm lốc deal played with real cards, and pays it as the referee would."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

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
from chieubai.games.samloc.message_codes import PaymentReason
from chieubai.games.samloc.payments import CardsLeft, collect_from_each, pay_each, pay_for_block, settle
from chieubai.games.samloc.rules import HAND_SIZE, RULEBOOK, Rules

Extra = Literal["sam", "instant", "on_twos", "cut", "two", "four", "den"]
"""The things that may be added to an entry besides the winner and the counts."""

_MOST_DOUBLINGS = 7
"""Four hands hold eight fours at most."""
_MOST_FOURS = 8


class CutEntry(Struct, frozen=True, omit_defaults=True):
    """The last cut of one round."""

    payer: int
    cutter: int
    doublings: Annotated[int, Meta(ge=0, le=_MOST_DOUBLINGS + 1)] = 0
    """One for each earlier cut in the round, and one if it began on a pair of 2s."""


class SheetEntry(Struct, omit_defaults=True):
    """All that has been entered about one deal. It is stored in people's sheets, so its fields never change."""

    winner: int | None = None
    counts: dict[int, Annotated[int, Meta(ge=1, le=HAND_SIZE)]] = {}
    twos: Annotated[list[int], Meta(max_length=4)] = []
    """The seat that was left with each 2."""
    fours: Annotated[list[int], Meta(max_length=_MOST_FOURS)] = []
    cuts: Annotated[list[CutEntry], Meta(max_length=_MOST_FOURS)] = []
    den: int | None = None
    caller: int | None = None
    blocker: int | None = None
    instant: int | None = None
    on_twos: int | None = None
    adding: Extra | None = None
    named: int | None = None
    """The seat given so far for what is being added: the caller, or the one who was cut."""


def sheet(query: Query) -> Json:
    """Answer the `sheet` tool with the next form."""
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, SheetEntry)
    pairs = [(cut.payer, cut.cutter) for cut in entry.cuts] + [(entry.winner, entry.den), (entry.caller, entry.blocker)]
    alone = [*entry.counts, *entry.twos, *entry.fours, entry.instant, entry.on_twos, entry.named]
    require_seats([*alone, *(seat for pair in pairs for seat in pair)], rules.players)
    if any(one is not None and one == other for one, other in pairs):
        raise Refusal(RefusalCode.BAD_MESSAGE, "no deal of Sâm lốc could have gone this way")
    # The rules may have been changed while the deal was being entered.
    entry = replace(
        entry,
        den=entry.den if rules.must_block == "on" else None,
        instant=entry.instant if rules.instant_wins == "on" else None,
        on_twos=entry.on_twos if rules.last_two == "fined" else None,
    )
    answer: Json = msgspec.to_builtins(_extra_form(entry, rules) if entry.adding else _main_form(entry, rules))
    return answer


def _extra(entry: SheetEntry, name: Extra) -> SheetChoice:
    return choice(SheetPhrase(f"sheet.{name}"), entry, adding=name)


def _main_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask for the winner and then for each loser's count, or show the payments once the deal's end is known."""
    seats = range(rules.players)
    if entry.instant is not None:
        fact = choice(SheetPhrase("sheet.instant.was", [entry.instant]), entry, instant=None)
        return payment_form(
            entry, collect_from_each(rules, entry.instant, PaymentReason.INSTANT), len(seats), [], [fact]
        )
    if entry.caller is not None:
        return _sam_form(entry, entry.caller, rules)
    cuts = [Transfer(it.payer, it.cutter, rules.coins.cut << it.doublings, PaymentReason.CUT) for it in entry.cuts]
    extras = list(_extras(entry, rules))
    if entry.on_twos is not None:
        fact = choice(SheetPhrase("sheet.on_twos.was", [entry.on_twos]), entry, on_twos=None)
        payments = [*cuts, *pay_each(rules, entry.on_twos, PaymentReason.ENDED_ON_TWOS)]
        return payment_form(entry, payments, len(seats), extras, [fact, *_cut_facts(entry, rules)])
    facts = [*_facts(entry), *_cut_facts(entry, rules)]
    if entry.winner is None:
        choices = (choice(seat_phrase(seat), _with_winner(entry, seat)) for seat in seats)
        return question_form(entry, SheetPhrase("sheet.place.1"), choices, extras, facts)
    if uncounted := [seat for seat in seats if seat != entry.winner and seat not in entry.counts]:
        labels = [*map(number_phrase, range(1, HAND_SIZE)), SheetPhrase("sheet.all_left", count=HAND_SIZE)]
        choices = (choice(it, entry, counts=entry.counts | {uncounted[0]: n}) for n, it in enumerate(labels, 1))
        return question_form(entry, SheetPhrase("sheet.cards_left", uncounted[:1]), choices, extras, facts)
    left = [CardsLeft(entry.counts.get(seat, 0), entry.twos.count(seat), entry.fours.count(seat)) for seat in seats]
    form = payment_form(entry, [*cuts, *settle(rules, entry.winner, left, entry.den)], len(seats), extras, facts)
    too_many = [seat for seat, it in enumerate(left) if max(it.twos, 4 * it.fours + it.twos % 4) > it.cards]
    form.notes = [SheetPhrase("sheet.too_many", [seat]) for seat in too_many]
    return form


def _sam_form(entry: SheetEntry, caller: int, rules: Rules) -> SheetForm:
    if entry.blocker is None:
        words, payments = SheetPhrase("sheet.made.was", [caller]), collect_from_each(rules, caller, PaymentReason.SAM)
    else:
        words = SheetPhrase("sheet.blocked.was", [caller, entry.blocker])
        payments = pay_for_block(rules, caller, entry.blocker)
    return payment_form(entry, payments, rules.players, [], [choice(words, entry, caller=None, blocker=None)])


def _with_winner(entry: SheetEntry, winner: int) -> SheetEntry:
    """Name the winner, and drop whatever was said of that seat as a loser."""
    return replace(
        entry,
        winner=winner,
        counts={seat: count for seat, count in entry.counts.items() if seat != winner},
        twos=[seat for seat in entry.twos if seat != winner],
        fours=[seat for seat in entry.fours if seat != winner],
        den=None if entry.den == winner else entry.den,
    )


def _extras(entry: SheetEntry, rules: Rules) -> Iterator[SheetChoice]:
    is_empty, has_winner = entry == SheetEntry(), entry.winner is not None and entry.on_twos is None
    possible: dict[Extra, bool] = {
        "sam": is_empty,
        "instant": is_empty and rules.instant_wins == "on",
        "two": has_winner and len(entry.twos) < 4,
        "four": has_winner and len(entry.fours) < _MOST_FOURS,
        "cut": len(entry.cuts) < _MOST_FOURS,
        "den": has_winner and entry.den is None and rules.must_block == "on" and rules.players > 2,
        "on_twos": entry.winner is None and entry.on_twos is None and rules.last_two == "fined",
    }
    yield from (_extra(entry, name) for name in possible if possible[name])
    if entry.cuts and (last := entry.cuts[-1]).doublings <= _MOST_DOUBLINGS:
        doubled = [*entry.cuts[:-1], replace(last, doublings=last.doublings + 1)]
        yield choice(SheetPhrase(f"sheet.double.{rules.pair_of_twos}"), entry, cuts=doubled)


def _extra_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask who the extra belongs to; and then for a sâm who blocked it, or for a cut who made it."""
    extra, named, done = entry.adding, entry.named, replace(entry, adding=None, named=None)

    def with_seat(seat: int) -> SheetEntry:
        if named is not None:
            cuts = [*entry.cuts, CutEntry(named, seat)]
            return replace(done, caller=named, blocker=seat) if extra == "sam" else replace(done, cuts=cuts)
        if extra in ("sam", "cut"):
            return replace(entry, named=seat)
        if extra in ("two", "four"):
            return replace(done, **{f"{extra}s": [*getattr(entry, f"{extra}s"), seat]})
        return replace(done, **{str(extra): seat})

    barred = entry.winner if extra in ("two", "four", "den") else named
    choices = [choice(seat_phrase(seat), with_seat(seat)) for seat in range(rules.players) if seat != barred]
    if extra == "sam" and named is not None:
        choices.insert(0, choice(SheetPhrase("sheet.made"), done, caller=named))
    question = SheetPhrase(f"sheet.{extra}.who") if named is None else SheetPhrase(f"sheet.{extra}.by", [named])
    return question_form(entry, question, choices, [choice(SheetPhrase("cancel"), done)], [])


def _facts(entry: SheetEntry) -> Iterator[SheetChoice]:
    """Yield a button for each fact about the deal's end, which removes that fact."""
    if entry.winner is not None:
        yield choice(SheetPhrase("sheet.order", [entry.winner]), entry, winner=None)
    for seat, count in entry.counts.items():
        others = {other: it for other, it in entry.counts.items() if other != seat}
        yield choice(SheetPhrase("sheet.had", [seat], count), entry, counts=others)
    for name, seats in (("two", entry.twos), ("four", entry.fours)):
        for at, seat in enumerate(seats):
            yield choice(SheetPhrase(f"sheet.{name}.was", [seat]), entry, **{f"{name}s": seats[:at] + seats[at + 1 :]})
    if entry.den is not None:
        yield choice(SheetPhrase("sheet.blamed.was", [entry.den]), entry, den=None)


def _cut_facts(entry: SheetEntry, rules: Rules) -> Iterator[SheetChoice]:
    for at, cut in enumerate(entry.cuts):
        words = SheetPhrase("sheet.cut.was", [cut.payer, cut.cutter], rules.coins.cut << cut.doublings)
        yield choice(words, entry, cuts=entry.cuts[:at] + entry.cuts[at + 1 :])
