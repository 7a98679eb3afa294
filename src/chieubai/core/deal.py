"""This module defines all that shared code knows about a game: its `Game`, its `Deal` and its `View`.

Moves pass between a game and shared code as text, the way that records write them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple, Protocol, SupportsFloat, TypeVar

from msgspec import Struct, structs

from chieubai.core.events import Event, Transfer, net_coins
from chieubai.core.record import Record
from chieubai.core.refusal import Illegal, InputErrorCode, Unreadable, quoted
from chieubai.core.rulebook import Rulebook
from chieubai.core.text import fold

T = TypeVar("T")
Json = dict[str, Any]
Scene = Mapping[str, object]
"""A view as the browser gets it. Each game's is a TypedDict with `hand` and `legal`, which also types its client."""
Query = Mapping[str, str]

SPECTATOR = -1
"""The seat of someone who only watches. Its view has no hand, and its events are those that everyone sees."""


class Rules(Protocol):
    """Rules are one deal's rule set and house rules. Shared code needs only their text."""

    @property
    def text(self) -> str: ...


class View(Protocol):
    """A View is all that one seat may know. Bots, hints and the browser get this and nothing else."""

    @property
    def rules(self) -> Rules: ...

    @property
    def seat(self) -> int: ...

    @property
    def legal(self) -> Sequence[str]:
        """Every move open to this seat, and none unless it is due.

        A game with `unlisted` moves may list only some of them, or a word that stands for many. So ask `Deal.due`
        whether a seat must move, and `Game.allows` whether a move is allowed.
        """

    @property
    def default_move(self) -> str:
        """The move to make for this seat, if it says nothing before an offer closes."""

    @property
    def may_count(self) -> bool:
        """Whether the seat may ask for time to add up its hand, before it answers an offer."""

    def request(self) -> Json:
        """Return this view in the bot protocol. It has `hand` and `legal` at least."""

    def scene(self) -> Scene:
        """Return this view for the browser, with all that the browser would need the rules to work out."""


class SeatOutcome(Struct, frozen=True, array_like=True):
    """A SeatOutcome is how a deal went for one seat, as its player's history shows it."""

    place: int | None
    """The seat's place, from 1. Seats that tie may share one.

    It is 0 for a seat that didn't win where only the winner is placed, and None if nobody was placed.
    """
    cards: int
    """How many cards it was dealt."""
    prizes: int
    """How many of the game's prize cards were among those."""
    coins: int = 0


class Deal(Protocol):
    """A Deal is the referee of one deal. It has no I/O, clock or randomness."""

    @property
    def rules(self) -> Rules: ...

    @property
    def seats(self) -> int: ...

    @property
    def turn(self) -> int:
        """A number that rises with each step that everyone sees, so that a late or repeated move can be told apart.

        It rises with each move of a turn that has several. It stays put while sealed moves come in. No seat moves
        twice at one number.
        """

    @property
    def due(self) -> Sequence[int]:
        """The seats that must now move. There may be several, if the moves are sealed."""

    @property
    def sealed(self) -> bool:
        """Whether the moves now due stay secret until all are made, as claims on an offered card do.

        Unless the game `shows_ready`, who is due is secret too, and the question is called an offer. The last answer
        to an offer must leave the rest to `advance`, or the timing would show who had a claim.
        """

    @property
    def over(self) -> bool: ...

    @property
    def winner(self) -> int | None:
        """The seat that has won, which may be known before the deal is over.

        It is None until then. It stays None if the deal has no single winner, though coins may be paid all the same.
        """

    @property
    def next_opener(self) -> int | None:
        """The seat that would open the next deal if this one stopped here. None leaves it to the first-deal rule."""

    @property
    def transfers(self) -> Sequence[Transfer]: ...

    @property
    def score(self) -> Json:
        """What the game counts besides coins."""

    def outcome(self, seat: int) -> SeatOutcome:
        """Return how the deal went for that seat, without its coins. `outcomes` adds those."""

    def moves_by(self, seat: int) -> int:
        """Return how many moves the seat has made."""

    def in_play(self, seat: int) -> bool:
        """Return whether the seat may still have moves to make in this deal."""

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        """Make the move, or raise a Refusal and change nothing.

        Steps that need no move follow at once, unless `pause` leaves them to `advance`.
        """

    def advance(self) -> None:
        """Take the next step of a paused deal: one that isn't over, and in which no seat is due."""

    def view(self, seat: int) -> View: ...

    def events(self, seat: int) -> Sequence[Event]:
        """Return all that this seat has seen happen. The list only ever grows."""

    def record(self) -> Record: ...


def _never(deal: Deal) -> bool:
    return False


class UnlistedMoves(NamedTuple):
    """What shared code needs in place of `View.legal`, from a game whose moves are too many to list."""

    allows: Callable[[Any, str], bool]
    """Given a view and a move as `read_move` spells it, it says whether the seat may make that move now."""
    at_random: Callable[[str, Random], str]
    """Given the hand of a seat that is due, it returns some move that any rules allow."""


