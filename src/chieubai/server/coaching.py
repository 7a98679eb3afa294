"""The coach's routes. A deal travels as a token in a POST, so it stays out of logs."""

import asyncio
import datetime
import json
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from chieubai.coach import frames, puzzles, review
from chieubai.coach.course import Course
from chieubai.coach.progress import progress
from chieubai.game.deal import Json, outcomes
from chieubai.game.record import BadRecord, Record, read_records
from chieubai.game.refusal import Refusal, quoted
from chieubai.game.replay import replay
from chieubai.game.text import decode, fold
from chieubai.server.house import House
from chieubai.server.identity import player_key
from chieubai.server.site import address_of
from chieubai.tables.history import MAX_EXPORTED, History
from chieubai.tables.sitting import STARTING_PURSE
from chieubai.tables.watcher import refusal_message

MAX_BODY_BYTES = 1_000_000
MAX_IMPORTED = 500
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
        self._waiting = 0
        self._judged: OrderedDict[str, review.Judgement] = OrderedDict()

    def routes(self) -> list[Route]:
        asked = [
            self.frames,
            self.judge,
            self.summary,
            self.deals,
            self.export,
            self.puzzles,
            self.puzzle,
            self.progress,
        ]
        return [self._route("import", None), *(self._route(answer.__name__, answer) for answer in asked)]

    async def frames(self, question: _Question, history: History) -> Json:
        course, record = await self._work(lambda: open_deal(self._house, question.deal, question.seat))
        shown = await self._work(lambda: frames.frames(course.kit.game, record, question.seat))
        return shown | {"record": record.text()}

    async def judge(self, question: _Question, history: History) -> Json:
        _, _, judged = await self._review(question, lambda choice: choice.at == question.at)
        if not judged:
            raise Refusal("no_choice", "that seat had no choice there")
        return {"coins": judged[0][0].coins, **msgspec.structs.asdict(judged[0][1])}

    async def summary(self, question: _Question, history: History) -> Json:
        course, record, judged = await self._review(question, lambda choice: True)
        summary = review.summarise(replay(course.kit.game, record), question.seat, judged)
        mistakes = [
            {
                "at": choice.at,
                "code": found.reason.code if found.reason else "",
            }
            for choice, found in judged
            if found.grade in review.COSTLY
        ]
        await history.note_review(frames.unpack(question.deal), question.seat, -summary.play, mistakes)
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
        about: Json
        if question.deal:
            course, record, judged = await self._review(question, lambda choice: choice.at == question.at)
            if not judged:
                raise Refusal("no_choice", "that seat had no choice there")
            record, seat, about = Record(record.tags, record.moves[: question.at]), question.seat, {"theme": "own"}
            answers, margin = _as_good(course, *judged[0]), judged[0][1].loss
        else:
            course = self._course(question.game)
            if question.at >= len(mined := puzzles.load(course.puzzles)):
                raise Refusal("no_puzzle", "there is no such puzzle")
            found = mined[question.at]
            record, seat = open_deal(self._house, frames.pack(found.record), found.seat)[1], found.seat
            answers, margin, about = (
                found.answers,
                found.margin,
                {"theme": found.theme, "difficulty": found.difficulty, "of": len(mined)},
            )
        shown = await self._work(lambda: frames.frames(course.kit.game, record, seat))
        view = replay(course.kit.game, record).view(seat)
        reasons = await self._work(
            lambda: {move: course.reason(view, move, answers[0]) for move in view.legal if move not in answers}
        )
        reasons |= {move: course.why(view, move) for move in answers}
        deal = {"deal": frames.pack(record.text()), "frames": shown["frames"][-1:]}
        return shown | deal | about | {"answers": answers, "margin": margin, "reasons": reasons}

    async def progress(self, question: _Question, history: History) -> Json:
        game = self._course(question.game).kit.game
        await history.catch_up(self._outcomes)
        return await asyncio.to_thread(progress, game, await history.own_table(game.name), STARTING_PURSE)

    def _import(self, data: bytes) -> Json:
        found: list[Json] = []
        for record in read_records(decode(data)):
            if len(found) >= MAX_IMPORTED:
                raise Refusal("too_many_records", f"a file may hold {MAX_IMPORTED} records here", most=MAX_IMPORTED)
            try:
                if isinstance(record, BadRecord):
                    raise record
                game = record.read_tag("Game", self._course).kit.game
                deal = replay(game, record)
                if len(record.text().encode()) >= frames.MAX_RECORD_BYTES:
                    raise BadRecord(
                        f"the record is longer than {frames.MAX_RECORD_BYTES:,} bytes", record.line_of("Game")
                    )
                found.append(
                    {
                        "game": game.name,
                        "deal": frames.pack(record.text()),
                        "seats": deal.seats,
                        "line": record.line_of("Game"),
                    }
                )
            except BadRecord as error:
                found.append({"error": str(error), "line": error.line})
        return {"records": found}

    async def _review(
        self, question: _Question, wanted: Callable[[review.Choice], bool]
    ) -> tuple[Course, Record, list[tuple[review.Choice, review.Judgement]]]:
        course, record = await self._work(lambda: open_deal(self._house, question.deal, question.seat))
        choices = await self._work(lambda: list(filter(wanted, review.choices(course.kit.game, record, question.seat))))
        await self._house.warming[course.kit.game.name].wait()
        judged = []
        for choice in choices:
            name = json.dumps([choice.view.request(), choice.played])
            if not (found := self._judged.get(name)):
                found = self._judged[name] = await self._work(partial(review.judge, course, choice.view, choice.played))
                while len(self._judged) > _REMEMBERED:
                    self._judged.popitem(last=False)
            judged.append((choice, found))
        return course, record, judged

    async def _work(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Refusal("coach_busy", "the coach has too many questions just now; try again shortly")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            self._waiting -= 1

    def _course(self, name: str) -> Course:
        return course_of(self._house, name)

    def _outcomes(self, text: str) -> str | None:
        try:
            record = open_deal(self._house, frames.pack(text), 0)[1]
        except Refusal:
            return None
        deal = replay(self._course(record.tags["Game"]).kit.game, record)
        return msgspec.json.encode(outcomes(deal)).decode() if deal.over or record.void else None

    def _route(self, name: str, answer: Callable[[_Question, History], Awaitable[Json]] | None) -> Route:
        async def respond(request: Request) -> Response:
            try:
                self._house.limits.ask(address_of(request))
                data = await _body(request)
                if answer is None:
                    body = await self._work(lambda: self._import(data))
                else:
                    history = History(self._house.lobby.store, player_key(request) or "")
                    body = await answer(msgspec.json.decode(data, type=_Question), history)
            except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
                body = refusal_message(Refusal("bad_message", f"unreadable question: {error}"))
            except Refusal as refusal:
                body = refusal_message(refusal)
            return Response(
                msgspec.json.encode(body), media_type="application/json", headers={"Cache-Control": "no-store"}
            )

        return Route(f"/api/coach/{name}", respond, methods=["POST"])


def course_of(house: House, name: str) -> Course:
    if course := house.courses.get("".join(filter(str.isalnum, fold(name)))):
        return course
    raise Refusal("no_game", f"unknown game {quoted(name)}; choose from: {', '.join(house.courses)}")


def open_deal(house: House, token: str, seat: int) -> tuple[Course, Record]:
    """A record that is known to replay, and to have that seat."""
    try:
        record = next(read_records(frames.unpack(token)), BadRecord("there is no record", 1))
        if isinstance(record, BadRecord):
            raise record
        course = record.read_tag("Game", lambda name: course_of(house, name))
        if seat >= replay(course.kit.game, record).seats:
            raise Refusal("no_seat", f"this deal has no seat {seat}")
    except BadRecord as error:
        raise Refusal("bad_link", f"line {error.line}: {error}") from None
    return course, record


def _as_good(course: Course, choice: review.Choice, found: review.Judgement) -> list[str]:
    near = [move for move, value in found.values.items() if value > found.values[found.best] - course.small_loss]
    kinds = {course.alike(choice.view, move) for move in near}
    return list(
        dict.fromkeys(
            [
                *near,
                *(
                    move
                    for move in choice.view.legal
                    if course.alike(choice.view, move) in kinds and move != found.played
                ),
            ]
        )
    )


def _with_token(row: Json) -> Json:
    record = row.pop("record")
    return row | {"deal": frames.pack(record), "game": record.split('"')[1]}


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Refusal("too_large", f"a request may be {MAX_BODY_BYTES:,} bytes at most")
    return bytes(body)
