"""Help during a deal: hints with their reasons, and the tutor's check before a move."""

from chieubai.coach import review
from chieubai.kit import Kit
from chieubai.table.effects import Advise
from chieubai.table.messages import Check
from chieubai.table.replies import Checked, Hints

_HINTS_EXPLAINED = 8


def advise(asked: Advise, kit: Kit, effort: float) -> Hints | Checked:
    request, view, coach = asked.request, asked.view, kit.coach
    if not isinstance(request, Check):
        moves = [asked.script.move(kit, view)] if asked.script else kit.hints(view, effort)
        reasons = [coach.why(view, move) if coach else None for move in moves[:_HINTS_EXPLAINED]]
        return Hints(request.deal, request.turn, moves, reasons)
    if request.move not in view.legal or len(view.legal) == 1:
        return Checked(request.deal, request.turn, judged=True)
    if not (coach and effort):  # the tutor needs search
        return Checked(request.deal, request.turn, judged=False)
    found = review.judge(coach, view, request.move, effort)
    return Checked(request.deal, request.turn, judged=True, costly=found if found.grade in review.COSTLY else None)
