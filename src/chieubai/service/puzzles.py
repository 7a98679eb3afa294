"""Answers requests about puzzles: mined ones that suit the player, the day's puzzle, and their own mistakes."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach import puzzles
from chieubai.coach.daily import streak
from chieubai.coach.game_coach import Coach
from chieubai.coach.grading import SOUND, GradedMove, quick_review, reason_for, sound_moves
from chieubai.coach.puzzles import Puzzle, PuzzleAttemptSummary
from chieubai.coach.reasons import MoveReason, MoveValue
from chieubai.coach.replay_frames import ReplayFrames, last_frame
from chieubai.coach.review import Mistake, is_choice
from chieubai.coach.skill import RECENT, skill
from chieubai.core.deal import View
from chieubai.core.record_links import pack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.record_loader import ReplayedRecord, open_deal
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.requests import (
    AttemptRequest,
    DealRequest,
    EmptyRequest,
    GameRequest,
    NextPuzzleRequest,
    PuzzleRequest,
)
from chieubai.service.reviews import find_own_deal, replay_deal

DEALS_REVISITED, MISTAKES_LISTED = 1000, 20
OWN = "own"
"""The theme that asks for the next of the player's own mistakes that is due."""


class OwnMistake(Struct):
    """A mistake in one of the player's past deals, which comes back as a puzzle."""

    game: str
    deal: str
    seat: int
    at: int
    dealt_at: int

    @property
    def fragment(self) -> str:
        """The part of the puzzle's address that follows the #."""
        return f"{self.deal}.{self.seat}.{self.at}"

    @property
    def name(self) -> str:
        """The short name that attempts at it are saved under."""
        return f"{self.deal[-8:]}.{self.seat}.{self.at}"  # a token ends in its record's checksum


class GamePuzzles(Struct):
    """The player's progress through one game's mined puzzles, which are numbered from 1."""

    count: int
    solved: list[int]
    daily: int
    difficulty: int
    """The difficulty that suits the player."""
    newcomer: bool
    """Whether the player is still being set the easiest ones."""
    daily_deal_done: bool
    streak: int


class PuzzleList(Struct):
    """All that the puzzles page shows."""

    games: dict[str, GamePuzzles]
    mistakes: list[OwnMistake]
    """Some of the player's mistakes that are due to be tried."""
    due: int
    later: int
    days_until_next: int | None


class PuzzleAddress(Struct):
    """Where to find a puzzle."""

    fragment: str
    """The part of its address that follows the #."""


class ShownPuzzle(Struct):
    """A puzzle's position, with its answers and their reasons."""

    position: ReplayFrames
    deal: str
    moves: list[MoveValue]
    """The value of each distinct move, best first."""
    answers: list[str]
    """Every legal move that a review would grade best or good."""
    reasons: dict[str, MoveReason | None]
    """The coach's reason for or against each legal move. Where those are too many, it has a few, and the one tried."""
    theme: str
    difficulty: int
    """0 unless it is a mined one that is still set."""


class SavedAttempts(Struct):
    """The puzzles whose attempts were saved."""

    puzzles: list[str]
    shown_today: list[str]
    """Those of them that can't be solved today, since the answer has been shown."""


