"""Asks the score sheet's questions about a Phỏm deal played with real cards, and pays it as the referee would."""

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
    payment_form,
    question_form,
    read_entry,
    require_seats,
    seat_phrase,
)
from chieubai.games.phom.legal_moves import MOST_TAKES
from chieubai.games.phom.message_codes import PaymentReason
from chieubai.games.phom.payments import Den, Way, find_den, pay_going_out, pay_places, pay_take, take_price
from chieubai.games.phom.rules import RULEBOOK, Rules


class Take(Struct, frozen=True, omit_defaults=True):
    """One card that a player took from another."""

    taker: int
    payer: int
    chot: bool = False


class SheetEntry(Struct, omit_defaults=True):
    """All that has been entered about one deal. It is stored in people's sheets, so its fields never change."""

    order: Annotated[list[int], Meta(max_length=4)] = []
    """The places entered so far, from the winner down."""
    mom: Annotated[list[int], Meta(max_length=4)] = []
    takes: Annotated[list[Take], Meta(max_length=4 * MOST_TAKES)] = []
    out: int | None = None
    """The seat that was named as going out. Without one, a seat with three takes has gone out."""
    way: Way = "out"
    den: int | None = None
    """The seat that was named as paying for the ù. Without one, it follows from the takes."""
    asking: Literal["", "take", "chot", "mom", "out", "den"] = ""
    """The extra whose question is being answered."""
    taker: int | None = None
    """Who took the card, while the form asks whose it was."""


def sheet(query: Query) -> Json:
    """Answer the `sheet` tool with the next form."""
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, SheetEntry)
    in_takes = [seat for take in entry.takes for seat in (take.taker, take.payer)]
    require_seats([*entry.order, *entry.mom, *in_takes, entry.out, entry.den, entry.taker], rules.players)
    _require_possible(entry)
    # An ù khan comes before any take, and the rules may have been changed while the deal was being entered.
    if entry.way == "khan" and (entry.takes or rules.khan == "off"):
        entry = replace(entry, way="out")
    form = _extra_form(entry, rules) if entry.asking else _main_form(entry, rules)
    form.notes = [SheetPhrase("sheet.doubtful")] * _is_doubtful(entry)
    answer: Json = msgspec.to_builtins(form)
    return answer


def _require_possible(entry: SheetEntry) -> None:
    """Refuse an entry that none of the form's buttons leads to."""
    twice = len(set(entry.order)) < len(entry.order) or len(set(entry.mom)) < len(entry.mom)
    bad_take = any(take.taker == take.payer or _takes_by(entry, take.taker) > MOST_TAKES for take in entry.takes)
    if twice or bad_take or (entry.den is not None and entry.den == entry.out):
        raise Refusal(RefusalCode.BAD_MESSAGE, "no deal of Phỏm could have gone this way")


def _takes_by(entry: SheetEntry, seat: int) -> int:
    return sum(take.taker == seat for take in entry.takes)


def _gone_out(entry: SheetEntry) -> int | None:
    with_three = (take.taker for take in entry.takes if _takes_by(entry, take.taker) == MOST_TAKES)
    return next(with_three, None) if entry.out is None else entry.out


def _is_doubtful(entry: SheetEntry) -> bool:
    """Return whether some takes can't have happened: two seats' from one seat, a móm's, or three of a loser's."""
    pairs, winner = {(take.taker, take.payer) for take in entry.takes}, _gone_out(entry)
    return len({payer for _, payer in pairs}) < len(pairs) or any(
        taker in entry.mom if winner is None else taker != winner and _takes_by(entry, taker) == MOST_TAKES
        for taker, _ in pairs
    )


def _main_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask for the next place, or show the payments if the deal's end is known."""
    seats, facts = range(rules.players), list(_facts(entry))
    extras = [choice(SheetPhrase(f"sheet.{name}"), entry, asking=name) for name in ("take", "chot")]
    if (winner := _gone_out(entry)) is not None:
        den = _den(entry, winner, rules)
        if entry.way == "out":
            ways = ["tron"] * (rules.tron == "double") + ["khan"] * (rules.khan == "on" and not entry.takes and not den)
            extras += [choice(SheetPhrase(f"sheet.{way}"), entry, way=way) for way in ways]
        if rules.players > 2 and not den and entry.way != "khan":
            extras.append(choice(SheetPhrase("sheet.den"), entry, asking="den"))
        payments = [*_pay_takes(entry, rules), *pay_going_out(rules, winner, entry.way, den)]
        return payment_form(entry, payments, rules.players, [] if entry.way == "khan" else extras, facts)
    if len(entry.mom) < rules.players:
        extras.append(choice(SheetPhrase("sheet.mom"), entry, asking="mom"))
    extras.append(choice(SheetPhrase("sheet.out"), entry, asking="out"))
    # Móm all pay alike, so they need no places, unless one of them must win.
    all_mom = len(entry.mom) == rules.players
    ranked = [seat for seat in seats if all_mom or seat not in entry.mom]
    placed = [seat for seat in entry.order if seat in ranked]
    unplaced = [seat for seat in ranked if seat not in placed]
    if len(unplaced) > 1 and not (all_mom and placed):
        question = SheetPhrase("sheet.first_mom" if all_mom else f"sheet.place.{len(placed) + 1}")
        choices = (choice(seat_phrase(seat), entry, order=[*placed, seat]) for seat in unplaced)
        return question_form(entry, question, choices, extras, facts)
    order = list(dict.fromkeys([*placed, *unplaced, *entry.mom]))
    return payment_form(entry, [*_pay_takes(entry, rules), *pay_places(order, entry.mom)], rules.players, extras, facts)


