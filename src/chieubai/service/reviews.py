"""Answers requests for reviews: a quick one for every deal, and a deep one, by search, for a deal that is opened.

A choice has one grade. It is the quick review's until a deep review of the deal is saved, and from then on that one's,
on every screen. Skill alone always goes by the quick review, so that it doesn't depend on which reviews were opened.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.grading import GradedMove, grade_move
from chieubai.coach.reasons import HandLeft
from chieubai.coach.replay_frames import ReplayFrames, all_frames
from chieubai.coach.review import Judged, PlayedChoice, ReviewSummary, ReviewTotals, choices, review, summarise
from chieubai.core.record_links import unpack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.record_loader import ReplayedRecord, open_deal
from chieubai.service.coach_jobs import CoachJobs, review_totals
from chieubai.service.requests import DealRequest, ForecastRequest
from chieubai.store.models import PastDeal
from chieubai.store.store import Store

MAX_DEEPENING = 4
_SEARCHES_KEPT = 2000

DeepReview = dict[int, GradedMove]
"""The judgement of each choice, by how many moves came before it."""


class JudgedChoice(Struct):
    """One of a seat's choices in a deal, with the coach's judgement of it."""

    at: int
    coins: int
    """The coins that the seat had won in the deal before this choice."""
    found: GradedMove
    by_player: bool
    """False if a CPU made it for the player, or a practice deal was set up after it."""


class Review(Struct):
    """The coach's review of one seat's play in a deal."""

    choices: list[JudgedChoice]
    summary: ReviewSummary
    deepens: bool
    """Whether a deep review can be asked for now."""
    deep: bool
    """Whether these grades come from search."""


class ReviewHighlights(Struct):
    """The part of a review that the result screen shows: its summary, and the costliest choice."""

    summary: ReviewSummary
    moment: JudgedChoice | None
    helped: int
    """How many of the player's choices had a hint or the tutor, as far as is known."""


class MoveForecast(Struct):
    """What a move leaves in the hand, and what is likely to follow it."""

    move: str
    left: HandLeft
    answers: list[float]
    """For each seat, the chance that it could beat or take what the move plays."""
    line: list[tuple[int, str]]
    """A guess at the moves that follow, each with its seat."""


class MoveComparisons(Struct):
    """The forecast for each move that was asked about."""

    sequels: list[MoveForecast]


class _GradedDeal(NamedTuple):
    """A deal's grades, as every screen shows them."""

    review: Review
    helped: int
    totals: ReviewTotals | None
    """The totals to save, if the deal is the player's."""


class ReviewService:
    """Handles the requests about a deal's review."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs
        self._store = jobs.store
        self._searches = LRUCache[str, GradedMove](_SEARCHES_KEPT)
        self._deepening = 0

    async def frames(self, player: str, request: DealRequest) -> ReplayFrames:
        """Returns every position of the deal, to step through."""
        return await self._jobs.run(player, _frames, request)

    async def highlights(self, player: str, request: DealRequest) -> ReviewHighlights:
        """Returns the summary of the deal's review, for the result screen."""
        found, helped, _ = await self._grade_and_save(player, request, in_full=False)
        return ReviewHighlights(found.summary, next(iter(found.choices), None), helped)

    async def review(self, player: str, request: DealRequest) -> Review:
        """Returns the deep review if one is saved, and otherwise the quick one."""
        found = (await self._grade_and_save(player, request, in_full=True)).review
        return replace(found, deepens=found.deepens and self._may_deepen)

    async def deepen(self, player: str, request: DealRequest) -> Review:
        """Searches each choice. For a deal of the player's own, these grades then replace the quick ones everywhere."""
        past, deep = await find_own_deal(self._store, player, request)
        if deep is not None:
            return (await self._jobs.run(player, _grade, request, past, deep, True)).review
        if not self._may_deepen:
            raise _no_search()
        self._deepening += 1
        try:
            game, to_search = await self._jobs.run(player, _choices_to_search, request)
            deep = {choice.at: await self._search(player, game, choice) for choice in to_search}
        finally:
            self._deepening -= 1
        graded = await self._jobs.run(player, _grade, request, past, deep, True)
        if past and graded.totals:
            with suppress(Refusal):  # the search is worth showing even if it can't be kept
                await self._store.save_deep_review(past.id, past.seat, deep, graded.totals)
        return graded.review

    async def forecasts(self, player: str, request: ForecastRequest) -> MoveComparisons:
        """Forecasts what would follow each of the moves."""
        return await self._jobs.run(player, _forecasts, request)

    @property
    def _may_deepen(self) -> bool:
        return self._deepening < MAX_DEEPENING and not self._jobs.workers.busy

    async def _search(self, player: str, game: str, choice: PlayedChoice) -> GradedMove:
        if not (found := self._searches.get(key := json.dumps([choice.view.request(), choice.played]))):
            found = self._searches[key] = await self._jobs.run(player, _search_choice, game, choice)
        return found

    async def _grade_and_save(self, player: str, request: DealRequest, in_full: bool) -> _GradedDeal:
        """Returns the deep review if one is saved. Otherwise it makes the quick one, and saves its totals."""
        past, deep = await find_own_deal(self._store, player, request)
        _, _, totals = graded = await self._jobs.run(player, _grade, request, past, deep, in_full)
        if past and past.mode != "practice" and totals and deep is None and not _already_saved(past, totals):
            with suppress(Refusal):  # they are saved later, if they can't be now
                await self._store.save_review_totals(past.id, past.seat, totals)
        return graded


