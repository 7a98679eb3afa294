"""Reviews: quick for every deal, and deepened by search for one that is opened.

A choice has one grade. It is the quick one until a deep review of the deal is kept, and from then on that one's, on
every screen. Skill alone always goes by the quick review, so that it doesn't depend on which reviews were opened.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.facts import HandLeft
from chieubai.coach.frames import Frames, all_frames
from chieubai.coach.judgement import Judgement, judge
from chieubai.coach.review import Choice, Judged, ReviewTotals, Summary, choices, review, summarise
from chieubai.core.links import unpack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.coach_jobs import CoachJobs, marks_of
from chieubai.service.question import Question
from chieubai.store.interface import PastDeal, Store

MAX_DEEPENING = 4
_SEARCHES_KEPT = 2000

DeepReview = dict[int, Judgement]
"""By how many moves came before each choice."""


class JudgedChoice(Struct):
    at: int
    coins: int
    """Won in the deal before it."""
    found: Judgement
    by_player: bool
    """False if a CPU made it for the player, or a practice deal was set up after it."""


class Review(Struct):
    choices: list[JudgedChoice]
    summary: Summary
    deepens: bool
    """Whether search can look again, here and now."""
    deep: bool
    """Whether these grades come from search."""


class Verdict(Struct):
    """For the result."""

    summary: Summary
    moment: JudgedChoice | None
    helped: int
    """How many of the player's choices had a hint or the tutor, as far as is known."""


class Sequel(Struct):
    move: str
    left: HandLeft
    answers: list[float]
    """By seat: the chance that it could beat or take what the move plays."""
    line: list[tuple[int, str]]
    """A guess at what follows."""


class Sequels(Struct):
    sequels: list[Sequel]


class _Graded(NamedTuple):
    """A deal's grades, as every screen shows them."""

    review: Review
    helped: int
    marks: ReviewTotals | None
    """To be kept, if the deal is the player's."""


class Reviews:
    def __init__(self, desk: CoachJobs) -> None:
        self._desk = desk
        self._store = desk.store
        self._searches = LRUCache[str, Judgement](_SEARCHES_KEPT)
        self._deepening = 0

    async def frames(self, player: str, question: Question) -> Frames:
        return await self._desk.study(player, _frames, question)

    async def verdict(self, player: str, question: Question) -> Verdict:
        found, helped, _ = await self._graded(player, question, in_full=False)
        return Verdict(found.summary, next(iter(found.choices), None), helped)

    async def review(self, player: str, question: Question) -> Review:
        found = (await self._graded(player, question, in_full=True)).review
        return replace(found, deepens=found.deepens and self._may_deepen)

    async def deepen(self, player: str, question: Question) -> Review:
        """Searches each choice. For a deal of the player's own, these grades then replace the quick ones everywhere."""
        past, deep = await own_deal(self._store, player, question)
        if deep is not None:
            return (await self._desk.study(player, _grade, question, past, deep, True)).review
        if not self._may_deepen:
            raise _no_search()
        self._deepening += 1
        try:
            game, to_search = await self._desk.study(player, _to_search, question)
            deep = {choice.at: await self._search(player, game, choice) for choice in to_search}
        finally:
            self._deepening -= 1
        graded = await self._desk.study(player, _grade, question, past, deep, True)
        if past and graded.marks:
            with suppress(Refusal):  # the search is worth showing even if it can't be kept
                await self._store.keep_deep_review(past.id, past.seat, deep, graded.marks)
        return graded.review

    async def sequels(self, player: str, question: Question) -> Sequels:
        """Of `moves`, after so many of the deal's moves."""
        return await self._desk.study(player, _sequels, question)

    @property
    def _may_deepen(self) -> bool:
        return self._deepening < MAX_DEEPENING and not self._desk.workers.busy

    async def _search(self, player: str, game: str, choice: Choice) -> Judgement:
        if not (found := self._searches.get(key := json.dumps([choice.view.request(), choice.played]))):
            found = self._searches[key] = await self._desk.study(player, _searched, game, choice)
        return found

    async def _graded(self, player: str, question: Question, in_full: bool) -> _Graded:
        """Gives the deep review if one is kept, and else the quick one, whose marks it keeps."""
        past, deep = await own_deal(self._store, player, question)
        _, _, marked = graded = await self._desk.study(player, _grade, question, past, deep, in_full)
        if past and past.mode != "practice" and marked and deep is None and not _is_marked(past, marked):
            with suppress(Refusal):  # it is marked later, if it can't be now
                await self._store.keep_marks(past.id, past.seat, marked)
        return graded


