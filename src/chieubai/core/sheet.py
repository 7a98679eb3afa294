"""Entering a deal of real cards on a score sheet.

A game's `sheet` tool is given what has been entered so far, and answers with a Form. Each choice in it holds the entry
that it leads to, so the page knows no rules. Entries are kept in people's sheets: fields may be added, never changed.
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
    key: str
    seats: Sequence[int] = ()
    count: int = 0
    thing: str = ""
    """Another phrase's key."""


class Choice(Struct):
    words: Phrase
    entry: Json
    page: str = ""
    """One of the game's pages, which is to give a `hand` for that entry."""


class Form(Struct):
    entry: Json
    question: Phrase | None
    """None once the deal can be paid."""
    choices: list[Choice]
    extras: list[Choice]
    """What else may have happened."""
    facts: list[Choice]
    """What has been entered. Choosing one takes it out."""
    payments: Sequence[Event] = ()
    coins: Sequence[int] = ()
    notes: Sequence[Phrase] = ()


def read_entry(query: Query, kind: type[E]) -> E:
    return msgspec.json.decode(query.get("entry") or "{}", type=kind)


def require_seats(seats: Iterable[int | None], players: int) -> None:
    if any(seat is not None and not 0 <= seat < players for seat in seats):
        raise Refusal(RefusalCode.BAD_MESSAGE, f"this sheet has seats 0 to {players - 1}")


def choice(words: Phrase, entry: Struct, **changes: object) -> Choice:
    return Choice(words, msgspec.to_builtins(msgspec.structs.replace(entry, **changes)))


def name(seat: int) -> Phrase:
    return Phrase("sheet.name", [seat])


def number(count: int) -> Phrase:
    return Phrase("sheet.number", count=count)


def asking(
    entry: Struct, question: Phrase, choices: Iterable[Choice], extras: list[Choice], facts: list[Choice]
) -> Form:
    return Form(msgspec.to_builtins(entry), question, list(choices), extras, facts)


def paying(
    entry: Struct, payments: Sequence[Transfer], players: int, extras: list[Choice], facts: list[Choice]
) -> Form:
    return Form(msgspec.to_builtins(entry), None, [], extras, facts, payments, net_coins(payments, players))
