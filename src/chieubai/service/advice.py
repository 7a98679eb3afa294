"""Gives help during a deal: hints with their reasons, and the tutor's check before a move. Neither searches."""

from chieubai.coach.judgement import COSTLY, judge
from chieubai.kit import Kit
from chieubai.table.effects import Advise
from chieubai.table.lesson import script_of
from chieubai.table.messages import Check
from chieubai.table.replies import Checked, Hints


def advise(effect: Advise, kit: Kit, effort: float = 0) -> Hints | Checked:
    """Answers a page's `Hint` or `Check`. It takes `effort` only because every job for a CPU's thread does."""
    request, view, coach = effect.request, effect.view, kit.coach
    if not isinstance(request, Check):
        hints = kit.hints(view)
        if effect.guided:  # the lesson's move, with its reason if that is the coach's choice too
            move = script_of(kit.game).move(kit, view)
            hints = hints[:1] if hints[0][0] == move else [(move, None)]
        return Hints(request.deal, request.turn, [move for move, _ in hints], [reason for _, reason in hints])
    if request.move not in view.legal or len(view.legal) == 1:
        return Checked(request.deal, request.turn, judged=True)
    if not coach:
        return Checked(request.deal, request.turn, judged=False)
    found = judge(coach, view, request.move, praise=False)
    return Checked(request.deal, request.turn, judged=True, costly=found if found.grade in COSTLY else None)
