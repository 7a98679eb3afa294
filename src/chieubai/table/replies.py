"""What a page is sent."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from chieubai.coach.facts import Fact
from chieubai.coach.judgement import Judgement
from chieubai.core.deal import Json, Scene
from chieubai.core.events import Event
from chieubai.core.refusal import Refusal
from chieubai.table.match import MatchLength
from chieubai.table.messages import Phrase
from chieubai.table.room import Clock, OfferTime
from chieubai.table.saved import Mode, Settings

PROTOCOL = 1

Away = Literal["dropped", "timed_out", "left", "removed"]


class _Reply(Struct, tag_field="type"):
    pass


class CutShort(Struct):
    """How the deal that New deal stopped has ended, by the seats of the new one."""

    void: bool
    coins: list[int | None]
    """None for a seat whose player wasn't in it."""
    refilled: list[int]


class MatchScore(Struct):
    account: int
    name: str | None
    """None for a CPU, or at a table of one's own."""
    seat: int | None
    """In this deal."""
    coins: int


class MatchState(Struct):
    length: MatchLength
    deal: int
    """Which of the match's deals this is. 0, if the match begins with the next."""
    over: bool
    scores: list[MatchScore]
    """Most coins first."""
    deals: int
    """How many it will have had: its length, unless it was shortened to fewer than had been dealt."""


class State(_Reply, tag="state"):
    protocol: int
    game: str
    mode: Mode
    settings: Settings
    deal: int
    turn: int
    rules: str
    names: list[str | None]
    purses: list[int]
    refilled: list[int]
    sealed: bool
    over: bool
    winner: int | None
    token: str | None
    """The deal, once it is over, as it goes in a link."""
    seat: int
    in_play: bool
    moved: int
    scene: Scene
    match: MatchState | None = None
    first_event: int = 0
    events: Sequence[Event] = ()
    previous: CutShort | None = None
    hands: list[str] | UnsetType = UNSET
    """Everyone's, in practice."""
    request: Json | UnsetType = UNSET
    """For a bot that is to move."""


class Member(Struct):
    id: int
    name: str
    seat: int | None
    next_seat: int | None
    watching: bool
    away: Away | None
    bot: bool


class SharedSettings(Settings, frozen=True, kw_only=True):
    game: str
    clock: Clock
    offer: OfferTime
    hints: bool
    match: MatchLength
    listed: bool


class CompanyState(_Reply, tag="company"):
    protocol: int
    game: str
    started: bool
    host: int
    maker: int
    people: list[Member]
    settings: SharedSettings
    seats: int
    agreed: list[int]
    dealers: list[int]
    """Those who may ask for a deal."""
    settles: bool
    """Whether a new deal now would have this one played out and paid, instead of void."""
    public: bool
    you: int = 0
    blocked: Sequence[int] = ()
    """The people here whom you have blocked."""


class TimeLeft(_Reply, tag="clock"):
    deal: int
    turn: int
    seconds: float
    may_wait: bool


class Said(_Reply, tag="said"):
    person: int
    phrase: Phrase | Literal["play_on"]


class Hints(_Reply, tag="hints"):
    deal: int
    turn: int
    moves: list[str]
    reasons: list[Fact | None]


class Checked(_Reply, tag="checked"):
    deal: int
    turn: int
    judged: bool
    costly: Judgement | None = None


class DealScore(Struct):
    deal: int
    coins: dict[int, int]
    """By account."""
    void: bool


class Rating(Struct, frozen=True):
    points: int
    deals: int
    established: bool


class Scoreboard(_Reply, tag="scores"):
    deals: list[DealScore]
    ratings: dict[int, Rating]
    """By person, at a public table."""


class Invitation(_Reply, tag="invitation"):
    """The one that answers `host` has only the code."""

    code: str
    link: str | UnsetType = UNSET
    qr: str | UnsetType = UNSET
    reachable: bool | UnsetType = UNSET
    local_link: str | UnsetType | None = UNSET
    may_open: bool | UnsetType = UNSET


class Pong(_Reply, tag="pong"):
    pass


class Refused(_Reply, tag="refused"):
    code: str
    message: str
    details: dict[str, str | int]

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(refusal.code, str(refusal), refusal.details)


Reply = State | CompanyState | TimeLeft | Said | Hints | Checked | Scoreboard | Invitation | Pong | Refused
