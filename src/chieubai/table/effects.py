"""Effects are the table's output: each is one thing for its runner to do, in the order given."""

from collections.abc import Callable
from dataclasses import dataclass

from chieubai.core.deal import View
from chieubai.plugin import GamePlugin
from chieubai.table.messages import AskForHint, CheckMove
from chieubai.table.replies import Reply
from chieubai.table.saved import TableChange


@dataclass
class SendReply:
    """Send a reply to one page."""

    page: int
    reply: Reply


@dataclass
class ClosePage:
    """Close a page's connection."""

    page: int


@dataclass
class RunCpuJob:
    """Run a CPU's job, and then send the table `CpuAnswered`."""

    question: object
    """It identifies the job, and must come back with the result."""
    game: str
    job: Callable[[GamePlugin, float], object]
    """It takes the game's plugin, and the share of full effort that the server can afford."""
    uses_hard: bool


@dataclass
class SendAdvice:
    """Send a page the hint that it asked for, or the tutor's check of its move. The table needs no answer."""

    page: int
    request: AskForHint | CheckMove
    game: str
    view: View
    guided: bool


@dataclass
class SendScoreboard:
    """Send a page the scoreboard of the deals whose numbers are below `before`."""

    page: int
    before: int


@dataclass
class SaveBlock:
    """Save that the player has blocked the other, whom they know by this name. Then send the table `BlockSaved`."""

    player: str
    other: str
    name: str


@dataclass
class SaveChange:
    """Save the change. This effect comes last.

    The table must then be sent `SaveSucceeded` or `OperationFailed` before anything else.
    """

    change: TableChange


@dataclass
class SetTimer:
    """Send the table `TimerFired` at this time, in place of any earlier timer. This effect comes last."""

    at: float
    """Infinity means never."""


PageRequest = SendAdvice | SendScoreboard | SaveBlock
"""The effects that answer one page's request. The runner may do them while the table goes on."""
Effect = SendReply | ClosePage | RunCpuJob | PageRequest | SaveChange | SetTimer
