"""Commands are the table's input: each tells it of one thing that has happened. The caller numbers the pages."""

from dataclasses import dataclass, field

from chieubai.core.refusal import Refusal
from chieubai.table.messages import Message
from chieubai.table.saved import PublicNameAndBlocks


@dataclass
class PageConnected:
    """A browser page or a bot has connected, and asks to be let in."""

    page: int
    player: str
    name: str | None = None
    """A private table needs a name the first time that a player comes."""
    watch: bool = False
    bot: bool = False
    stranger: bool = False
    """Whether they came by Play now or from the lobby. If so they go by their public name, and `watch` counts."""
    again: bool = False
    """Whether the page was at an earlier copy of this table, and is only being reconnected."""
    profile: PublicNameAndBlocks = field(default_factory=PublicNameAndBlocks)


@dataclass
class PageDisconnected:
    """A page's connection has closed."""

    page: int
    silent_for: float = 0
    """How many seconds the page had been gone when that was noticed."""


@dataclass
class MessageReceived:
    """A page has sent a message."""

    page: int
    message: Message


@dataclass
class TimerFired:
    """The time that the last `SetTimer` named has come."""


@dataclass
class CpuAnswered:
    """A CPU has finished the job of a `RunCpuJob` effect."""

    question: object
    result: object


@dataclass
class BlockSaved:
    """The block that a `SaveBlock` effect asked for has been saved."""

    player: str
    other: str


@dataclass
class ProfilesChanged:
    """Someone's public name, ban or blocks may have changed."""

    profiles: dict[str, PublicNameAndBlocks]
    """The profiles of the table's people, by player, as the store now has them."""


@dataclass
class CheckStoredVersion:
    """The store's copy of the table may have been changed from outside. The table finds out by trying to save."""


@dataclass
class SaveSucceeded:
    """The change of the last `SaveChange` effect is on the disk."""


@dataclass
class OperationFailed:
    """A save, a CPU or the table itself has failed. The table undoes whatever wasn't saved."""

    reason: Refusal


Command = (
    PageConnected
    | PageDisconnected
    | MessageReceived
    | TimerFired
    | CpuAnswered
    | BlockSaved
    | ProfilesChanged
    | CheckStoredVersion
    | SaveSucceeded
    | OperationFailed
)