async def own_deal(store: Store, player: str, question: Question) -> tuple[PastDeal | None, DeepReview | None]:
    """Finds the deal and its deep review, if the player played it in that seat."""
    record = unpack(question.deal)
    with suppress(Refusal):  # a link can be reviewed while the store is out of reach
        if past := await store.find_deal(player, record, question.seat):
            return past, await store.deep_review(past.id, past.seat)
    return None, None


def opened(kits: Kits, question: Question) -> Replayed:
    return open_deal(kits, unpack(question.deal), question.seat)


def _is_marked(past: PastDeal, marks: ReviewTotals) -> bool:
    return (past.loss, past.mistakes) == (marks.loss, marks.mistakes)


def _frames(kits: Kits, question: Question) -> Frames:
    kit, record, _ = opened(kits, question)
    return all_frames(kit.game, record, question.seat)


def _grade(kits: Kits, question: Question, past: PastDeal | None, deep: DeepReview | None, in_full: bool) -> _Graded:
    """Unless `in_full`, the review's only choice is the costliest."""
    kit, _, deal = played = opened(kits, question)
    coach, seat = kit.require_coach(), question.seat
    judged: Judged
    if deep is None:
        judged = review(coach, kit.game, deal, seat, praise=in_full)
    else:
        judged = [(choice, deep[choice.at]) for choice in choices(kit.game, deal, seat)]
    not_by_player, advised = (past.not_by_player, past.aided("hint", "tutor")) if past else (set(), set())
    summary = summarise(deal, seat, judged, not_by_player)
    listed = [
        JudgedChoice(choice.at, choice.coins, found, choice.own_moves not in not_by_player)
        for choice, found in judged
        if in_full or [choice.at] == summary.moments[:1]
    ]
    helped = sum(choice.own_moves in advised - not_by_player for choice, _ in judged)
    shown = Review(listed, summary, deepens=deep is None and coach.hard.compiled, deep=deep is not None)
    return _Graded(shown, helped, marks_of(past, played, judged) if past else None)


def _to_search(kits: Kits, question: Question) -> tuple[str, list[Choice]]:
    kit, _, deal = opened(kits, question)
    if not kit.require_coach().hard.compiled:
        raise _no_search()
    return kit.game.name, list(choices(kit.game, deal, question.seat))


def _searched(kits: Kits, game: str, choice: Choice) -> Judgement:
    if not (coach := kits[game].require_coach()).hard.compiled:  # the worker has been started again
        raise _no_search()
    return judge(coach, choice.view, choice.played, effort=1)


def _sequels(kits: Kits, question: Question) -> Sequels:
    played, moves, found = opened(kits, question), question.moves, []
    coach, view = played.kit.require_coach(), played.until(question.at).deal.view(question.seat)
    if not moves or not set(moves) <= set(view.legal):
        raise Refusal(RefusalCode.NO_CHOICE, "that seat had no such move there")
    for move, (answers, line) in zip(moves, coach.hard.guesses(view, moves), strict=True):
        then = line[1][1] if [seat for seat, _ in line[:2]] == [view.seat] * 2 else ""
        found.append(Sequel(move, coach.hand_left(view, move, then), answers, line))
    return Sequels(found)


def _no_search() -> Refusal:
    return Refusal(
        RefusalCode.NO_SEARCH, "search needs a compiled kernel and time to spare, and this server lacks one just now"
    )
