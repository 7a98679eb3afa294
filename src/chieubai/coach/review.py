"""This module reviews one seat's deal: it finds the seat's choices, grades them, and sums the grades up."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct

from chieubai.coach.game_coach import Coach
from chieubai.coach.grading import COSTLY, SOUND, GradedMove, grade_move
from chieubai.core.deal import Deal, Game, View
from chieubai.core.events import net_coins

_KEY_MOMENTS = 3


class PlayedChoice(Struct, frozen=True):
    """One moment at which the seat had more than one move, and the move that it made."""

    at: int
    """How many moves came before it."""
    own_moves: int
    """How many of those were the seat's."""
    view: Any
    played: str
    coins: int
    """The coins that the seat had won so far in the deal."""


Judged = Sequence[tuple[PlayedChoice, GradedMove]]


class ReviewSummary(Struct, frozen=True):
    """A deal's result for one seat, split into the cards that were dealt, the seat's play, and later luck."""

    dealt: float
    play: float
    luck: float
    result: int
    moments: list[int]
    """The costliest choices, by `at`."""
    choices: int
    sound: int
    """How many of the choices were best or good."""


class Mistake(Struct, frozen=True):
    """A choice that was graded a slip or worse."""

    at: int
    code: str
    """The code of the fact that explains it, or "" if none does."""
    loss: float = 0
    costly: bool = True
    """Whether it was worse than a slip."""


class ReviewTotals(Struct, frozen=True):
    """The part of a review that is stored, for skill and habits."""

    loss: float
    mistakes: list[Mistake]
    unaided: float
    """The share of the choices that were made without help."""
    unaided_loss: float
    """The coins that those choices lost, at the usual stakes."""


def is_choice(game: Game, view: View) -> bool:
    """Returns whether the seat, which is due to move, has more than one move."""
    return not game.lists_moves or len(view.legal) > 1


def choices(game: Game, played: Deal, seat: int) -> Iterator[PlayedChoice]:
    """Yields each choice that the seat made in the deal."""
    record = played.record()
    deal = game.set_up(record)
    for at, (mover, move) in enumerate(record.moves):
        if mover == seat and is_choice(game, view := deal.view(seat)):
            coins = net_coins(deal.transfers, deal.seats)[seat]
            yield PlayedChoice(at, deal.moves_by(seat), view, game.as_listed(move), coins)
        deal.apply(mover, move)


def review(coach: Coach, game: Game, deal: Deal, seat: int, effort: float = 0, praise: bool = True) -> Judged:
    """Grades each of the seat's choices."""
    return [(it, grade_move(coach, it.view, it.played, effort, praise)) for it in choices(game, deal, seat)]


def summarise(deal: Deal, seat: int, judged: Judged, not_by_player: Collection[int] = ()) -> ReviewSummary:
    """Sums up the player's choices. `not_by_player` has the `own_moves` of those that someone else made for them."""
    result, theirs = net_coins(deal.transfers, deal.seats)[seat], _without(judged, not_by_player)
    dealt = round(judged[0][0].coins + judged[0][1].moves[0].coins if judged else result, 1)
    play = round(-sum(found.loss for _, found in theirs), 1)
    slips = sorted(((found.loss, it.at) for it, found in theirs if found.grade not in SOUND), reverse=True)
    moments = [at for _, at in slips[:_KEY_MOMENTS]]
    return ReviewSummary(
        dealt, play, round(result - dealt - play, 1), result, moments, len(theirs), len(theirs) - len(slips)
    )


def total_review(
    coach: Coach, judged: Judged, aided: Collection[int] | None, not_by_player: Collection[int] = ()
) -> ReviewTotals:
    """Returns the totals to store for a review.

    `aided` has the `own_moves` of the choices that had advice, and `not_by_player` those that a CPU made. Where `aided`
    is None, no choice counts toward skill.
    """
    theirs = _without(judged, not_by_player)
    mistakes = [
        Mistake(it.at, found.reason.code if found.reason else "", found.loss, found.grade in COSTLY)
        for it, found in theirs
        if found.grade not in SOUND
    ]
    alone = [] if aided is None else _without(theirs, aided)
    loss, alone_loss = (
        sum(found.loss for _, found in theirs),
        sum(found.loss / coach.stakes(it.view.rules) for it, found in alone),
    )
    return ReviewTotals(round(loss, 1), mistakes, len(alone) / max(1, len(judged)), round(alone_loss, 2))


def _without(judged: Judged, own_moves: Collection[int]) -> Judged:
    return [(it, found) for it, found in judged if it.own_moves not in own_moves]
