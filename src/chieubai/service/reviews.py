"""Reviews: at a glance for every deal, and deepened by search for one that is opened."""

import json
from contextlib import suppress

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.facts import HandLeft
from chieubai.coach.frames import Frames, all_frames
from chieubai.coach.judgement import Judgement, judge
from chieubai.coach.review import Choice, Judged, Marks, Summary, choices, review, summarise
from chieubai.game.links import unpack
from chieubai.game.refusal import Refusal
from chieubai.kit import Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.desk import Desk, marks_of
from chieubai.service.question import Question
from chieubai.store.interface import PastDeal

MAX_DEEPENING = 4
_SEARCHES_KEPT = 2000


class JudgedChoice(Struct):
    at: int
    coins: int
    """Won in the deal before it."""
    found: Judgement


class Review(Struct):
    choices: list[JudgedChoice]
    summary: Summary
    deepens: bool
    """Whether search can look again, here and now."""


class Verdict(Struct):
    """For the result."""

    summary: Summary
    moment: JudgedChoice | None
    helped: int
    """How many of the choices had a hint or the tutor, or were a CPU's, as far as is known."""


class Sequel(Struct):
    move: str
    left: HandLeft
    answers: list[float]
    """By seat: the chance that it could beat or take what the move plays."""
    line: list[tuple[int, str]]
    """A guess at what follows."""


class Sequels(Struct):
    sequels: list[Sequel]


class Reviews:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._searches = LRUCache[str, Judgement](_SEARCHES_KEPT)
        self._deepening = 0

    async def frames(self, player: str, question: Question) -> Frames:
        return await self._desk.study(player, _frames, question)

    async def verdict(self, player: str, question: Question) -> Verdict:
        found, helped = await self._at_a_glance(player, question, in_full=False)
        return Verdict(found.summary, next(iter(found.choices), None), helped)

    async def review(self, player: str, question: Question) -> Review:
        found, _ = await self._at_a_glance(player, question, in_full=True)
        return replace(found, deepens=found.deepens and self._may_deepen)

    async def deepen(self, player: str, question: Question) -> Review:
        """Marks don't change, so that skill is measured alike on every device."""
        if not self._may_deepen:
            raise _no_search()
        self._deepening += 1
        try:
            game, to_search = await self._desk.study(player, _to_search, question)
            judged = [(choice, await self._search(player, game, choice)) for choice in to_search]
        finally:
            self._deepening -= 1
        return Review(_listed(judged), await self._desk.study(player, _summary, question, judged), deepens=False)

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

    async def _at_a_glance(self, player: str, question: Question, in_full: bool) -> tuple[Review, int]:
        """With how many choices were helped. If the deal and the seat were the player's, it is marked."""
        store, record, past = self._desk.store, unpack(question.deal), None
        with suppress(Refusal):  # it is marked later, if it can't be now
            past = await store.find_deal(player, record, question.seat)
        found, marked, helped = await self._desk.study(player, _glanced, question, past, in_full)
        if past and marked and (past.loss, past.mistakes) != (marked.loss, marked.mistakes):
            with suppress(Refusal):
                await store.keep_marks(past.id, past.seat, marked)
        return found, helped


def opened(kits: Kits, question: Question) -> Replayed:
    return open_deal(kits, unpack(question.deal), question.seat)


def _frames(kits: Kits, question: Question) -> Frames:
    kit, record, _ = opened(kits, question)
    return all_frames(kit.game, record, question.seat)


def _glanced(kits: Kits, question: Question, past: PastDeal | None, in_full: bool) -> tuple[Review, Marks | None, int]:
    """Unless `in_full`, its only choice is the costliest."""
    kit, _, deal = played = opened(kits, question)
    judged = review(coach := kit.require_coach(), kit.game, deal, question.seat, praise=in_full)
    summary, aided = summarise(deal, question.seat, judged), past.aided() if past else set()
    listed = [it for it in _listed(judged) if in_full or [it.at] == summary.moments[:1]]
    helped = sum(choice.own_moves in aided for choice, _ in judged)
    return Review(listed, summary, coach.hard.compiled), marks_of(past, played, judged) if past else None, helped


def _to_search(kits: Kits, question: Question) -> tuple[str, list[Choice]]:
    kit, _, deal = opened(kits, question)
    if not kit.require_coach().hard.compiled:
        raise _no_search()
    return kit.game.name, list(choices(kit.game, deal, question.seat))


def _searched(kits: Kits, game: str, choice: Choice) -> Judgement:
    if not (coach := kits[game].require_coach()).hard.compiled:  # the worker has been started again
        raise _no_search()
    return judge(coach, choice.view, choice.played, effort=1)


def _summary(kits: Kits, question: Question, judged: Judged) -> Summary:
    return summarise(opened(kits, question).deal, question.seat, judged)


def _sequels(kits: Kits, question: Question) -> Sequels:
    played, moves, found = opened(kits, question), question.moves, []
    coach, view = played.kit.require_coach(), played.until(question.at).deal.view(question.seat)
    if not moves or not set(moves) <= set(view.legal):
        raise Refusal("no_choice", "that seat had no such move there")
    for move, (answers, line) in zip(moves, coach.hard.guesses(view, moves), strict=True):
        then = line[1][1] if [seat for seat, _ in line[:2]] == [view.seat] * 2 else ""
        found.append(Sequel(move, coach.hand_left(view, move, then), answers, line))
    return Sequels(found)


def _listed(judged: Judged) -> list[JudgedChoice]:
    return [JudgedChoice(choice.at, choice.coins, found) for choice, found in judged]


def _no_search() -> Refusal:
    return Refusal("no_search", "search needs a compiled kernel and time to spare, and this server lacks one just now")
