"""Gives help during a deal: hints with their reasons, and the tutor's check before a move. Neither searches."""

from chieubai.coach.grading import COSTLY, grade_move
from chieubai.plugin import GamePlugin
from chieubai.table.effects import SendAdvice
from chieubai.table.lesson import lesson_of
from chieubai.table.messages import CheckMove
from chieubai.table.replies import Hints, MoveChecked


def advise(effect: SendAdvice, plugin: GamePlugin, effort: float = 0) -> Hints | MoveChecked:
    """Answers a page's `Hint` or `Check`. It takes `effort` only because every job for a CPU's thread does."""
    request, view, coach = effect.request, effect.view, plugin.coach
    if not isinstance(request, CheckMove):
        hints = plugin.hints(view)
        if effect.guided:  # the lesson's move, with its reason if that is the coach's choice too
            move = lesson_of(plugin.game).move(plugin, view)
            hints = hints[:1] if hints[0][0] == move else [(move, None)]
        return Hints(request.deal, request.turn, [move for move, _ in hints], [reason for _, reason in hints])
    if not plugin.game.allows(view, request.move) or plugin.game.forced_move(view):
        return MoveChecked(request.deal, request.turn, judged=True)
    if not coach:
        return MoveChecked(request.deal, request.turn, judged=False)
    found = grade_move(coach, view, request.move, praise=False)
    return MoveChecked(request.deal, request.turn, judged=True, costly=found if found.grade in COSTLY else None)
