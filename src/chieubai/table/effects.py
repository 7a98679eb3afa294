"""Effects are the table's output: each is one thing for its runner to do, in the order given."""

from collections.abc import Callable
from dataclasses import dataclass

from chieubai.core.deal import View
from chieubai.kit import Kit
from chieubai.table.messages import Check, Hint
from chieubai.table.replies import Reply
from chieubai.table.saved import Change


@dataclass
class Tell:
    """Send a reply to one page."""

    page: int
    reply: Reply


@dataclass
class Close:
    """Close a page's connection."""

    page: int


@dataclass
class Think:
    """Run a CPU's job, and then send the table `Answer`."""

    question: object
    """It identifies the job, and must come back with the result."""
    game: str
    job: Callable[[Kit, float], object]
    """It takes the game's kit, and the share of full effort that the server can afford."""


@dataclass
class Advise:
    """Send a page the hint that it asked for, or the tutor's check of its move. The table needs no answer."""

    page: int
    request: Hint | Check
    game: str
    view: View
    guided: bool


@dataclass
class ShowScores:
    """Send a page the scoreboard of the deals whose numbers are below `before`."""

    page: int
    before: int


@dataclass
class KeepBlock:
    """Save that the player has blocked the other, whom they know by this name. Then send the table `Blocked`."""

    player: str
    other: str
    name: str


@dataclass
class Save:
    """Save the change. This effect comes last.

    The table must then be sent `Saved` or `Failed` before anything else.
    """

    change: Change


@dataclass
class Wake:
    """Send the table `Tick` at this time, in place of any earlier timer. This effect comes last."""

    at: float
    """Infinity means never."""


Request = Advise | ShowScores | KeepBlock
"""The effects that answer one page's request. The runner may do them while the table goes on."""
Effect = Tell | Close | Think | Request | Save | Wake
