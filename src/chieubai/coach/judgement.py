"""Judge one choice, from what the seat could see. Hint, the tutor, reviews and puzzles all ask here."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.facts import Coach, Fact, MoveValue
from chieubai.coach.possible import Possible
from chieubai.core.deal import View

if TYPE_CHECKING:
    from chieubai.engine.forecast import Forecast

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
_LEAST_LOSS = 0.01
"""Enough to keep a move from being graded best."""


class Judgement(Struct, frozen=True):
    played: str
    best: str
    loss: float
    grade: Grade
    reason: Fact | None
    """What is wrong with a slip or worse, or right with the best move."""
    values: dict[str, float]
    """The coins of `moves`."""
    moves: list[MoveValue]
    """Every one that differs, best first."""


def quick_review(coach: Coach, view: View, also: Iterable[str] = ()) -> list[MoveValue]:
    """With no search, and best first. The first is Hard's pick, unless another move is known to pay more."""
    proofs, pick = coach.proofs(view), coach.hard.pick(view, 0)
    sure = [move for move, is_sure in proofs.items() if is_sure]
    pick = sure[0] if sure and pick not in sure else pick
    found = coach.hard.forecasts(view, [pick, *also])
    outlooks = {move: coach.certain(view, move) or _outlook(coach, move, it) for move, it in found.items()}
    best, worth = outlooks[pick].coins, coach.coins_a_log_odd * coach.stakes(view.rules)

    def gap(move: str) -> float:
        """The judge and the policy err in different ways, so both are heard. The policy knows of no sure thing."""
        judged, disliked = best - outlooks[move].coins, worth * (found[pick].log_odds - found[move].log_odds)
        return judged if sure else judged + _POLICYS_SHARE * (disliked - judged)

    # The nets know the gaps between moves better than their level, so a correction to the pick moves them all.
    level = Possible(coach.endings(view, pick)).coins(best)
    return _corrected(coach, view, [replace(it, coins=level - gap(move)) for move, it in outlooks.items()], pick)


def judge(coach: Coach, view: View, played: str, effort: float = 0, praise: bool = True) -> Judgement:
    """Without `praise`, the best move is given no reason, which saves most of the time."""
    moves, least = quick_review(coach, view, [played]), _SURE_AT_A_GLANCE
    if effort:
        searched, sure = _searched(coach, view, moves, played, effort)
        # The guesses may all miss the cards that punish giving up a sure way out, so they can only add to that loss.
        if not _gives_up_sure_way(coach, view, played) or (sure and _loss(searched, played) > _loss(moves, played)):
            moves, least = searched, 1 if sure else inf  # so that a gap which may be noise is never graded a slip
    own, loss = next(it for it in moves if it.move == played), _loss(moves, played)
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
    moves = quick_review(coach, view)
    return [(it.move, reason_for(coach, view, moves, it) if at < _EXPLAINED else None) for at, it in enumerate(moves)]


def possible_values(coach: Coach, view: View, values: Mapping[str, float]) -> dict[str, float]:
    """Estimates of the moves' coins, each brought within what the deal can still pay after it."""
    return {move: Possible(coach.endings(view, move)).coins(value) for move, value in values.items()}


def grade_of(coach: Coach, view: View, loss: float, least: float = _SURE_AT_A_GLANCE) -> Grade:
    slips = round(loss, 2) / (coach.small_loss * coach.stakes(view.rules))
    if slips < least:
        return "good" if slips else "best"
    return "slip" if slips < 3 else "mistake" if slips < 8 else "blunder"


def sound_moves(coach: Coach, view: View, moves: list[MoveValue]) -> list[str]:
    """Those that a review would grade best or good."""
    return [it.move for it in moves if grade_of(coach, view, moves[0].coins - it.coins) in SOUND]


def reason_for(coach: Coach, view: View, moves: list[MoveValue], own: MoveValue) -> Fact | None:
    """A slip's fault, beside the best move; or the best move's merit, beside the best that is clearly worse."""
    if own == moves[0]:
        return _merit(coach, view, moves)
    return None if grade_of(coach, view, moves[0].coins - own.coins) in SOUND else _fault(coach, view, moves, own)