def _extra_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask who a take, a chốt, a móm, an ù or a đền belongs to."""
    done, seats = replace(entry, asking="", taker=None), range(rules.players)
    question = SheetPhrase(f"sheet.{entry.asking}.who")
    if entry.asking == "mom":
        choices = [
            choice(seat_phrase(seat), done, mom=[*entry.mom, seat], order=[it for it in entry.order if it != seat])
            for seat in seats
            if seat not in entry.mom
        ]
    elif entry.asking == "out":
        choices = [choice(seat_phrase(seat), done, out=seat, way="out", den=None) for seat in seats]
    elif entry.asking == "den":
        choices = [choice(seat_phrase(seat), done, den=seat) for seat in seats if seat != _gone_out(entry)]
    elif entry.taker is None:
        choices = [_taker_choice(entry, seat, rules) for seat in seats if _takes_by(entry, seat) < MOST_TAKES]
    else:
        question = SheetPhrase("sheet.take.whose", [entry.taker])
        choices = [
            choice(seat_phrase(seat), _with_take(entry, entry.taker, seat)) for seat in seats if seat != entry.taker
        ]
    return question_form(entry, question, choices, [choice(SheetPhrase("cancel"), done)], [])


def _taker_choice(entry: SheetEntry, taker: int, rules: Rules) -> SheetChoice:
    """Build a taker's button. A sheet doesn't know who sits where, so it asks whose card it was unless it can tell."""
    known = {take.payer for take in entry.takes if take.taker == taker}
    payers = known or set(range(rules.players)) - {taker}
    if len(payers) == 1:
        return choice(seat_phrase(taker), _with_take(entry, taker, payers.pop()))
    return choice(seat_phrase(taker), entry, taker=taker)


def _with_take(entry: SheetEntry, taker: int, payer: int) -> SheetEntry:
    """Add a take to the entry. If that makes an ù, what was said of an earlier one is dropped."""
    added = replace(entry, takes=[*entry.takes, Take(taker, payer, entry.asking == "chot")], asking="", taker=None)
    return added if _gone_out(added) == _gone_out(entry) else replace(added, way="out", den=None)


def _pay_takes(entry: SheetEntry, rules: Rules) -> Iterator[Transfer]:
    """Pay each take. A chốt comes after a player's ordinary takes, in whatever order they were entered."""
    earlier = [0] * rules.players
    for take in sorted(entry.takes, key=lambda take: take.chot):
        yield from pay_take(take.payer, take.taker, take_price(rules, earlier[take.taker], take.chot), take.chot)
        earlier[take.taker] += 1


def _den(entry: SheetEntry, winner: int, rules: Rules) -> Den | None:
    """Return who pays for the whole ù: the seat that was named, or else the one that the takes point to."""
    if entry.den is not None and entry.den != winner:
        return Den(entry.den, PaymentReason.DEN)
    fed = [take.payer for take in entry.takes if take.taker == winner]
    chot_takers = [take.taker for take in entry.takes if take.chot]
    return find_den(rules, winner, fed[-1] if len(fed) == MOST_TAKES else None, chot_takers)


def _facts(entry: SheetEntry) -> Iterator[SheetChoice]:
    """Yield a button for each fact, which removes that fact. After an ù the places count for nothing."""
    if _gone_out(entry) is None:
        if entry.order:
            yield choice(SheetPhrase("sheet.order", entry.order), entry, order=entry.order[:-1])
        for seat in entry.mom:
            yield choice(SheetPhrase("sheet.mom.was", [seat]), entry, mom=[it for it in entry.mom if it != seat])
    elif entry.out is not None:
        yield choice(SheetPhrase("sheet.out.was", [entry.out]), entry, out=None)
    if entry.way != "out":
        yield choice(SheetPhrase(f"sheet.{entry.way}"), entry, way="out")
    if entry.den is not None:
        yield choice(SheetPhrase("sheet.den.was", [entry.den]), entry, den=None)
    for at, take in enumerate(entry.takes):
        words = SheetPhrase("sheet.chot.was" if take.chot else "sheet.take.was", [take.taker, take.payer])
        yield choice(words, entry, takes=[*entry.takes[:at], *entry.takes[at + 1 :]])
