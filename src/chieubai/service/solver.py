"""Answers a game's solver page, which shows the best moves with a hand of real cards."""

from msgspec import Struct

from chieubai.coach.grading import quick_review
from chieubai.coach.reasons import MoveValue
from chieubai.core.deal import Scene, by_game_name
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.requests import SolveRequest, unreadable_as_refusal


class Solution(Struct):
    """The coach's best moves in one position, with the scene that a table would show of it."""

    scene: Scene
    moves: list[MoveValue]
    """Best first."""


class SolverService:
    """Handles the requests of the solver pages."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs

    async def solve(self, player: str, request: SolveRequest) -> Solution:
        """Returns the moves that Hint would give in that position."""
        return await self._jobs.run(player, _solve, request)


def _solve(plugins: GamePlugins, request: SolveRequest) -> Solution:
    plugin = by_game_name(plugins, request.game)
    if "solver" not in plugin.game.pages:
        raise Refusal(RefusalCode.NO_COACH, f"{plugin.game.title} has no solver")
    with unreadable_as_refusal():
        view = plugin.game.read_request(request.position)
    return Solution(view.scene(), quick_review(plugin.require_coach(), view))
