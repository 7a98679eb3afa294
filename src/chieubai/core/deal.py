"""All that shared code knows about a game. Moves cross this border as text, the way records write them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import Struct, structs

from chieubai.core.events import Event, Transfer, net_coins
from chieubai.core.record import Record
from chieubai.core.refusal import Fault, Unreadable, quoted
from chieubai.core.rulebook import Rulebook
from chieubai.core.text import fold

T = TypeVar("T")
Json = dict[str, Any]
Scene = Mapping[str, object]
"""Each game's is a TypedDict, which its client is checked against. All have `hand` and `legal`."""
Query = Mapping[str, str]

SPECTATOR = -1
"""In place of a seat: a view with no hand, and only the events that everyone sees."""


class Rules(Protocol):
    @property
    def text(self) -> str: ...


class View(Protocol):
    """What one seat may know. Bots, hints and the browser get this and nothing else."""

    @property
    def rules(self) -> Rules: ...

    @property
    def seat(self) -> int: ...

    @property
    def legal(self) -> Sequence[str]:
        """Every move open to this seat; none unless it is due to act."""

    @property
    def default_move(self) -> str:
        """The move to make for a seat that says nothing in time."""

    @property
    def may_count(self) -> bool:
        """Whether the seat may ask for time to add up its hand before it answers a sealed question."""

    def request(self) -> Json:
        """This view in the bot protocol. It has `hand` and `legal` at least."""

    def scene(self) -> Scene:
        """This view for the browser, with all that it would need the rules to work out."""


class Outcome(Struct, frozen=True, array_like=True):
    """One seat's deal, for its history."""

    place: int | None
    """From 1. It is 0 for a seat that didn't win where only the winner is placed, and None if nobody won."""
    cards: int
    prizes: int
    """How many of the game's prize cards were among those it was dealt."""
    coins: int = 0


class Deal(Protocol):
    """A referee for one deal, with no I/O, clock or randomness."""

    @property
    def rules(self) -> Rules: ...

    @property
    def seats(self) -> int: ...

    @property
    def turn(self) -> int:
        """Names the question now before the table, so that an answer to an earlier one can be told apart."""

    @property
    def due(self) -> Sequence[int]:
        """The seats that must now act."""

    @property
    def sealed(self) -> bool:
        """Whether the moves now due stay secret until all are made, as claims on an offered card do."""

    @property
    def over(self) -> bool: ...

    @property
    def winner(self) -> int | None:
        """The first seat out, known perhaps before the deal is over."""

    @property
    def next_opener(self) -> int | None:
        """Who would open the next deal if this one stopped here; None leaves it to the first-deal rule."""

    @property
    def transfers(self) -> Sequence[Transfer]: ...

    @property
    def score(self) -> Json:
        """What the game counts besides coins."""

    def outcome(self, seat: int) -> Outcome:
        """How the deal went for that seat. `outcomes` adds its coins."""

    def moves_by(self, seat: int) -> int: ...

    def in_play(self, seat: int) -> bool:
        """Whether the seat may still have moves to make in this deal."""

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        """Make the move, or raise a Refusal and change nothing.

        Steps that need no move follow at once, unless `pause` leaves them to `advance`.
        """

    def advance(self) -> None:
        """Take the next step of a paused deal: one that isn't over, and in which no seat is due."""

    def view(self, seat: int) -> View: ...

    def events(self, seat: int) -> Sequence[Event]:
        """All that this seat has seen happen. The list only ever grows."""

    def record(self) -> Record: ...


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    rulebook: Rulebook[Any]
    shuffle: Callable[[str, int | None, Random], Deal]
    """A fresh deal, from the rules, the seat that opens (None in a table's first deal) and a source of chance."""
    set_up: Callable[[Record], Deal]
    """The deal as a record's tags describe it, before any move."""
    read_request: Callable[[Json], View]
    read_move: Callable[[str], str]
    """A move as typed, to the one way that `View.legal` spells it."""
    describe: Callable[[Event], str]
    """One of the game's own events, in English."""
    tools: Mapping[str, Callable[[Query], Json]] = field(default_factory=dict)
    """What its pages may ask besides play, such as odds."""
    pages: Sequence[str] = ()
    """Besides its table. Each is a script of that name in its `web/`."""
    lesson: str = ""
    """The record of its guided deal."""
    sealed: bool = False
    """Whether its deals ever ask for sealed moves."""
    pass_move: str = ""
    """The move that does nothing, if it has one."""
    as_listed: Callable[[str], str] = str
    """A move from a record, as `View.legal` lists it. They differ where a move may carry more than the choice."""


def by_game_name(games: Mapping[str, T], name: str) -> T:
    """In any case, and with or without accents, spaces and hyphens."""
    if (key := "".join(filter(str.isalnum, fold(name)))) not in games:
        raise Unreadable(Fault.NO_GAME, f"unknown game {quoted(name)}; choose from: {', '.join(games)}")
    return games[key]


def open_hands(deal: Deal) -> list[str]:
    return [deal.view(seat).request()["hand"] for seat in range(deal.seats)]


def outcomes(deal: Deal) -> list[Outcome]:
    coins = net_coins(deal.transfers, deal.seats)
    return [structs.replace(deal.outcome(seat), coins=coins[seat]) for seat in range(deal.seats)]