class PuzzleService:
    """Handles the requests about puzzles."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs
        self._store = jobs.store

    async def listing(self, player: str, request: EmptyRequest) -> PuzzleList:
        """Returns the player's progress in each game's puzzles, and their mistakes that are due."""
        await self._jobs.catch_up(player)
        attempts, today = await self._store.attempts(player), self._jobs.today
        mistakes = await self._mistakes(player)
        days = [(it, attempts[it.name].due(today) if it.name in attempts else today) for it in mistakes]
        due = [it for it, day in days if day is not None and day <= today]
        later = [day - today for _, day in days if day is not None and day > today]
        games = {name: await self._game_puzzles(player, name, attempts) for name in self._jobs.coached}
        return PuzzleList(games, due[:MISTAKES_LISTED], len(due), len(later), min(later, default=None))

    async def daily_tasks(self, player: str, request: GameRequest) -> GamePuzzles:
        """Returns how the player stands with a game's puzzles and daily deal. Unlike `listing`, it reviews nothing."""
        return await self._game_puzzles(player, request.game, await self._store.attempts(player))

    async def next(self, player: str, request: NextPuzzleRequest) -> PuzzleAddress:
        """Picks the mined puzzle that suits the player.

        With a theme, it picks one of that theme; or if there is none, such a mistake of the player's own.
        """
        game, theme, attempts = request.game, request.theme, await self._store.attempts(player)
        mined, difficulty = self._mined(game), (await self._game_puzzles(player, game, attempts)).difficulty
        number = puzzles.next_number(mined, _attempts_by_index(attempts, game), difficulty, theme)
        if theme == OWN:
            for it in (await self.listing(player, EmptyRequest())).mistakes:
                if it.game == game:
                    return PuzzleAddress(it.fragment)
        elif theme and mined[number].theme != theme:
            tried = list(attempts)
            if own := [it for it in await self._mistakes(player, lambda it: it.code == theme) if it.game == game]:
                it = min(own, key=lambda it: tried.index(it.name) if it.name in attempts else -1)
                return PuzzleAddress(it.fragment)
        return PuzzleAddress(str(number + 1))

    async def puzzle(self, player: str, request: PuzzleRequest) -> ShownPuzzle:
        """Returns one puzzle."""
        if request.deal:
            _, deep = await find_own_deal(self._store, player, DealRequest(request.deal, request.seat))
            return await self._jobs.run(player, _puzzle_from_deal, request, deep.get(request.at) if deep else None)
        if not 1 <= request.at <= len(mined := self._mined(request.game)):
            raise Refusal(RefusalCode.NO_PUZZLE, "there is no such puzzle")
        return await self._jobs.run(player, _mined_puzzle, mined[request.at - 1], request.tried)

    async def attempt(self, player: str, request: AttemptRequest) -> SavedAttempts:
        """Saves an attempt at each of the puzzles. Names that are no puzzle's are ignored."""
        names = {f"{game} {at + 1}" for game in self._jobs.coached for at in range(len(self._mined(game)))}
        if set(request.puzzles) - names:
            names |= {it.name for it in await self._mistakes(player, lambda it: True)}
        before, today = await self._store.attempts(player), self._jobs.today
        tried = {
            name: puzzles.with_try(before.get(name), request.right, today, request.shown)
            for name in request.puzzles
            if name in names
        }
        if tried:
            await self._store.save_attempts(player, tried)
        return SavedAttempts(list(tried), [name for name, it in tried.items() if it.shown_on == today])

    def _mined(self, game: str) -> list[Puzzle]:
        if game not in self._jobs.coached:
            raise Refusal(RefusalCode.NO_PUZZLE, "that game has no puzzles")
        return puzzles.load(self._jobs.plugins[game].require_coach().puzzles)

    async def _game_puzzles(self, player: str, game: str, attempts: Mapping[str, PuzzleAttemptSummary]) -> GamePuzzles:
        mined, own = self._mined(game), _attempts_by_index(attempts, game)
        found = skill(
            self._jobs.plugins[game].require_coach(), await self._store.recent_review_totals(player, game, RECENT)
        )
        solved = sorted(at + 1 for at, it in own.items() if it.solved)
        daily = 1 + puzzles.daily_number(mined, self._jobs.today)
        days, today = await self._store.daily_coins(player, game), self._jobs.today
        difficulty = puzzles.fitting_difficulty(found, list(own.values()))
        newcomer = puzzles.is_newcomer(own.values())
        return GamePuzzles(len(mined), solved, daily, difficulty, newcomer, today in days, streak(days, today))

    async def _mistakes(
        self, player: str, wanted: Callable[[Mistake], bool] = lambda it: it.costly
    ) -> list[OwnMistake]:
        deals = await self._store.deals_with_mistakes(player, DEALS_REVISITED)
        found = [(deal, it.at) for deal in deals for it in deal.mistakes or [] if wanted(it)]
        return await self._jobs.run_long(
            player,
            lambda: [OwnMistake(deal.game, pack(deal.record), deal.seat, at, deal.dealt_at) for deal, at in found],
        )


def _attempts_by_index(attempts: Mapping[str, PuzzleAttemptSummary], game: str) -> dict[int, PuzzleAttemptSummary]:
    """Returns the attempts at one game's mined puzzles, by each puzzle's index in its file."""
    return {int(name.split()[1]) - 1: it for name, it in attempts.items() if name.startswith(f"{game} ")}


def _puzzle_from_deal(plugins: GamePlugins, request: PuzzleRequest, deep: GradedMove | None) -> ShownPuzzle:
    played = replay_deal(plugins, DealRequest(request.deal, request.seat)).until(request.at)
    shown = _show_puzzle(played, Puzzle("", request.seat, [], "", 0, 0), request.tried)
    return _regraded(shown, played.plugin.require_coach(), played.deal.view(request.seat), deep) if deep else shown


def _regraded(shown: ShownPuzzle, coach: Coach, view: View, deep: GradedMove) -> ShownPuzzle:
    """Makes a puzzle agree with the deep review of that choice."""
    quick = quick_review(coach, view, shown.reasons)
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


def _mined_puzzle(plugins: GamePlugins, puzzle: Puzzle, tried: str) -> ShownPuzzle:
    return _show_puzzle(open_deal(plugins, puzzle.record, puzzle.seat), puzzle, tried)


def _show_puzzle(played: ReplayedRecord, puzzle: Puzzle, tried: str) -> ShownPuzzle:
    plugin, record, deal = played
    coach, view = plugin.require_coach(), deal.view(puzzle.seat)
    if puzzle.seat not in deal.due or not is_choice(plugin.game, view):
        raise Refusal(RefusalCode.NO_CHOICE, "that seat had no choice there")
    also = [tried] if plugin.game.allows(view, tried) else []
    every = quick_review(coach, view, [*coach.evaluator.candidates(view), *also])
    answers = sound_moves(coach, view, every)
    reasons = {it.move: reason_for(coach, view, every, it) for it in every}
    position, token = last_frame(plugin.game, record, deal, puzzle.seat), pack(record.text())
    return ShownPuzzle(
        position, token, quick_review(coach, view, also), answers, reasons, puzzle.theme, puzzle.difficulty
    )
