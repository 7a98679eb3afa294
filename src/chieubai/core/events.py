"""Events are what happens in a deal. These are the ones that all games share, and each game adds its own."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct


class Event(Struct, tag_field="event"):
    """An Event is one thing that a seat sees happen. Pages are sent it as JSON, with its tag as `event`."""

    beats: ClassVar[float] = 1
    """How long a player needs to take the event in, where an ordinary move is 1. It sets the table's pause."""


class Transfer(Event, tag="paid"):
    """One seat pays another. Coins move in no other way, so a deal sums to zero."""

    payer: int
    payee: int
    amount: int
    reason: str
    cards: str = ""


class DealEnded(Event, tag="ended"):
    """The deal is over, and what is left in each hand is turned face up."""

    hands: tuple[str, ...]


def net_coins(transfers: Iterable[Transfer], seats: int) -> list[int]:
    """Return what each seat has gained by these transfers. A loss is negative."""
    coins = [0] * seats
    for transfer in transfers:
        coins[transfer.payer] -= transfer.amount
        coins[transfer.payee] += transfer.amount
    return coins