async def find_own_deal(store: Store, player: str, request: DealRequest) -> tuple[PastDeal | None, DeepReview | None]:
    """Finds the deal and its deep review, if the player played it in that seat."""
    record = unpack(request.deal)
    with suppress(Refusal):  # a link can be reviewed while the store is out of reach
        if past := await store.find_deal(player, record, request.seat):
            return past, await store.deep_review(past.id, past.seat)
    return None, None


def replay_deal(plugins: GamePlugins, request: DealRequest) -> ReplayedRecord:
    """Replays the deal that a request names."""
    return open_deal(plugins, unpack(request.deal), request.seat)


def _already_saved(past: PastDeal, totals: ReviewTotals) -> bool:
    return (past.loss, past.mistakes) == (totals.loss, totals.mistakes)


def _frames(plugins: GamePlugins, request: DealRequest) -> ReplayFrames:
    plugin, record, _ = replay_deal(plugins, request)
    return all_frames(plugin.game, record, request.seat)


def _grade(
    plugins: GamePlugins, request: DealRequest, past: PastDeal | None, deep: DeepReview | None, in_full: bool
) -> _GradedDeal:
    """Grades a deal. Unless `in_full`, the review lists only the costliest choice."""
    plugin, _, deal = played = replay_deal(plugins, request)
    coach, seat = plugin.require_coach(), request.seat
    judged: Judged
    if deep is None:
        judged = review(coach, plugin.game, deal, seat, praise=in_full)
    else:
        judged = [(choice, deep[choice.at]) for choice in choices(plugin.game, deal, seat)]
    not_by_player, advised = (past.not_by_player, past.aided("hint", "tutor")) if past else (set(), set())
    summary = summarise(deal, seat, judged, not_by_player)
    listed = [
        JudgedChoice(choice.at, choice.coins, found, choice.own_moves not in not_by_player)
        for choice, found in judged
        if in_full or [choice.at] == summary.moments[:1]
    ]
    helped = sum(choice.own_moves in advised - not_by_player for choice, _ in judged)
    shown = Review(listed, summary, deepens=deep is None and coach.evaluator.can_search, deep=deep is not None)
    return _GradedDeal(shown, helped, review_totals(past, played, judged) if past else None)


def _choices_to_search(plugins: GamePlugins, request: DealRequest) -> tuple[str, list[PlayedChoice]]:
    plugin, _, deal = replay_deal(plugins, request)
    if not plugin.require_coach().evaluator.can_search:
        raise _no_search()
    return plugin.game.name, list(choices(plugin.game, deal, request.seat))


def _search_choice(plugins: GamePlugins, game: str, choice: PlayedChoice) -> GradedMove:
    if not (coach := plugins[game].require_coach()).evaluator.can_search:  # the worker has been started again
        raise _no_search()
    return grade_move(coach, choice.view, choice.played, effort=1)


def _forecasts(plugins: GamePlugins, request: ForecastRequest) -> MoveComparisons:
    played, moves, found = replay_deal(plugins, request), request.moves, []
    coach, view = played.plugin.require_coach(), played.until(request.at).deal.view(request.seat)
    if not moves or not all(played.plugin.game.allows(view, move) for move in moves):
        raise Refusal(RefusalCode.NO_CHOICE, "that seat had no such move there")
    for move, (answers, line) in zip(moves, coach.evaluator.continuations(view, moves), strict=True):
        then = line[1][1] if [seat for seat, _ in line[:2]] == [view.seat] * 2 else ""
        found.append(MoveForecast(move, coach.hand_left(view, move, then), answers, line))
    return MoveComparisons(found)


def _no_search() -> Refusal:
    return Refusal(
        RefusalCode.NO_SEARCH, "search needs a compiled kernel and time to spare, and this server lacks one just now"
    )
