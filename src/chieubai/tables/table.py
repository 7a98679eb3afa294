"""A player's table against CPUs. Changes are made one at a time, and each is saved before anyone is told."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom

import msgspec

from chieubai.bots.kit import Kit
from chieubai.game.deal import Json
from chieubai.game.events import net_coins
from chieubai.game.refusal import Refusal
from chieubai.tables import pacing
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import SavedTable, Settings, Store

PLAYER = 0
_RETRY_S = 2

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    """One open page."""

    send: Callable[[Json], None]
    seat: int = PLAYER
    deal: int = 0
    events: int = 0
    """How many of that deal's events it has been sent."""


class Table:
    def __init__(self, kit: Kit, store: Store, saved: SavedTable) -> None:
        self._kit = kit
        self._store = store
        self._id = saved.id
        self._settings = saved.settings
        if saved.deal:
            self._sitting = Sitting.resume(kit.game, saved.deal, saved.purses)
        else:
            self._sitting = self._deal(1, None, {})
        self._unsaved = saved.deal is None
        self._watchers: set[Watcher] = set()
        self._queue = asyncio.Lock()
        self._cpus: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._rest_until = 0.0
        self._rested_events = 0

    async def join(self, watcher: Watcher) -> None:
        async with self._queue:
            if self._unsaved:
                await self._save(self._settings, self._sitting)
                self._unsaved = False
            self._watchers.add(watcher)
            self._tell(watcher)
            if self._cpus is None:
                self._rest()
                self._cpus = asyncio.create_task(self._play_cpus())

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)

    async def close(self) -> None:
        async with self._queue:  # never in the middle of a change
            if self._cpus:
                self._cpus.cancel()

    async def refresh(self, watcher: Watcher) -> None:
        async with self._queue:
            self._tell(watcher)

    async def move(self, seat: int, deal: int, turn: int, move: str) -> None:
        async with self._queue:
            self._expect(deal, turn)
            before = self._sitting.saved(), self._sitting.purses
            self._sitting.deal.apply(seat, move)
            try:
                await self._save(self._settings, self._sitting)
            except Refusal:
                self._sitting = Sitting.resume(self._kit.game, *before)
                raise
            self._rest()
            self._tell_all()

    async def hints(self, seat: int, deal: int, turn: int) -> list[str]:
        async with self._queue:
            self._expect(deal, turn)
            view = self._sitting.deal.view(seat)
        if not view.legal:
            raise Refusal("not_your_turn", "it is not your turn")
        return await asyncio.to_thread(self._kit.hints, view)

    async def skip(self, seat: int, deal: int) -> None:
        """To the end of a deal that this seat has left."""
        async with self._queue:
            self._expect(deal)
            if self._sitting.deal.in_play(seat):
                raise Refusal("still_playing", "you can skip to the end only once you are out")
            ended = await self._played_out()
            await self._save(self._settings, ended)
            self._sitting = ended
            self._tell_all()

    async def new_deal(self, deal: int) -> None:
        """A deal in hand is void, unless someone has gone out: then it is played out and settled first."""
        async with self._queue:
            self._expect(deal)
            cut_short = not self._sitting.deal.over
            if self._sitting.deal.winner is None:
                old = Sitting(self._sitting.number, self._sitting.deal, self._sitting.brought, void=cut_short)
            else:
                old = await self._played_out()
            new = self._deal(old.number + 1, old.deal.next_opener, old.purses)
            await self._save(self._settings, old, new)
            self._sitting, self._rested_events = new, 0
            self._rest()
            self._tell_all(_summary(old) if cut_short else None)

    async def change_settings(self, changes: Json) -> None:
        async with self._queue:
            if "rules" in changes:
                changes["rules"] = self._kit.game.rulebook.settings(changes["rules"])["text"]
            settings = msgspec.structs.replace(self._settings, **changes)
            await self._save(settings, self._sitting)
            self._settings = settings
            self._tell_all()

    def _deal(self, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        return Sitting(number, self._kit.game.shuffle(self._settings.rules, opener, SystemRandom()), purses)

    def _expect(self, deal: int, turn: int | None = None) -> None:
        if deal != self._sitting.number or turn not in (None, self._sitting.deal.turn):
            raise Refusal("stale", "the table has moved on since")

    async def _save(self, settings: Settings, *sittings: Sitting) -> None:
        try:
            await self._store.save(self._id, settings, sittings[-1].purses, [sitting.saved() for sitting in sittings])
        except sqlite3.Error as error:
            log.error("Could not save table %d: %s", self._id, error)
            raise Refusal("not_saved", f"the server could not save that: {error}") from None

    async def _played_out(self) -> Sitting:
        """A copy of the sitting, finished by CPUs that don't stop to search."""
        sitting = self._sitting.copy(self._kit.game)
        bot, deal = self._kit.levels[self._settings.level], sitting.deal

        def play() -> None:
            while not deal.over:
                deal.apply(deal.due[0], bot(deal.view(deal.due[0]), Random(), 0))

        await asyncio.to_thread(play)
        return sitting

    def _rest(self) -> None:
        deal = self._sitting.deal
        events = deal.events(PLAYER)
        seconds = pacing.rest(self._settings.pace, events[self._rested_events :][-4:], deal.turn == 0)
        self._rest_until, self._rested_events = asyncio.get_running_loop().time() + seconds, len(events)
        self._changed.set()

    async def _play_cpus(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            try:
                await self._play_one_cpu()
            except Exception as error:
                if isinstance(error, Refusal) and error.code == "stale":
                    continue
                if not isinstance(error, Refusal):
                    log.exception("A CPU failed at table %d", self._id)
                for watcher in self._watchers:
                    watcher.send(refusal_message(error if isinstance(error, Refusal) else FAULT))
                await asyncio.sleep(_RETRY_S)
                self._changed.set()

    async def _play_one_cpu(self) -> None:
        async with self._queue:
            number, deal = self._sitting.number, self._sitting.deal
            seat = next((seat for seat in deal.due if seat != PLAYER), None)
            if seat is None:
                return
            turn, view = deal.turn, deal.view(seat)
        move = await asyncio.to_thread(self._kit.levels[self._settings.level], view, Random(), 1)
        await asyncio.sleep(self._rest_until - asyncio.get_running_loop().time())
        await self.move(seat, number, turn, move)

    def _tell_all(self, previous: Json | None = None) -> None:
        for watcher in self._watchers:
            self._tell(watcher, previous)

    def _tell(self, watcher: Watcher, previous: Json | None = None) -> None:
        sitting, deal, seat = self._sitting, self._sitting.deal, watcher.seat
        events = deal.events(seat)
        first = watcher.events if watcher.deal == sitting.number else 0
        watcher.deal, watcher.events = sitting.number, len(events)
        purses, record = sitting.purses, deal.record()
        watcher.send(
            {
                "type": "state",
                "deal": sitting.number,
                "turn": deal.turn,
                "seat": seat,
                "rules": record.tags["Rules"],
                "settings": self._settings,
                "purses": [purses[other] for other in range(deal.seats)],
                "refilled": list(sitting.refills),
                "over": deal.over,
                "winner": deal.winner,
                "in_play": deal.in_play(seat),
                "moved": any(mover == seat for mover, _ in record.moves),
                "scene": deal.view(seat).scene(),
                "first_event": first,
                "events": events[first:],
                "previous": previous,
            }
        )


FAULT = Refusal("fault", "the server met a fault; its log says more")


def refusal_message(refusal: Refusal) -> Json:
    return {"type": "refused", "code": refusal.code, "message": str(refusal), "details": refusal.details}


def _summary(sitting: Sitting) -> Json:
    coins = net_coins(sitting.deal.transfers, sitting.deal.seats)
    return {"void": sitting.void, "coins": coins, "refilled": list(sitting.refills)}
