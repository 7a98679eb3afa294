"""Grade a seat's choices, each from what it could see at the time."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from chieubai.coach.facts import Coach, Fact
from chieubai.game.deal import Deal, Game, View
from chieubai.game.events import net_coins

Grade = Literal["best", "good", "slip", "mistake", "blunder"]

COSTLY: tuple[Grade, ...] = ("mistake", "blunder")
_SURE = 2.5
"""Standard errors by which a move must be worse, to be called worse."""
_KEY_MOMENTS = 3


class Judgement(Struct, frozen=True):
    played: str
    best: str
    loss: float
    grade: Grade
    reason: Fact | None
    values: dict[str, float]
    """Coins still to come after the moves that were tried, best first."""


class Choice(Struct, frozen=True):
    at: int
    """How many moves came before it."""
    view: Any
    played: str
    coins: int
    """Won so far in the deal."""


class Summary(Struct, frozen=True):
    """The first three add up to the result."""

    dealt: float
    play: float
    luck: float
    result: int
    moments: list[int]
    """The costliest choices, by `at`."""


def choices(game: Game, played: Deal, seat: int) -> Iterator[Choice]:
    """Each time that the seat had more than one legal move."""
    record = played.record()
    deal = game.set_up(record)
    for at, (mover, move) in enumerate(record.moves):
        if mover == seat and len((view := deal.view(seat)).legal) > 1:
            yield Choice(at, view, game.as_listed(move), net_coins(deal.transfers, deal.seats)[seat])
        deal.apply(mover, move)


def liked_moves(coach: Coach, view: View, effort: float) -> list[str]:
    """The first is Hard's pick, which never counts as a loss."""
    return coach.hard.favourites(view, 0.25 * effort)


def judge(coach: Coach, view: View, played: str, effort: float = 1) -> Judgement:
    """Hard picks its move, and then it is measured against the one played on fresh guesses.

    If the same guesses both picked and measured, luck would flatter the pick.
    """
    liked = liked_moves(coach, view, effort)
    moves = list(dict.fromkeys([*liked, played]))
    results = coach.hard.trials(view, moves, 0.4 * effort)
    means = dict(zip(moves, results.mean(axis=1).tolist(), strict=True))
    gaps = results[0] - results[moves.index(played)]
    gap, noise = float(gaps.mean()), float(gaps.std()) / len(gaps) ** 0.5
    if gap <= 0:
        values = {move: min(value, means[played]) for move, value in means.items()}
        return Judgement(played, played, 0.0, "best", coach.why(view, played), _ranked(values, played))
    loss = gap**3 / (gap**2 + noise**2)  # shrunk toward nothing, by as much as it might be noise
    grade = _grade(loss / coach.small_loss) if gap > _SURE * noise else "good"
    values = {move: min(value, means[liked[0]]) for move, value in means.items()} | {played: means[liked[0]] - loss}
    reason = coach.why(view, played) if grade == "good" else coach.reason(view, played, liked[0])
    return Judgement(played, liked[0], round(loss, 2), grade, reason, _ranked(values, liked[0]))


def summarise(deal: Deal, seat: int, judged: Sequence[tuple[Choice, Judgement]]) -> Summary:
    result = net_coins(deal.transfers, deal.seats)[seat]
    dealt = judged[0][0].coins + judged[0][1].values[judged[0][1].best] if judged else result
    play = -sum(judgement.loss for _, judgement in judged)
    slips = sorted((j.loss, choice.at) for choice, j in judged if j.grade not in ("best", "good"))
    dealt, play = round(dealt, 1), round(play, 1)
    return Summary(dealt, play, round(result - dealt - play, 1), result, [at for _, at in slips[::-1][:_KEY_MOMENTS]])


def _grade(small_losses: float) -> Grade:
    return "good" if small_losses < 1 else "slip" if small_losses < 3 else "mistake" if small_losses < 8 else "blunder"


def _ranked(values: dict[str, float], best: str) -> dict[str, float]:
    return {move: round(values[move], 2) for move in sorted(values, key=lambda move: (move != best, -values[move]))}
