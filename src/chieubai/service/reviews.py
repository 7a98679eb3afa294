"""Reviews: at a glance for every deal, and deepened by search for one that is opened."""

import json
from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from msgspec import Struct

from chieubai.coach.facts import HandLeft
from chieubai.coach.frames import Frames, all_frames
from chieubai.coach.judgement import Judgement, judge
from chieubai.coach.review import Judged, Summary, choices, summarise
from chieubai.game.links import unpack
from chieubai.game.refusal import Refusal
from chieubai.records import Replayed
from chieubai.service.desk import Desk
from chieubai.service.question import Question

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

    async def frames(self, player: str, question: Question) -> Frames:
        kit, record, _ = await self._desk.open(player, question)
        return await self._desk.study(player, lambda: all_frames(kit.game, record, question.seat))

    async def verdict(self, player: str, question: Question) -> Verdict:
        played, judged, helped = await self._at_a_glance(player, question, praise=False)
        summary = summarise(played.deal, question.seat, judged)
        return Verdict(summary, next((it for it in _listed(judged) if [it.at] == summary.moments[:1]), None), helped)

    async def review(self, player: str, question: Question) -> Review:
        played, judged, _ = await self._at_a_glance(player, question, praise=True)
        deepens = (await self._desk.coach(played.kit.game.name)).hard.compiled
        return Review(_listed(judged), summarise(played.deal, question.seat, judged), deepens)

    async def deepen(self, player: str, question: Question) -> Review:
        """Marks don't change, so that skill is measured alike on every device."""
        kit, _, deal = await self._desk.open(player, question)
        coach, judged = await self._desk.coach(kit.game.name), []
        if not coach.hard.compiled:
            raise Refusal("no_search", "search needs a compiled kernel, and there is none here just now")
        for choice in await self._desk.study(player, lambda: list(choices(kit.game, deal, question.seat))):
            key = json.dumps([choice.view.request(), choice.played])
            if not (found := self._searches.get(key)):
                found = await self._desk.study(player, partial(judge, coach, choice.view, choice.played, effort=1))
                self._searches[key] = found
            judged.append((choice, found))
        return Review(_listed(judged), summarise(deal, question.seat, judged), deepens=False)

    async def sequels(self, player: str, question: Question) -> Sequels:
        """Of `moves`, after so many of the deal's moves."""
        played, moves = await self._desk.open(player, question), question.moves
        coach = await self._desk.coach(played.kit.game.name)

        def answer() -> Sequels:
            view = played.until(question.at).deal.view(question.seat)
            if not moves or not set(moves) <= set(view.legal):
                raise Refusal("no_choice", "that seat had no such move there")
            found = []
            for move, (answers, line) in zip(moves, coach.hard.guesses(view, moves), strict=True):
                then = line[1][1] if [seat for seat, _ in line[:2]] == [view.seat] * 2 else ""
                found.append(Sequel(move, coach.hand_left(view, move, then), answers, line))
            return Sequels(found)

        return await self._desk.study(player, answer)

    async def _at_a_glance(self, player: str, question: Question, praise: bool) -> tuple[Replayed, Judged, int]:
        """With how many choices were helped. If the deal and the seat were the player's, it is marked."""
        played = await self._desk.open(player, question)
        judged = await self._desk.review(player, played, question.seat, praise)
        aided = set[int]()
        with suppress(Refusal):  # it is marked later, if it can't be now
            if past := await self._desk.store.find_deal(player, unpack(question.deal), question.seat):
                aided = {aid.move for aid in past.aids or () if aid.seat == past.seat}
                await self._desk.mark(past, played, judged)
        return played, judged, sum(choice.own_moves in aided for choice, _ in judged)


def _listed(judged: Judged) -> list[JudgedChoice]:
    return [JudgedChoice(choice.at, choice.coins, found) for choice, found in judged]
