"""Puzzles: mined ones matched to the player, the day's one, and their own mistakes."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach import puzzles
from chieubai.coach.daily import streak
from chieubai.coach.facts import Coach, Fact, MoveValue
from chieubai.coach.frames import Frames, last_frame
from chieubai.coach.judgement import SOUND, Judgement, quick_review, reason_for, sound_moves
from chieubai.coach.puzzles import Attempt, Puzzle
from chieubai.coach.review import Mistake
from chieubai.coach.skill import RECENT, skill
from chieubai.core.deal import View
from chieubai.core.links import pack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.question import Question
from chieubai.service.reviews import opened, own_deal

DEALS_REVISITED, MISTAKES_LISTED = 1000, 20
OWN = "own"
"""In place of a theme: the next of the player's mistakes that is due."""


class OwnMistake(Struct):
    game: str
    deal: str
    seat: int
    at: int
    dealt_at: int

    @property
    def fragment(self) -> str:
        return f"{self.deal}.{self.seat}.{self.at}"

    @property
    def name(self) -> str:
        return f"{self.deal[-8:]}.{self.seat}.{self.at}"  # a token ends in its record's checksum


class Shelf(Struct):
    """One game's mined puzzles. They are numbered from 1."""

    count: int
    solved: list[int]
    daily: int
    difficulty: int
    """That suits the player."""
    daily_deal_done: bool
    streak: int


class PuzzleList(Struct):
    games: dict[str, Shelf]
    mistakes: list[OwnMistake]
    """Some of those that are due."""
    due: int
    later: int
    days_until_next: int | None


class Address(Struct):
    fragment: str
    """Of a puzzle's page."""


class ShownPuzzle(Struct):
    position: Frames
    deal: str
    moves: list[MoveValue]
    """Every one that differs, best first."""
    answers: list[str]
    """Every legal move that a review would grade best or good."""
    reasons: dict[str, Fact | None]
    """By legal move."""
    theme: str
    difficulty: int
    """0 unless it is a mined one that is still set."""


class Noted(Struct):
    puzzles: list[str]
    shown_today: list[str]
    """Those of them that can't be solved today, since the answer has been shown."""


class Puzzles:
    def __init__(self, desk: CoachJobs) -> None:
        self._desk = desk
        self._store = desk.store

    async def listing(self, player: str, question: Question) -> PuzzleList:
        await self._desk.catch_up(player)
        attempts, today = await self._store.attempts(player), self._desk.today
        mistakes = await self._mistakes(player)
        days = [(it, attempts[it.name].due(today) if it.name in attempts else today) for it in mistakes]
        due = [it for it, day in days if day is not None and day <= today]
        later = [day - today for _, day in days if day is not None and day > today]
        shelves = {name: await self._shelf(player, name, attempts) for name in self._desk.coached}
        return PuzzleList(shelves, due[:MISTAKES_LISTED], len(due), len(later), min(later, default=None))

    async def next(self, player: str, question: Question) -> Address:
        """The mined one that suits them. With a `theme`, one of that; or if none has it, such a slip of their own."""
        game, theme, attempts = question.game, question.theme, await self._store.attempts(player)
        mined, difficulty = self._mined(game), (await self._shelf(player, game, attempts)).difficulty
        number = puzzles.next_number(mined, _of_game(attempts, game), difficulty, theme)
        if theme == OWN:
            for it in (await self.listing(player, question)).mistakes:
                if it.game == game:
                    return Address(it.fragment)
        elif theme and mined[number].theme != theme:
            tried = list(attempts)
            if own := [it for it in await self._mistakes(player, lambda it: it.code == theme) if it.game == game]:
                it = min(own, key=lambda it: tried.index(it.name) if it.name in attempts else -1)
                return Address(it.fragment)
        return Address(str(number + 1))

    async def puzzle(self, player: str, question: Question) -> ShownPuzzle:
        """A mined one by its number, `at`; or with a deal, the choice made there."""
        if question.deal:
            _, deep = await own_deal(self._store, player, question)
            return await self._desk.study(player, _own_choice, question, deep.get(question.at) if deep else None)
        if not 1 <= question.at <= len(mined := self._mined(question.game)):
            raise Refusal(RefusalCode.NO_PUZZLE, "there is no such puzzle")
        return await self._desk.study(player, _mined_choice, mined[question.at - 1])

    async def attempt(self, player: str, question: Question) -> Noted:
        """Notes a try at each of `puzzles`: "GAME NUMBER", or an own mistake's name. Others are ignored."""
        names = {f"{game} {at + 1}" for game in self._desk.coached for at in range(len(self._mined(game)))}
        names |= (
            {it.name for it in await self._mistakes(player, lambda it: True)}
            if set(question.puzzles) - names
            else set()
        )
        before, today = await self._store.attempts(player), self._desk.today
        tried = {
            name: puzzles.tried(before.get(name), question.right, today, question.shown)
            for name in question.puzzles
            if name in names
        }
        if tried:
            await self._store.keep_attempts(player, tried)
        return Noted(list(tried), [name for name, it in tried.items() if it.shown_on == today])

    def _mined(self, game: str) -> list[Puzzle]:
        if game not in self._desk.coached:
            raise Refusal(RefusalCode.NO_PUZZLE, "that game has no puzzles")
        return puzzles.load(self._desk.kits[game].require_coach().puzzles)

    async def _shelf(self, player: str, game: str, attempts: Mapping[str, Attempt]) -> Shelf:
        mined, own = self._mined(game), _of_game(attempts, game)
        found = skill(self._desk.kits[game].require_coach(), await self._store.recent_marks(player, game, RECENT))
        solved = sorted(at + 1 for at, it in own.items() if it.solved)
        daily = 1 + puzzles.daily_number(mined, self._desk.today)
        days, today = await self._store.daily_coins(player, game), self._desk.today
        difficulty = puzzles.fitting_difficulty(found, list(own.values()))
        return Shelf(len(mined), solved, daily, difficulty, today in days, streak(days, today))

    async def _mistakes(
        self, player: str, wanted: Callable[[Mistake], bool] = lambda it: it.costly
    ) -> list[OwnMistake]:
        deals = await self._store.deals_with_mistakes(player, DEALS_REVISITED)
        found = [(deal, it.at) for deal in deals for it in deal.mistakes or [] if wanted(it)]
        return await self._desk.crunch(
            player,
            lambda: [OwnMistake(deal.game, pack(deal.record), deal.seat, at, deal.dealt_at) for deal, at in found],
        )