def _fault(coach: Coach, view: View, moves: list[MoveValue], own: MoveValue) -> Fact | None:
    found = coach.difference(view, own, moves[0])
    return found and found.as_fault()


def _merit(coach: Coach, view: View, moves: list[MoveValue]) -> Fact | None:
    worse = (it for it in moves if grade_of(coach, view, moves[0].coins - it.coins, _CLEARLY) not in SOUND)
    found = coach.difference(view, first, moves[0]) if (first := next(worse, None)) else None
    return found and found.as_merit()


def _outlook(coach: Coach, move: str, forecast: "Forecast") -> MoveValue:
    return MoveValue(move, forecast.coins, dict(zip(coach.fates, forecast.chances, strict=True)))


def _loss(moves: list[MoveValue], played: str) -> float:
    return round(moves[0].coins - next(it.coins for it in moves if it.move == played), 2)


def _gives_up_sure_way(coach: Coach, view: View, move: str) -> bool:
    proofs = coach.proofs(view)
    return proofs.get(move) is False and any(proofs.values())


def _corrected(coach: Coach, view: View, estimates: list[MoveValue], pick: str) -> list[MoveValue]:
    """Brings estimates within what the rules and the proofs allow, and ranks them. What is known outranks the pick."""
    possible = {it.move: Possible(coach.endings(view, it.move)) for it in estimates}
    coins = {it.move: round(possible[it.move].coins(it.coins), 2) for it in estimates}
    proofs = coach.proofs(view)
    sure = [move for move in coins if proofs.get(move)]
    best = max(sure, key=coins.__getitem__) if sure and pick not in sure else pick
    safest = max(coins, key=lambda move: (possible[move].least, move in sure, coins[move]))
    if possible[safest].least > coins[best]:
        best = safest
    for move in coins.keys() - sure if best in sure else ():
        coins[move] = possible[move].coins(min(coins[move], coins[best] - _LEAST_LOSS))
    return _ranked(
        [MoveValue(it.move, coins[it.move], possible[it.move].chances(it.chances)) for it in estimates], best
    )


def _searched(
    coach: Coach, view: View, moves: list[MoveValue], played: str, effort: float
) -> tuple[list[MoveValue], bool]:
    """Hard picks its move, and then it is measured against the one played on fresh guesses.

    If the same guesses both picked and measured, luck would flatter the pick. Also says whether the gap is sure.
    """
    pick = coach.hard.pick(view, 0.25 * effort)
    moves = moves if pick in (it.move for it in moves) else quick_review(coach, view, [played, pick])
    tried = list(dict.fromkeys([pick, *(it.move for it in moves[:_TRIED]), played]))
    results = coach.hard.trials(view, tried, 0.4 * effort)
    coins = possible_values(coach, view, dict(zip(tried, results.mean(axis=1).tolist(), strict=True)))
    gaps = results[0] - results[tried.index(played)]
    gap, noise = coins[pick] - coins[played], float(gaps.std()) / len(gaps) ** 0.5
    if gap > 0:
        coins[played] = coins[pick] - gap**3 / (gap**2 + noise**2)  # shrunk, by as much as it might be noise
    shift = coins[moves[0].move] - moves[0].coins  # the rest keep the gaps that they had at a glance
    searched = [replace(it, coins=coins.get(it.move, it.coins + shift)) for it in moves]
    ranked = _corrected(coach, view, searched, pick if gap > 0 else played)
    proved = Possible(coach.endings(view, ranked[0].move)).least > Possible(coach.endings(view, played)).most
    return ranked, proved or gap > _SURE * noise


def _ranked(moves: list[MoveValue], best: str) -> list[MoveValue]:
    most = next(it.coins for it in moves if it.move == best)
    ranked = sorted(moves, key=lambda it: (it.move != best, -it.coins))
    return [replace(it, coins=round(min(it.coins, most), 2)) for it in ranked]
