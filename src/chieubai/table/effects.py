"""What comes out of a table, for its runner to do in order."""

from collections.abc import Callable
from dataclasses import dataclass

from chieubai.core.deal import View
from chieubai.kit import Kit
from chieubai.table.messages import Check, Hint
from chieubai.table.replies import Reply
from chieubai.table.saved import Change


@dataclass
class Tell:
    page: int
    reply: Reply


@dataclass
class Close:
    page: int


@dataclass
class Think:
    """Run the job, with the game's kit and the share of full effort that can be afforded. Then send `Answer`."""

    question: object
    game: str
    job: Callable[[Kit, float], object]


@dataclass
class Advise:
    """Answer a page's request for a hint or a check. The table needs no answer."""

    page: int
    request: Hint | Check
    game: str
    view: View
    guided: bool


@dataclass
class ShowScores:
    """Send the page the scoreboard of the deals before this one."""

    page: int
    before: int


@dataclass
class KeepBlock:
    """Keep it that the player has blocked the other, whom they know by this name. Then send `Blocked`."""

    player: str
    other: str
    name: str


@dataclass
class Save:
    """It comes last. The table must be sent `Saved` or `Failed` before anything else."""

    change: Change


@dataclass
class Wake:
    """It comes last, and replaces any earlier one. Infinity means never."""

    at: float


Request = Advise | ShowScores | KeepBlock
"""What a page has asked for that needn't hold the table up."""
Effect = Tell | Close | Think | Request | Save | Wake