@dataclass(frozen=True, eq=False)
class Game:
    """A Game declares one game to shared code: how to deal and read it, and the traits that a table must allow for."""

    name: str
    title: str
    rulebook: Rulebook[Any]
    shuffle: Callable[[str, int | None, Random], Deal]
    """It deals afresh, given the rules, the seat that opens (None in a table's first deal) and a source of chance."""
    set_up: Callable[[Record], Deal]
    """It makes the deal that a record's tags describe, before any move."""
    read_request: Callable[[Json], View]
    """It turns what `View.request` gave back into a view."""
    read_move: Callable[[str], str]
    """It turns a move as typed into the one spelling that `View.legal` uses."""
    describe: Callable[[Event], str]
    """It puts one of the game's own events into English."""
    tools: Mapping[str, Callable[[Query], Json]] = field(default_factory=dict)
    """The questions that its pages may ask besides play, such as odds, by name."""
    pages: Sequence[str] = ()
    """Its pages besides the table. Each is a script of that name in its `web/`."""
    lesson: str = ""
    """The record of its guided deal."""
    sealed: bool = False
    """Whether its deals ever ask for sealed moves."""
    pass_move: str = ""
    """The move that does nothing, if it has one."""
    as_listed: Callable[[str], str] = str
    """It turns a record's move into the one in `View.legal`. They differ if a move carries more than the choice."""
    mid_turn: Callable[[Any], bool] = _never
    """Given one of its deals, it says whether a seat has begun a turn of several moves and has yet to end it.

    A table gives such a turn one clock, and pauses only briefly between its moves.
    """
    answer_seconds: int = 0
    """The least time that a person gets for a sealed move, however short the table's clock or offers are."""
    shows_ready: bool = False
    """Whether everyone may know who has made their sealed move. If so, play goes on as soon as the last one has."""
    unlisted: UnlistedMoves | None = None
    """It is set by a game that has too many moves for `View.legal` to hold."""
    family: str = ""
    """The folder under `web/` whose phrases it shares with games like it. Its own files add to them."""

    @property
    def lists_moves(self) -> bool:
        """Whether `View.legal` holds every move."""
        return self.unlisted is None

    def allows(self, view: View, move: str) -> bool:
        """Return whether the seat may make this move now. It must be spelled as `read_move` spells it."""
        return self.unlisted.allows(view, move) if self.unlisted else move in view.legal

    def random_move(self, hand: str, legal: Sequence[str], chance: Random) -> str:
        """Return any move for a seat that is due, given its hand and its listed moves."""
        return self.unlisted.at_random(hand, chance) if self.unlisted else chance.choice(legal)

    def forced_move(self, view: View) -> str | None:
        """Return the seat's only move, or None if it has a choice or no move at all."""
        return view.legal[0] if self.lists_moves and len(view.legal) == 1 else None


def by_game_name(games: Mapping[str, T], name: str) -> T:
    """Return the entry for a game's name as typed: in any case, and with or without accents, spaces and hyphens."""
    if (key := "".join(filter(str.isalnum, fold(name)))) not in games:
        raise Unreadable(InputErrorCode.NO_GAME, f"unknown game {quoted(name)}; choose from: {', '.join(games)}")
    return games[key]


def odds_tool(rulebook: Rulebook[T], odds: Callable[[T], Mapping[str, SupportsFloat]]) -> Callable[[Query], Json]:
    """Return the `odds` tool of a game whose odds are one chance for each kind of hand, under a table's rules."""
    return partial(_odds_answer, rulebook, odds)


def _odds_answer(rulebook: Rulebook[T], odds: Callable[[T], Mapping[str, SupportsFloat]], query: Query) -> Json:
    return {way: float(chance) for way, chance in odds(rulebook.read(query.get("rules", ""))).items()}


def require_turn(deal: Deal, seat: int) -> None:
    """Raise Illegal unless this seat is to move, in a deal whose moves are never sealed."""
    if deal.over:
        raise Illegal(InputErrorCode.DEAL_OVER, "the deal is over")
    if seat not in deal.due:
        raise Illegal(InputErrorCode.NOT_YOUR_TURN, f"it is seat {deal.due[0]}'s turn, not seat {seat}'s")


def open_hands(deal: Deal) -> list[str]:
    """Return every seat's hand as text, as if the cards were face up."""
    return [deal.view(seat).request()["hand"] for seat in range(deal.seats)]


def outcomes(deal: Deal) -> list[SeatOutcome]:
    """Return how the deal went for each seat, with its net coins."""
    coins = net_coins(deal.transfers, deal.seats)
    return [structs.replace(deal.outcome(seat), coins=coins[seat]) for seat in range(deal.seats)]
