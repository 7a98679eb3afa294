"""Judge one choice, from what the seat could see. Hint, the tutor, reviews and puzzles all ask here."""

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.facts import Coach, Fact, Outlook
from chieubai.game.deal import View

if TYPE_CHECKING:
    from chieubai.engine.foresight import Forecast

Grade = Literal["best", "good", "slip", "mistake", "blunder"]

SOUND: tuple[Grade, ...] = ("best", "good")
COSTLY: tuple[Grade, ...] = ("mistake", "blunder")

_POLICYS_SHARE = 0.25
_SURE_AT_A_GLANCE = 1.5
"""Slips that a move must lose by the nets, to be called worse: they may be that far out."""
_SURE = 2.5
"""Standard errors by which a search must find a move worse, to call it worse."""
_CLEARLY = 0.5
"""Slips by which a move must be worse, for the best to be praised beside it."""
_TRIED, _EXPLAINED = 3, 8


class Judgement(Struct, frozen=True):
    played: str
    best: str
    loss: float
    grade: Grade
    reason: Fact | None
    """What is wrong with a slip or worse, or right with the best move."""
    values: dict[str, float]
    """The coins of `moves`."""
    moves: list[Outlook]
    """Every one that differs, best first."""


def glance(coach: Coach, view: View, also: Iterable[str] = ()) -> list[Outlook]:
    """With no search, and best first. The first is Hard's pick, and no other is given more coins."""
    pick = coach.hard.pick(view, 0)
    found = coach.hard.forecasts(view, [pick, *also])
    outlooks = {move: coach.certain(view, move) or _outlook(coach, view, move, it) for move, it in found.items()}
    best, worth = outlooks[pick].coins, coach.coins_a_log_odd * coach.stakes(view.rules)
    wins = coach.hard.config.sure_wins
    sure = coach.certain(view, pick) or (wins and wins(view))

    def gap(move: str) -> float:
        """The judge and the policy err in different ways, so both are heard. The policy knows of no sure thing."""
        judged, disliked = best - outlooks[move].coins, worth * (found[pick].log_odds - found[move].log_odds)
        return judged if sure else judged + _POLICYS_SHARE * (disliked - judged)

    return _ranked([replace(it, coins=best - gap(move)) for move, it in outlooks.items()], pick)


def judge(coach: Coach, view: View, played: str, effort: float = 0, praise: bool = True) -> Judgement:
    """Without `praise`, the best move is given no reason, which saves most of the time."""
    moves, least = glance(coach, view, [played]), _SURE_AT_A_GLANCE
    if effort:
        moves, sure = _searched(coach, view, moves, played, effort)
        least = 1 if sure else inf  # so that a gap which may be noise is never graded a slip
    own = next(it for it in moves if it.move == played)
    loss = round(moves[0].coins - own.coins, 2)
    moves = moves if loss else _ranked(moves, played)
    if (grade := grade_of(coach, view, loss, least)) in SOUND:
        reason = _merit(coach, view, moves) if praise and not loss else None
    else:
        reason = _fault(coach, view, moves, own)
    return Judgement(played, moves[0].move, loss, grade, reason, {it.move: it.coins for it in moves}, moves)


def hints(coach: Coach, view: View) -> list[tuple[str, Fact | None]]:
    """Every move that differs, best first, with reasons for the first few."""
    if len(view.legal) == 1:
        return [(view.legal[0], None)]
    moves = glance(coach, view)
    return [(it.move, reason_for(coach, view, moves, it) if at < _EXPLAINED else None) for at, it in enumerate(moves)]


def grade_of(coach: Coach, view: View, loss: float, least: float = _SURE_AT_A_GLANCE) -> Grade:
    slips = round(loss, 2) / (coach.small_loss * coach.stakes(view.rules))
    if slips < least:
        return "good" if slips else "best"
    return "slip" if slips < 3 else "mistake" if slips < 8 else "blunder"


def sound_moves(coach: Coach, view: View, moves: list[Outlook]) -> list[str]:
    """Those that a review would grade best or good."""
    return [it.move for it in moves if grade_of(coach, view, moves[0].coins - it.coins) in SOUND]


def reason_for(coach: Coach, view: View, moves: list[Outlook], own: Outlook) -> Fact | None:
    """A slip's fault, beside the best move; or the best move's merit, beside the best that is clearly worse."""
    if own == moves[0]:
        return _merit(coach, view, moves)
    return None if grade_of(coach, view, moves[0].coins - own.coins) in SOUND else _fault(coach, view, moves, own)


def _fault(coach: Coach, view: View, moves: list[Outlook], own: Outlook) -> Fact | None:
    found = coach.difference(view, own, moves[0])
    return found and found.as_fault()


def _merit(coach: Coach, view: View, moves: list[Outlook]) -> Fact | None:
    worse = (it for it in moves if grade_of(coach, view, moves[0].coins - it.coins, _CLEARLY) not in SOUND)
    found = coach.difference(view, first, moves[0]) if (first := next(worse, None)) else None
    return found and found.as_merit()


def _outlook(coach: Coach, view: View, move: str, forecast: "Forecast") -> Outlook:
    chances = {fate: round(chance, 3) for fate, chance in zip(coach.fates, forecast.chances, strict=True)}
    return Outlook(move, forecast.coins, chances | coach.settled(view, move))


def _searched(coach: Coach, view: View, moves: list[Outlook], played: str, effort: float) -> tuple[list[Outlook], bool]:
    """Hard picks its move, and then it is measured against the one played on fresh guesses.

    If the same guesses both picked and measured, luck would flatter the pick. Also says whether the gap is sure.
    """
    pick = coach.hard.pick(view, 0.25 * effort)
    moves = moves if pick in (it.move for it in moves) else glance(coach, view, [played, pick])
    tried = list(dict.fromkeys([pick, *(it.move for it in moves[:_TRIED]), played]))
    results = coach.hard.trials(view, tried, 0.4 * effort)
    coins = dict(zip(tried, results.mean(axis=1).tolist(), strict=True))
    gaps = results[0] - results[tried.index(played)]
    gap, noise = float(gaps.mean()), float(gaps.std()) / len(gaps) ** 0.5
    if gap > 0:
        coins[played] = coins[pick] - gap**3 / (gap**2 + noise**2)  # shrunk, by as much as it might be noise
    shift = coins[moves[0].move] - moves[0].coins  # the rest keep the gaps that they had at a glance
    searched = [replace(it, coins=coins.get(it.move, it.coins + shift)) for it in moves]
    return _ranked(searched, pick if gap > 0 else played), gap > _SURE * noise


def _ranked(moves: list[Outlook], best: str) -> list[Outlook]:
    most = next(it.coins for it in moves if it.move == best)
    ranked = sorted(moves, key=lambda it: (it.move != best, -it.coins))
    return [replace(it, coins=round(min(it.coins, most), 2)) for it in ranked]
