"""The score sheet's questions about a deal of real cards. It is paid as the referee pays any deal."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chieubai.core.deal import Json, Query
from chieubai.core.sheet import Choice, Form, Phrase, asking, choice, name, number, paying, read_entry, require_seats
from chieubai.games.tusac.counter import MAX_CLAIM, score
from chieubai.games.tusac.deal import pay_going_out
from chieubai.games.tusac.groups import payment
from chieubai.games.tusac.rules import RULEBOOK, Rules

_USUAL_TOTALS, _ALL_TOTALS = 24, 48
"""How many are offered at first, and in all."""


class Entry(Struct, omit_defaults=True):
    seat: int | None = None
    """Who went out."""
    drawn: bool = False
    lenh: Annotated[int, Meta(ge=1, le=MAX_CLAIM)] | None = None
    doubled: bool = False
    miscounted: bool = False
    """They declared an even total, under count=self."""
    higher: bool = False


def sheet(query: Query) -> Json:
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, Entry)
    require_seats([entry.seat], rules.players)
    counted = score(query["hand"], rules) if query.get("hand") else {}
    if counted.get("payment"):
        entry = replace(entry, lenh=counted["lenh"], doubled=counted["doubled"], higher=False)
    form = _form(_allowed(entry, rules), rules)
    if counted and not counted.get("payment"):
        form.notes = [Phrase("sheet.no_win")]
    answer: Json = msgspec.to_builtins(form)
    return answer


def _allowed(it: Entry, rules: Rules) -> Entry:
    """Leaves out what these rules have no place for. They may have been changed while the deal was being entered."""
    return replace(
        it,
        lenh=it.lenh if it.lenh and it.lenh >= rules.minimum else None,
        doubled=it.doubled and rules.double != "off",
        miscounted=it.miscounted and rules.count == "self",
    )


def _form(it: Entry, rules: Rules) -> Form:
    facts = list(_facts(it))
    if it.drawn:
        return paying(it, [], rules.players, [], facts)
    if it.seat is None:
        seats = (choice(name(seat), it, seat=seat) for seat in range(rules.players))
        return asking(it, Phrase("sheet.who"), seats, [choice(Phrase("sheet.drawn"), it, drawn=True)], facts)
    counter = replace(choice(Phrase("sheet.counter"), it), page="counter")
    least = max(1, rules.minimum)
    if it.lenh is None:
        totals = range(_USUAL_TOTALS, _ALL_TOTALS) if it.higher else range(_USUAL_TOTALS)
        choices = (choice(number(least + more), it, lenh=least + more, higher=False) for more in totals)
        other = choice(Phrase("sheet.lower" if it.higher else "sheet.higher"), it, higher=not it.higher)
        question = Phrase("sheet.true_lenh" if it.miscounted else "sheet.lenh", [it.seat])
        return asking(it, question, choices, [other, counter], facts)
    if it.lenh % 2 == 0:
        nearest = (choice(number(total), it, lenh=total) for total in (it.lenh - 1, it.lenh + 1) if total >= least)
        pays = choice(Phrase("sheet.miscounted", [it.seat]), it, miscounted=True, lenh=None)
        extras = [counter, *([pays] if rules.count == "self" and not it.miscounted else [])]
        return asking(it, Phrase("sheet.even", count=it.lenh), nearest, extras, facts)
    doubling = (
        []
        if it.doubled or rules.double == "off"
        else [choice(Phrase(f"sheet.double.{rules.double}"), it, doubled=True)]
    )
    payments = pay_going_out(rules.players, it.seat, payment(it.lenh, it.doubled, rules), stands=not it.miscounted)
    return paying(it, payments, rules.players, doubling, facts)


def _facts(it: Entry) -> Iterator[Choice]:
    if it.drawn:
        yield choice(Phrase("sheet.drawn"), it, drawn=False)
        return  # the rest count for nothing, but come back if this is taken out
    if it.seat is not None:
        yield choice(Phrase("sheet.went_out", [it.seat]), it, seat=None)
    if it.miscounted:
        yield choice(Phrase("sheet.miscounted.was"), it, miscounted=False)
    if it.lenh is not None:
        yield choice(Phrase("sheet.total", count=it.lenh), it, lenh=None)
    if it.doubled:
        yield choice(Phrase("sheet.doubled"), it, doubled=False)
