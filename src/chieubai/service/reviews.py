"""Reviews and puzzles."""

import datetime
import json

from cachetools import LRUCache
from msgspec import Struct

from chieubai.coach import puzzles, review
from chieubai.coach.facts import Fact
from chieubai.coach.frames import Frames, all_frames, last_frame
from chieubai.coach.progress import Mistake
from chieubai.game.deal import by_game_name
from chieubai.game.links import pack, unpack
from chieubai.game.refusal import Refusal
from chieubai.kit import Kit, Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.question import Question
from chieubai.service.workers import Workers
from chieubai.store.interface import Store

_JUDGEMENTS_KEPT = 2000
_MISTAKES_LISTED = 30


class Judged(Struct):
    coins: int
    """Won in the deal before this choice."""
    found: review.Judgement


class OwnMistake(Struct):
    game: str
    deal: str
    seat: int
    at: int
    code: str


class PuzzleList(Struct):
    games: dict[str, list[tuple[str, int]]]
    """Each puzzle's theme and difficulty."""
    daily: dict[str, int]
    mistakes: list[OwnMistake]


class ShownPuzzle(Struct):
    position: Frames
    deal: str
    answers: list[str]
    reasons: dict[str, Fact | None]
    """By legal move."""
    theme: str
    margin: float
    difficulty: int
    """0 for the player's own mistake."""
    of: int
    """How many mined puzzles the game has."""


class Reviews:
    def __init__(self, kits: Kits, store: Store, workers: Workers) -> None:
        self._kits = kits
        self._store = store
        self._workers = workers
        self._judgements = LRUCache[str, review.Judgement](_JUDGEMENTS_KEPT)

    async def frames(self, player: str, question: Question) -> Frames:
        kit, record, _ = await self._open(question)
        return await self._workers.study(lambda: all_frames(kit.game, record, question.seat))

    async def judge(self, player: str, question: Question) -> Judged:
        choice, found = await self._judge_one(await self._open(question), question)
        return Judged(choice.coins, found)

    async def summary(self, player: str, question: Question) -> review.Summary:
        """If the deal and the seat were the player's, this counts toward their progress."""
        played = await self._open(question)
        choices = await self._choices(played, question.seat)
        judged = [(choice, await self._judge(played.kit, choice)) for choice in choices]
        summary = review.summarise(played.deal, question.seat, judged)
        costly = [(choice, found) for choice, found in judged if found.grade in review.COSTLY]
        mistakes = [Mistake(choice.at, found.reason.code if found.reason else "") for choice, found in costly]
        await self._store.note_review(player, unpack(question.deal), question.seat, -summary.play, mistakes)
        return summary

    async def puzzles(self, player: str, question: Question) -> PuzzleList:
        mined = {name: puzzles.load(kit.coach.puzzles) for name, kit in self._kits.items() if kit.coach}
        mistakes = [
            OwnMistake(deal.game, pack(deal.record), deal.seat, mistake.at, mistake.code)
            for deal in await self._store.deals_with_mistakes(player, _MISTAKES_LISTED)
            for mistake in deal.mistakes or []
        ]
        return PuzzleList(
            games={name: [(puzzle.theme, puzzle.difficulty) for puzzle in all_of] for name, all_of in mined.items()},
            daily={name: datetime.date.today().toordinal() % len(all_of) for name, all_of in mined.items()},
            mistakes=mistakes[:_MISTAKES_LISTED],
        )

    async def puzzle(self, player: str, question: Question) -> ShownPuzzle:
        """A mined one by its number, `at`; or with a deal, a mistake made there."""
        if question.deal:
            played = await self._open(question)
            choice, found = await self._judge_one(played, question)
            answers = puzzles.answers_to_mistake(played.kit.require_coach(), choice.view, found)
            own = puzzles.Puzzle("", question.seat, answers, "own", 0, found.loss)
            return await self._workers.study(lambda: _shown(played.until(question.at), own, 0))
        mined = puzzles.load(by_game_name(self._kits, question.game).require_coach().puzzles)
        if question.at >= len(mined):
            raise Refusal("no_puzzle", "there is no such puzzle")
        one = mined[question.at]
        return await self._workers.study(lambda: _shown(open_deal(self._kits, one.record, one.seat), one, len(mined)))

    async def _open(self, question: Question) -> Replayed:
        return await self._workers.study(lambda: open_deal(self._kits, unpack(question.deal), question.seat))

    async def _choices(self, played: Replayed, seat: int) -> list[review.Choice]:
        return await self._workers.study(lambda: list(review.choices(played.kit.game, played.deal, seat)))

    async def _judge_one(self, played: Replayed, question: Question) -> tuple[review.Choice, review.Judgement]:
        for choice in await self._choices(played, question.seat):
            if choice.at == question.at:
                return choice, await self._judge(played.kit, choice)
        raise Refusal("no_choice", "that seat had no choice there")

    async def _judge(self, kit: Kit, choice: review.Choice) -> review.Judgement:
        coach, key = kit.require_coach(), json.dumps([choice.view.request(), choice.played])
        if not (found := self._judgements.get(key)):
            await self._workers.await_search(kit.game.name)
            found = await self._workers.study(lambda: review.judge(coach, choice.view, choice.played))
            self._judgements[key] = found
        return found


def _shown(played: Replayed, puzzle: puzzles.Puzzle, of: int) -> ShownPuzzle:
    kit, record, deal = played
    coach, view, answers = kit.require_coach(), deal.view(puzzle.seat), puzzle.answers
    reasons = {
        move: coach.why(view, move) if move in answers else coach.reason(view, move, answers[0]) for move in view.legal
    }
    position, token = last_frame(kit.game, record, deal, puzzle.seat), pack(record.text())
    return ShownPuzzle(position, token, answers, reasons, puzzle.theme, puzzle.margin, puzzle.difficulty, of)