def _of_game(attempts: Mapping[str, Attempt], game: str) -> dict[int, Attempt]:
    """By their places in its file."""
    return {int(name.split()[1]) - 1: it for name, it in attempts.items() if name.startswith(f"{game} ")}


def _own_choice(kits: Kits, question: Question, deep: Judgement | None) -> ShownPuzzle:
    played = opened(kits, question).until(question.at)
    shown = _shown(played, Puzzle("", question.seat, [], "", 0, 0))
    return _regraded(shown, played.kit.require_coach(), played.deal.view(question.seat), deep) if deep else shown


def _regraded(shown: ShownPuzzle, coach: Coach, view: View, deep: Judgement) -> ShownPuzzle:
    """Makes a puzzle agree with the deep review of that choice."""
    quick = quick_review(coach, view, view.legal)
    # The review lists only moves that differ. One that it left out has the same quick value as one that it lists.
    alike = {it.coins: deep.values[it.move] for it in reversed(quick) if it.move in deep.values}
    shift = deep.values[deep.best] - quick[0].coins
    every = [replace(it, coins=deep.values.get(it.move, alike.get(it.coins, it.coins + shift))) for it in quick]
    every.sort(key=lambda it: (it.move != deep.best, -it.coins))
    as_played = {it.move for it in every if it.coins == deep.values[deep.played]}
    sound = set(sound_moves(coach, view, every))
    sound = sound | as_played if deep.grade in SOUND else sound - as_played
    reasons = {it.move: reason_for(coach, view, every, it) for it in every} | {deep.played: deep.reason}
    return replace(shown, moves=deep.moves, answers=[it.move for it in every if it.move in sound], reasons=reasons)


def _mined_choice(kits: Kits, puzzle: Puzzle) -> ShownPuzzle:
    return _shown(open_deal(kits, puzzle.record, puzzle.seat), puzzle)


def _shown(played: Replayed, puzzle: Puzzle) -> ShownPuzzle:
    kit, record, deal = played
    if len((view := deal.view(puzzle.seat)).legal) < 2:
        raise Refusal(RefusalCode.NO_CHOICE, "that seat had no choice there")
    every = quick_review(coach := kit.require_coach(), view, view.legal)
    answers = sound_moves(coach, view, every)
    reasons = {it.move: reason_for(coach, view, every, it) for it in every}
    position, token = last_frame(kit.game, record, deal, puzzle.seat), pack(record.text())
    return ShownPuzzle(position, token, quick_review(coach, view), answers, reasons, puzzle.theme, puzzle.difficulty)
