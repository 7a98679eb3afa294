"""These are the replies that a page is sent. Their tags and fields are the WebSocket protocol's, and never change."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from chieubai.coach.grading import GradedMove
from chieubai.coach.reasons import MoveReason
from chieubai.core.deal import Json, Scene
from chieubai.core.events import Event
from chieubai.core.refusal import Refusal
from chieubai.table.match import MatchLength
from chieubai.table.messages import Phrase
from chieubai.table.room import Clock, OfferTime
from chieubai.table.saved import Mode, Settings

PROTOCOL = 1

AwayReason = Literal["dropped", "timed_out", "left", "removed"]


class _Reply(Struct, tag_field="type"):
    """Each reply is a JSON object whose `type` is its tag."""


class InterruptedDeal(Struct):
    """This says how the deal that New deal stopped has ended. Its lists go by the seats of the new deal."""

    void: bool
    coins: list[int | None]
    """None for a seat whose player wasn't in it."""
    refilled: list[int]
    moved_for: int | None = None
    """If the deal didn't end, but moved to a table of its one player's own, this is that person."""


class MatchScore(Struct):
    """This is one account's line in a match's standings."""

    account: int
    name: str | None
    """None for a CPU, or at a table of one's own."""
    seat: int | None
    """The account's seat in the current deal, if it has one."""
    coins: int


class MatchState(Struct):
    """This shows how far a match has got, and its standings."""

    length: MatchLength
    deal: int
    """Which of the match's deals this is. 0, if the match begins with the next."""
    over: bool
    scores: list[MatchScore]
    """The scores, with the most coins first. Several may be equal."""
    deals: int
    """How many it will have had: its length, unless it was shortened to fewer than had been dealt."""


class DealState(_Reply, tag="state"):
    """This shows the current deal as one seat, or a spectator, may see it."""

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
    """How many moves this seat has made."""
    scene: Scene
    match: MatchState | None = None
    first_event: int = 0
    """How many of the deal's events the page has had already. `events` are those that follow."""
    events: Sequence[Event] = ()
    previous: InterruptedDeal | None = None
    hands: list[str] | UnsetType = UNSET
    """Every seat's hand. Only a practice table sends it."""
    request: Json | UnsetType = UNSET
    """The view in the bot protocol. It is sent only to a bot that must move."""
    due: bool | UnsetType = UNSET
    """It is true when this page's seat must move, and otherwise left out. A game may list no moves in its scene."""
    ready: list[int] | UnsetType = UNSET
    """The seats that have no sealed move left to make. It is sent only where the game shows who is ready."""
    helps_off: bool | UnsetType = UNSET
    """It is true when the host has turned off helps such as Cards seen, and otherwise left out."""
    faces: list[int] | UnsetType = UNSET
    """The picture that each seat's player has chosen, or 0. It is left out until someone at the table chooses one."""


class Member(Struct):
    """This shows one person who is or was at a shared table."""

    id: int
    name: str
    seat: int | None
    next_seat: int | None
    watching: bool
    away: AwayReason | None
    bot: bool
    face: int
    """The picture that they have chosen, or 0."""


class SharedSettings(Settings, frozen=True, kw_only=True):
    """These are all the settings of a shared table."""

    game: str
    clock: Clock
    offer: OfferTime
    hints: bool
    match: MatchLength
    listed: bool
    helps: bool
    title: str


class RoomState(_Reply, tag="company"):
    """This shows a shared table's people, its settings, and any vote for a new deal."""

    protocol: int
    game: str
    started: bool
    host: int
    maker: int
    """Like `host`, it is 0 at a public table."""
    people: list[Member]
    settings: SharedSettings
    seats: int
    """How many seats the next deal will have."""
    agreed: list[int]
    """The people who have asked for a new deal."""
    dealers: list[int]
    """The people who may ask for a deal."""
    settles: bool
    """Whether a new deal now would have this one played out and paid, instead of void."""
    public: bool
    on_phone: bool
    """Whether the host's phone runs the table, in place of a server."""
    link_renewals: int
    """When this rises, the table has a new invitation."""
    you: int = 0
    blocked: Sequence[int] = ()
    """The people here whom you have blocked."""


class TimeLeft(_Reply, tag="clock"):
    """This says how many seconds are left for the turn or the open offer."""

    deal: int
    turn: int
    seconds: float
    may_wait: bool


class PhraseSaid(_Reply, tag="said"):
    """This passes on a phrase that someone has said. `play_on` means that they declined a new deal."""

    person: int
    phrase: Phrase | Literal["play_on"]


class ChatLine(_Reply, tag="chat"):
    """This passes on a line that someone has typed."""

    person: int
    text: str


class Hints(_Reply, tag="hints"):
    """This answers a request for a hint: the moves, best first, and a reason for each."""

    deal: int
    turn: int
    moves: list[str]
    reasons: list[MoveReason | None]


class MoveChecked(_Reply, tag="checked"):
    """This is the tutor's answer about a move that the player has yet to make."""

    deal: int
    turn: int
    judged: bool
    """It is false if the game has no coach, or has too many moves for the coach to have considered this one."""
    costly: GradedMove | None = None
    """The tutor's judgement, if the move would be costly."""


class DealScore(Struct):
    """This is one deal's line on the scoreboard."""

    deal: int
    coins: dict[int, int]
    """The net coins, by account."""
    void: bool


class Rating(Struct, frozen=True):
    """This is a player's rating at the public tables of one game."""

    points: int
    deals: int
    established: bool


class Scoreboard(_Reply, tag="scores"):
    """This lists the coins won in each of a shared table's past deals."""

    deals: list[DealScore]
    ratings: dict[int, Rating]
    """The ratings by person. Only a public table has any."""


class Invitation(_Reply, tag="invitation"):
    """This says how others can join the table. The one that answers `host` or `play` has only the code."""

    code: str
    link: str | UnsetType = UNSET
    qr: str | UnsetType = UNSET
    local_link: str | UnsetType | None = UNSET
    may_open: bool | UnsetType = UNSET


class Pong(_Reply, tag="pong"):
    """This answers a `Ping`."""


class Refused(_Reply, tag="refused"):
    """This says that a message changed nothing, and why."""

    code: str
    message: str
    details: dict[str, str | int]

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        """Return the reply that tells a page of this refusal."""
        return cls(refusal.code, str(refusal), refusal.details)


Reply = (
    DealState
    | RoomState
    | TimeLeft
    | PhraseSaid
    | ChatLine
    | Hints
    | MoveChecked
    | Scoreboard
    | Invitation
    | Pong
    | Refused
)
