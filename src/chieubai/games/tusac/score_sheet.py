"""Asks the score sheet's questions about a Tứ Sắc deal played with real cards, and pays it as the referee would."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chieubai.core.deal import Json, Query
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
from chieubai.games.tusac.deal import pay_going_out
from chieubai.games.tusac.groups import payment
from chieubai.games.tusac.hand_scorer import MAX_CLAIM, score
from chieubai.games.tusac.rules import RULEBOOK, Rules

_USUAL_TOTALS, _ALL_TOTALS = 24, 48
"""How many are offered at first, and in all."""


class SheetEntry(Struct, omit_defaults=True):
    """All that has been entered about one deal. It is stored in people's sheets, so its fields never change."""

    seat: int | None = None
    """The seat that went out."""
    drawn: bool = False
    lenh: Annotated[int, Meta(ge=1, le=MAX_CLAIM)] | None = None
    doubled: bool = False
    miscounted: bool = False
    """Whether that seat declared an even total, under count=self."""
    higher: bool = False
    """Whether the form is showing its second page of totals."""


def sheet(query: Query) -> Json:
    """Answer the `sheet` tool with the next form. If the query has a `hand`, its score fills in the lệnh."""
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, SheetEntry)
    require_seats([entry.seat], rules.players)
    counted = score(query["hand"], rules) if query.get("hand") else {}
    if counted.get("payment"):
        entry = replace(entry, lenh=counted["lenh"], doubled=counted["doubled"], higher=False)
    form = _next_form(_fit_to_rules(entry, rules), rules)
    if counted and not counted.get("payment"):
        form.notes = [SheetPhrase("sheet.no_win")]
    answer: Json = msgspec.to_builtins(form)
    return answer


def _fit_to_rules(entry: SheetEntry, rules: Rules) -> SheetEntry:
    """Drop what these rules have no place for. They may have been changed while the deal was being entered."""
    return replace(
        entry,
        lenh=entry.lenh if entry.lenh and entry.lenh >= rules.minimum else None,
        doubled=entry.doubled and rules.double != "off",
        miscounted=entry.miscounted and rules.count == "self",
    )


def _next_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask for the next missing fact, or show the payments if none is missing."""
    facts = list(_facts(entry))
    if entry.drawn:
        return payment_form(entry, [], rules.players, [], facts)
    if entry.seat is None:
        seats = (choice(seat_phrase(seat), entry, seat=seat) for seat in range(rules.players))
        return question_form(
            entry, SheetPhrase("sheet.who"), seats, [choice(SheetPhrase("sheet.drawn"), entry, drawn=True)], facts
        )
    counter = replace(choice(SheetPhrase("sheet.counter"), entry), page="counter")
    least = max(1, rules.minimum)
    if entry.lenh is None:
        totals = range(_USUAL_TOTALS, _ALL_TOTALS) if entry.higher else range(_USUAL_TOTALS)
        choices = (choice(number_phrase(least + more), entry, lenh=least + more, higher=False) for more in totals)
        other = choice(SheetPhrase("sheet.lower" if entry.higher else "sheet.higher"), entry, higher=not entry.higher)
        question = SheetPhrase("sheet.true_lenh" if entry.miscounted else "sheet.lenh", [entry.seat])
        return question_form(entry, question, choices, [other, counter], facts)
    if entry.lenh % 2 == 0:
        nearest = (
            choice(number_phrase(total), entry, lenh=total)
            for total in (entry.lenh - 1, entry.lenh + 1)
            if total >= least
        )
        pays = choice(SheetPhrase("sheet.miscounted", [entry.seat]), entry, miscounted=True, lenh=None)
        extras = [counter, *([pays] if rules.count == "self" and not entry.miscounted else [])]
        return question_form(entry, SheetPhrase("sheet.even", count=entry.lenh), nearest, extras, facts)
    doubling = (
        []
        if entry.doubled or rules.double == "off"
        else [choice(SheetPhrase(f"sheet.double.{rules.double}"), entry, doubled=True)]
    )
    payments = pay_going_out(
        rules.players, entry.seat, payment(entry.lenh, entry.doubled, rules), stands=not entry.miscounted
    )
    return payment_form(entry, payments, rules.players, doubling, facts)


def _facts(entry: SheetEntry) -> Iterator[SheetChoice]:
    """Yield a button for each fact entered so far, which removes that fact."""
    if entry.drawn:
        yield choice(SheetPhrase("sheet.drawn"), entry, drawn=False)
        return  # the rest count for nothing, but come back if this is taken out
    if entry.seat is not None:
        yield choice(SheetPhrase("sheet.went_out", [entry.seat]), entry, seat=None)
    if entry.miscounted:
        yield choice(SheetPhrase("sheet.miscounted.was"), entry, miscounted=False)
    if entry.lenh is not None:
        yield choice(SheetPhrase("sheet.total", count=entry.lenh), entry, lenh=None)
    if entry.doubled:
        yield choice(SheetPhrase("sheet.doubled"), entry, doubled=False)
