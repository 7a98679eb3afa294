"""What happens in a deal. Each game adds its own kinds of event."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct


class Event(Struct, tag_field="event"):
    beats: ClassVar[float] = 1
    """How long a player needs to take it in; an ordinary move is 1."""


class Transfer(Event, tag="paid"):
    """Coins only ever move from one seat to another, so a deal sums to zero."""

    payer: int
    payee: int
    amount: int
    reason: str
    cards: str = ""


class Ended(Event, tag="ended"):
    """The deal is over, and what is left in each hand is turned face up."""

    hands: tuple[str, ...]


def net_coins(transfers: Iterable[Transfer], seats: int) -> list[int]:
    coins = [0] * seats
    for transfer in transfers:
        coins[transfer.payer] -= transfer.amount
        coins[transfer.payee] += transfer.amount
    return coins
