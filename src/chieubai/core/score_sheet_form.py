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


class SheetPhrase(Struct, frozen=True):
    """A phrase for the page to translate: its key, and the values to put into it."""

    key: str
    seats: Sequence[int] = ()
    count: int = 0
    thing: str = ""
    """The key of another phrase, to be put into this one."""


class SheetChoice(Struct):
    """A button on the form: its label, and the entry that pressing it leads to."""

    words: SheetPhrase
    entry: Json
    page: str = ""
    """If set, the button opens this page of the game, which supplies a `hand` for the entry."""


class SheetForm(Struct):
    """What the score sheet shows for an entry: the next question, or the payments once the entry is complete."""

    entry: Json
    question: SheetPhrase | None
    """None once the deal can be paid."""
    choices: list[SheetChoice]
    """The answers to the question."""
    extras: list[SheetChoice]
    """Optional things to add, such as a penalty."""
    facts: list[SheetChoice]
    """What has been entered so far. Choosing one removes it."""
    payments: Sequence[Event] = ()
    coins: Sequence[int] = ()
    notes: Sequence[SheetPhrase] = ()


def read_entry(query: Query, kind: type[E]) -> E:
    """Decode the query's `entry` as the game's own entry type. A missing one is empty."""
    return msgspec.json.decode(query.get("entry") or "{}", type=kind)


def require_seats(seats: Iterable[int | None], players: int) -> None:
    """Raise a Refusal if any of the seats is out of range for this many players."""
    if any(seat is not None and not 0 <= seat < players for seat in seats):
        raise Refusal(RefusalCode.BAD_MESSAGE, f"this sheet has seats 0 to {players - 1}")


def choice(words: SheetPhrase, entry: Struct, **changes: object) -> SheetChoice:
    """Build a button that leads to the entry with these fields changed."""
    return SheetChoice(words, msgspec.to_builtins(msgspec.structs.replace(entry, **changes)))


def seat_phrase(seat: int) -> SheetPhrase:
    """Return the phrase that shows the name of the player in this seat."""
    return SheetPhrase("sheet.name", [seat])


def number_phrase(count: int) -> SheetPhrase:
    """Return the phrase that shows a plain number."""
    return SheetPhrase("sheet.number", count=count)


def question_form(
    entry: Struct,
    question: SheetPhrase,
    choices: Iterable[SheetChoice],
    extras: list[SheetChoice],
    facts: list[SheetChoice],
) -> SheetForm:
    """Build a form that asks the next question about an incomplete entry."""
    return SheetForm(msgspec.to_builtins(entry), question, list(choices), extras, facts)


def payment_form(
    entry: Struct, payments: Sequence[Transfer], players: int, extras: list[SheetChoice], facts: list[SheetChoice]
) -> SheetForm:
    """Build the form for a complete entry, which shows the payments and each player's net coins."""
    return SheetForm(msgspec.to_builtins(entry), None, [], extras, facts, payments, net_coins(payments, players))
