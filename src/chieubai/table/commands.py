"""What goes into a table. Pages are known by numbers that the caller chooses."""

from dataclasses import dataclass, field

from chieubai.core.refusal import Refusal
from chieubai.table.messages import Message
from chieubai.table.saved import Profile


@dataclass
class Arrive:
    page: int
    player: str
    name: str | None = None
    """At a private table, it is needed the first time."""
    watch: bool = False
    bot: bool = False
    stranger: bool = False
    """Whether they were matched or came from the list, and so go by their public name and have said if they `watch`."""
    again: bool = False
    """Whether the page was at an earlier copy of the table."""
    profile: Profile = field(default_factory=Profile)


@dataclass
class Leave:
    page: int
    silent_for: float = 0
    """How long the page had been gone when that was noticed."""


@dataclass
class Receive:
    page: int
    message: Message


@dataclass
class Tick:
    """The time that `Wake` named has come."""


@dataclass
class Answer:
    """The result of a `Think` effect's job."""

    question: object
    result: object


@dataclass
class Blocked:
    """What a `KeepBlock` effect asked for has been kept."""

    player: str
    other: str


@dataclass
class Refresh:
    """The profiles of the table's people, by player, as the store now has them."""

    profiles: dict[str, Profile]


@dataclass
class Recheck:
    """The store's copy of the table may have been changed from outside. A save will tell."""


@dataclass
class Saved:
    """The change is on the disk."""


@dataclass
class Failed:
    """A save, a CPU or the table itself has failed. What wasn't saved is undone."""

    reason: Refusal


Command = Arrive | Leave | Receive | Tick | Answer | Blocked | Refresh | Recheck | Saved | Failed
