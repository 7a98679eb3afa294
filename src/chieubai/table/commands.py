"""Commands are the table's input: each tells it of one thing that has happened. The caller numbers the pages."""

from dataclasses import dataclass, field

from chieubai.core.refusal import Refusal
from chieubai.table.messages import Message
from chieubai.table.saved import Profile


@dataclass
class Arrive:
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
    profile: Profile = field(default_factory=Profile)


@dataclass
class Leave:
    """A page's connection has closed."""

    page: int
    silent_for: float = 0
    """How many seconds the page had been gone when that was noticed."""


@dataclass
class Receive:
    """A page has sent a message."""

    page: int
    message: Message


@dataclass
class Tick:
    """The time that the last `Wake` named has come."""


@dataclass
class Answer:
    """A CPU has finished the job of a `Think` effect."""

    question: object
    result: object


@dataclass
class Blocked:
    """The block that a `KeepBlock` effect asked for has been saved."""

    player: str
    other: str


@dataclass
class Refresh:
    """Someone's public name, ban or blocks may have changed."""

    profiles: dict[str, Profile]
    """The profiles of the table's people, by player, as the store now has them."""


@dataclass
class Recheck:
    """The store's copy of the table may have been changed from outside. The table finds out by trying to save."""


@dataclass
class Saved:
    """The change of the last `Save` effect is on the disk."""


@dataclass
class Failed:
    """A save, a CPU or the table itself has failed. The table undoes whatever wasn't saved."""

    reason: Refusal


Command = Arrive | Leave | Receive | Tick | Answer | Blocked | Refresh | Recheck | Saved | Failed
