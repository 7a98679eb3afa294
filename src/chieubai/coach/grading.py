"""This module grades one choice, from what the seat could see. Hints, the tutor, reviews and puzzles all use it."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.game_coach import Coach
from chieubai.coach.reasons import MoveReason, MoveValue
from chieubai.core.deal import View

Grade = Literal["best", "good", "slip", "mistake", "blunder"]

SOUND: tuple[Grade, ...] = ("best", "good")
COSTLY: tuple[Grade, ...] = ("mistake", "blunder")

_POLICY_SHARE = 0.25
_LEAST_QUICK_SLIP = 1.5
"""The small losses that a move must lose to be a slip with no search: an estimate may be that far out."""
_SURE_ERRORS = 2.5
"""The standard errors by which a search must find a move worse, to call it worse."""
CLEARLY_WORSE = 0.5
"""The small losses by which another move must be worse, for the best to be praised beside it."""
_MOVES_SEARCHED, _HINTS_EXPLAINED = 3, 8
_LEAST_LOSS = 0.01
"""A loss that is just enough to keep a move from being graded best."""


class GradedMove(Struct, frozen=True):
    """The grade of one choice, with the values of the moves that the player could have made."""

    played: str
    best: str
    loss: float
    grade: Grade
    reason: MoveReason | None
    """What is wrong with a slip or worse, or right with the best move."""
    values: dict[str, float]
    """The coins of each of `moves`, by its text."""
    moves: list[MoveValue]
    """Every move that differs from the others, best first."""


def quick_review(coach: Coach, view: View, also: Iterable[str] = ()) -> list[MoveValue]:
    """Values the view's moves and those in `also`, with no search, and returns them best first.

    The first is Hard's pick, unless another move is known to pay more.
    """
    proofs, pick = coach.proofs(view), coach.evaluator.best_move(view, 0)
    sure = [move for move, is_sure in proofs.items() if is_sure]
    pick = sure[0] if sure and pick not in sure else pick
    found = coach.evaluator.forecasts(view, [pick, *also])
    values = {move: coach.certain(view, move) or MoveValue(move, it.coins, it.chances) for move, it in found.items()}
    best, worth = values[pick].coins, coach.coins_a_log_odd * coach.stakes(view.rules)

    def gap(move: str) -> float:
        """Returns the move's loss. It blends the value net with the policy's log-odds, because their errors differ."""
        by_value, best_odds, odds = best - values[move].coins, found[pick].log_odds, found[move].log_odds
        if sure or best_odds is None or odds is None:  # a policy knows nothing of proofs
            return by_value
        return by_value + _POLICY_SHARE * (worth * (best_odds - odds) - by_value)

    # An evaluator knows the gaps between moves better than their level, so a correction to the pick moves them all.
    level = coach.bounds(view, pick).coins(best)
    return _within_known_limits(
        coach, view, [replace(it, coins=level - gap(move)) for move, it in values.items()], pick
    )


def grade_move(coach: Coach, view: View, played: str, effort: float = 0, praise: bool = True) -> GradedMove:
    """Grades the move that was played. With an `effort` it searches.

    Without `praise`, the best move is given no reason, which saves most of the time.
    """
    moves, least = quick_review(coach, view, [played]), _LEAST_QUICK_SLIP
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
    return GradedMove(played, moves[0].move, loss, grade, reason, {it.move: it.coins for it in moves}, moves)


def hints(coach: Coach, view: View) -> list[tuple[str, MoveReason | None]]:
    """Returns every move that differs, best first, with reasons for the first few."""
    if len(candidates := coach.evaluator.candidates(view)) == 1:
        return [(candidates[0], None)]
    moves = quick_review(coach, view)
    return [
        (it.move, reason_for(coach, view, moves, it) if at < _HINTS_EXPLAINED else None) for at, it in enumerate(moves)
    ]


def possible_values(coach: Coach, view: View, values: Mapping[str, float]) -> dict[str, float]:
    """Brings each move's estimated coins within what the deal can still pay after it."""
    return {move: coach.bounds(view, move).coins(value) for move, value in values.items()}


def grade_of(coach: Coach, view: View, loss: float, least: float = _LEAST_QUICK_SLIP) -> Grade:
    """Returns the grade for a loss in coins. A slip must lose at least `least` times the coach's `small_loss`."""
    units = round(loss, 2) / (coach.small_loss * coach.stakes(view.rules))
    if units < least:
        return "good" if units else "best"
    return "slip" if units < 3 else "mistake" if units < 8 else "blunder"


