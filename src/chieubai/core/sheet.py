"""Builds the forms with which players enter a deal of real cards on a score sheet.

A game's `sheet` tool is given the entry so far, and answers with a SheetForm. Each choice in the form holds the entry
that it leads to, so the page knows no rules. Entries are stored in people's sheets: their fields may be added to, but
never changed.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct

from chieubai.core.deal import Json, Query
from chieubai.core.events import Event, Transfer, net_coins
from chieubai.core.refusal import Refusal, RefusalCode

E = TypeVar("E", bound=Struct)


class Phrase(Struct, frozen=True):
    """A phrase for the page to translate: its key, and the values to put into it."""

    key: str
    seats: Sequence[int] = ()
    count: int = 0
    thing: str = ""
    """The key of another phrase, to be put into this one."""


class Choice(Struct):
    """A button on the form: its label, and the entry that pressing it leads to."""

    words: Phrase
    entry: Json
    page: str = ""
    """If set, the button opens this page of the game, which supplies a `hand` for the entry."""


class Form(Struct):
    """What the score sheet shows for an entry: the next question, or the payments once the entry is complete."""

    entry: Json
    question: Phrase | None
    """None once the deal can be paid."""
    choices: list[Choice]
    """The answers to the question."""
    extras: list[Choice]
    """Optional things to add, such as a penalty."""
    facts: list[Choice]
    """What has been entered so far. Choosing one removes it."""
    payments: Sequence[Event] = ()
    coins: Sequence[int] = ()
    notes: Sequence[Phrase] = ()


def read_entry(query: Query, kind: type[E]) -> E:
    """Decode the query's `entry` as the game's own entry type. A missing one is empty."""
    return msgspec.json.decode(query.get("entry") or "{}", type=kind)


def require_seats(seats: Iterable[int | None], players: int) -> None:
    """Raise a Refusal if any of the seats is out of range for this many players."""
    if any(seat is not None and not 0 <= seat < players for seat in seats):
        raise Refusal(RefusalCode.BAD_MESSAGE, f"this sheet has seats 0 to {players - 1}")


def choice(words: Phrase, entry: Struct, **changes: object) -> Choice:
    """Build a button that leads to the entry with these fields changed."""
    return Choice(words, msgspec.to_builtins(msgspec.structs.replace(entry, **changes)))


def seat_phrase(seat: int) -> Phrase:
    """Return the phrase that shows the name of the player in this seat."""
    return Phrase("sheet.name", [seat])


def number_phrase(count: int) -> Phrase:
    """Return the phrase that shows a plain number."""
    return Phrase("sheet.number", count=count)


def question_form(
    entry: Struct, question: Phrase, choices: Iterable[Choice], extras: list[Choice], facts: list[Choice]
) -> Form:
    """Build a form that asks the next question about an incomplete entry."""
    return Form(msgspec.to_builtins(entry), question, list(choices), extras, facts)


def payment_form(
    entry: Struct, payments: Sequence[Transfer], players: int, extras: list[Choice], facts: list[Choice]
) -> Form:
    """Build the form for a complete entry, which shows the payments and each player's net coins."""
    return Form(msgspec.to_builtins(entry), None, [], extras, facts, payments, net_coins(payments, players))
