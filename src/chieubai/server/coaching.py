"""The coach's routes. A deal travels as a token in a POST, so it stays out of logs."""

import asyncio
import datetime
import json
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO, TypeVar, cast

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from chieubai.coach import frames, puzzles, review
from chieubai.coach.course import Course
from chieubai.coach.progress import progress
from chieubai.coach.records import Replayed, imported, open_deal, pack, unpack
from chieubai.game.deal import Json, by_game_name, outcomes
from chieubai.game.refusal import Refusal
from chieubai.game.text import open_text
from chieubai.server.house import House
from chieubai.server.identity import player_key
from chieubai.server.limits import body_chunks, read_body
from chieubai.server.site import address_of
from chieubai.tables.history import MAX_EXPORTED, History
from chieubai.tables.sitting import STARTING_PURSE
from chieubai.tables.watcher import refusal_message

MAX_BODY_BYTES = 1_000_000
MAX_IMPORT_BYTES = 40_000_000
"""Room for the longest export."""
MAX_WAITING = 40
_REMEMBERED = 2000

T = TypeVar("T")
_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class _Question(msgspec.Struct):
    deal: str = ""
    seat: _Count = 0
    at: _Count = 0
    game: str = ""
    page: _Count = 0


class Coaching:
    def __init__(self, house: House) -> None:
        self._house = house
        self._thread = ThreadPoolExecutor(1, "coach")  # its own, so that no CPU waits for a review
        self._importing = ThreadPoolExecutor(1, "import")  # nor a review for a long file
        self._waiting = 0
        self._judged: OrderedDict[str, review.Judgement] = OrderedDict()

    def routes(self) -> list[Route]:
        asked = self.frames, self.judge, self.summary, self.deals, self.export, self.puzzles, self.puzzle, self.progress
        answers = {"import": self._import} | {answer.__name__: partial(self._ask, answer) for answer in asked}
        return [self._route(name, answer) for name, answer in answers.items()]

    async def frames(self, question: _Question, history: History) -> Json:
        course, record, _ = await self._open(question)
        shown = await self._work(lambda: frames.frames(course.kit.game, record, question.seat))
        return shown | {"record": record.text()}

    async def judge(self, question: _Question, history: History) -> Json:
        choice, found = await self._judge_one(await self._open(question), question)
        return {"coins": choice.coins, **msgspec.structs.asdict(found)}

    async def summary(self, question: _Question, history: History) -> Json:
        played = await self._open(question)
        choices = await self._choices(played, question.seat)
        judged = [(choice, await self._judge(played.course, choice)) for choice in choices]
        summary = review.summarise(played.deal, question.seat, judged)
        mistakes = [
            {"at": choice.at, "code": found.reason.code if found.reason else ""}
            for choice, found in judged
            if found.grade in review.COSTLY
        ]
        await history.note_review(unpack(question.deal), question.seat, -summary.play, mistakes)
        return msgspec.structs.asdict(summary)

    async def deals(self, question: _Question, history: History) -> Json:
        await history.catch_up(self._outcomes)
        deals = await history.deals(question.page)
        return {"deals": [_with_token(deal) for deal in deals]}

    async def export(self, question: _Question, history: History) -> Json:
        await history.catch_up(self._outcomes)
        return {"text": "\n".join(deal["record"] for deal in reversed(await history.deals(0, MAX_EXPORTED)))}

    async def puzzles(self, question: _Question, history: History) -> Json:
        games = {name: puzzles.load(course.puzzles) for name, course in self._house.courses.items()}
        today = datetime.date.today().toordinal()
        return {
            "games": {name: [[puzzle.theme, puzzle.difficulty] for puzzle in mined] for name, mined in games.items()},
            "daily": {name: today % len(mined) for name, mined in games.items()},
            "mistakes": [_with_token(mistake) for mistake in await history.mistakes()],
        }

    async def puzzle(self, question: _Question, history: History) -> Json:
        """A mined one by its number, `at`; or with a deal, a mistake made there."""
        if question.deal:
            played = await self._open(question)
            choice, found = await self._judge_one(played, question)
            answers = puzzles.answers_to_mistake(played.course, choice.view, found)
            shown = await self._work(lambda: _puzzle(played.until(question.at), question.seat, answers))
            return shown | {"theme": "own", "margin": found.loss}
        courses = self._house.courses
        mined = puzzles.load(by_game_name(courses, question.game).puzzles)
        if question.at >= len(mined):
            raise Refusal("no_puzzle", "there is no such puzzle")
        one = mined[question.at]
        shown = await self._work(lambda: _puzzle(open_deal(courses, one.record, one.seat), one.seat, one.answers))
        return shown | {"theme": one.theme, "margin": one.margin, "difficulty": one.difficulty, "of": len(mined)}

    async def progress(self, question: _Question, history: History) -> Json:
        game = by_game_name(self._house.courses, question.game).kit.game
        await history.catch_up(self._outcomes)
        return await asyncio.to_thread(progress, game, await history.own_table(game.name), STARTING_PURSE)

    async def _open(self, question: _Question) -> Replayed:
        return await self._work(lambda: open_deal(self._house.courses, unpack(question.deal), question.seat))

    async def _choices(self, played: Replayed, seat: int) -> list[review.Choice]:
        return await self._work(lambda: list(review.choices(played.course.kit.game, played.record, seat)))

    async def _judge_one(self, played: Replayed, question: _Question) -> tuple[review.Choice, review.Judgement]:
        for choice in await self._choices(played, question.seat):
            if choice.at == question.at:
                return choice, await self._judge(played.course, choice)
        raise Refusal("no_choice", "that seat had no choice there")

    async def _judge(self, course: Course, choice: review.Choice) -> review.Judgement:
        name = json.dumps([choice.view.request(), choice.played])
        if not (found := self._judged.get(name)):
            await self._house.warming[course.kit.game.name].wait()
            found = self._judged[name] = await self._work(partial(review.judge, course, choice.view, choice.played))
            while len(self._judged) > _REMEMBERED:
                self._judged.popitem(last=False)
        return found

    async def _work(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Refusal("coach_busy", "the coach has too many questions just now; try again shortly")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            self._waiting -= 1

    def _outcomes(self, text: str) -> str | None:
        try:
            _, record, deal = open_deal(self._house.courses, text, 0)
        except Refusal:
            return None
        return msgspec.json.encode(outcomes(deal)).decode() if deal.over or record.void else None

    async def _import(self, request: Request) -> Json:
        """The body is a file of records, and `page` in the query says which of them to read."""
        page = msgspec.convert(request.query_params.get("page", "0"), _Count, strict=False)
        with self._house.limits.upload(address_of(request)), SpooledTemporaryFile(MAX_BODY_BYTES) as file:
            try:
                async for chunk in body_chunks(request, MAX_IMPORT_BYTES):
                    file.write(chunk)
                file.seek(0)
            except OSError as error:
                raise Refusal("not_saved", f"the server has no room for that file: {error.strerror}") from None
            return await asyncio.wrap_future(
                self._importing.submit(lambda: imported(self._house.courses, open_text(cast(BinaryIO, file)), page))
            )

    async def _ask(self, answer: Callable[[_Question, History], Awaitable[Json]], request: Request) -> Json:
        question = msgspec.json.decode(await read_body(request, MAX_BODY_BYTES), type=_Question)
        return await answer(question, History(self._house.lobby.store, player_key(request) or ""))

    def _route(self, name: str, answer: Callable[[Request], Awaitable[Json]]) -> Route:
        async def respond(request: Request) -> Response:
            try:
                self._house.limits.ask(address_of(request))
                body = await answer(request)
            except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
                body = refusal_message(Refusal("bad_message", f"unreadable question: {error}"))
            except Refusal as refusal:
                body = refusal_message(refusal)
            return Response(
                msgspec.json.encode(body), media_type="application/json", headers={"Cache-Control": "no-store"}
            )

        return Route(f"/api/coach/{name}", respond, methods=["POST"])


def _puzzle(played: Replayed, seat: int, answers: list[str]) -> Json:
    course, record, deal = played
    view = deal.view(seat)
    return frames.described(course.kit.game, record, deal, seat) | {
        "deal": pack(record.text()),
        "frames": [frames.frame(deal, seat)],
        "answers": answers,
        "reasons": {
            move: course.why(view, move) if move in answers else course.reason(view, move, answers[0])
            for move in view.legal
        },
    }


def _with_token(row: Json) -> Json:
    record = row.pop("record")
    return row | {"deal": pack(record), "game": record.split('"')[1]}  # a saved record starts with its Game tag