def sound_moves(coach: Coach, view: View, moves: list[MoveValue]) -> list[str]:
    """Returns those of the moves that a review would grade best or good."""
    return [it.move for it in moves if grade_of(coach, view, moves[0].coins - it.coins) in SOUND]


def reason_for(coach: Coach, view: View, moves: list[MoveValue], own: MoveValue) -> MoveReason | None:
    """Returns a slip's fault, beside the best move; or the best move's merit, beside one that is clearly worse."""
    if own == moves[0]:
        return _merit(coach, view, moves)
    return None if grade_of(coach, view, moves[0].coins - own.coins) in SOUND else _fault(coach, view, moves, own)


def _fault(coach: Coach, view: View, moves: list[MoveValue], own: MoveValue) -> MoveReason | None:
    found = coach.difference(view, own, moves[0])
    return found and found.as_fault()


def _merit(coach: Coach, view: View, moves: list[MoveValue]) -> MoveReason | None:
    worse = (it for it in moves if grade_of(coach, view, moves[0].coins - it.coins, CLEARLY_WORSE) not in SOUND)
    found = coach.difference(view, first, moves[0]) if (first := next(worse, None)) else None
    return found and found.as_merit()


def _loss(moves: list[MoveValue], played: str) -> float:
    return round(moves[0].coins - next(it.coins for it in moves if it.move == played), 2)


def _gives_up_sure_way(coach: Coach, view: View, move: str) -> bool:
    proofs = coach.proofs(view)
    return proofs.get(move) is False and any(proofs.values())


def _within_known_limits(coach: Coach, view: View, estimates: list[MoveValue], pick: str) -> list[MoveValue]:
    """Brings estimates within what the rules and the proofs allow, and ranks them. A proof outranks Hard's pick."""
    bounds = {it.move: coach.bounds(view, it.move) for it in estimates}
    coins = {it.move: round(bounds[it.move].coins(it.coins), 2) for it in estimates}
    proofs = coach.proofs(view)
    sure = [move for move in coins if proofs.get(move)]
    best = max(sure, key=coins.__getitem__) if sure and pick not in sure else pick
    safest = max(coins, key=lambda move: (bounds[move].least, move in sure, coins[move]))
    if bounds[safest].least > coins[best]:
        best = safest
    for move in coins.keys() - sure if best in sure else ():
        coins[move] = bounds[move].coins(min(coins[move], coins[best] - _LEAST_LOSS))
    return _ranked([MoveValue(it.move, coins[it.move], bounds[it.move].chances(it.chances)) for it in estimates], best)


def _searched(
    coach: Coach, view: View, moves: list[MoveValue], played: str, effort: float
) -> tuple[list[MoveValue], bool]:
    """Revalues the top moves by search, and returns them with whether the played move's loss is sure.

    Hard picks its move, which is then measured against the one played on fresh guesses. If the same guesses both picked
    and measured, luck would flatter the pick.
    """
    pick = coach.evaluator.best_move(view, 0.25 * effort)
    moves = moves if pick in (it.move for it in moves) else quick_review(coach, view, [played, pick])
    tried = list(dict.fromkeys([pick, *(it.move for it in moves[:_MOVES_SEARCHED]), played]))
    results = coach.evaluator.sample_coins(view, tried, 0.4 * effort)
    coins = possible_values(coach, view, dict(zip(tried, results.mean(axis=1).tolist(), strict=True)))
    gaps = results[0] - results[tried.index(played)]
    gap, noise = coins[pick] - coins[played], float(gaps.std()) / len(gaps) ** 0.5
    if gap > 0:
        coins[played] = coins[pick] - gap**3 / (gap**2 + noise**2)  # shrunk, by as much as it might be noise
    shift = coins[moves[0].move] - moves[0].coins  # the rest keep their gaps from the quick review
    searched = [replace(it, coins=coins.get(it.move, it.coins + shift)) for it in moves]
    ranked = _within_known_limits(coach, view, searched, pick if gap > 0 else played)
    proved = coach.bounds(view, ranked[0].move).least > coach.bounds(view, played).most
    return ranked, proved or gap > _SURE_ERRORS * noise


def _ranked(moves: list[MoveValue], best: str) -> list[MoveValue]:
    """Sorts the moves with `best` first, and caps the others' coins at its coins."""
    most = next(it.coins for it in moves if it.move == best)
    ranked = sorted(moves, key=lambda it: (it.move != best, -it.coins))
    return [replace(it, coins=round(min(it.coins, most), 2)) for it in ranked]
