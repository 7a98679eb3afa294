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
_CLAIM_EFFORT = 0.2
"""So that three CPUs can all answer an offer within its shortest pause."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    """One open page."""

    send: Callable[[Json], None]
    seat: int = PLAYER
    deal: int = 0
    events: int = 0
    """How many of that deal's events it has been sent."""
    last: Json | None = None
    """The state that it was last sent, less the events."""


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
            watcher.last = None
            self._tell(watcher)

    async def move(self, seat: int, deal: int, turn: int, move: str) -> None:
        async with self._queue:
            self._expect(deal, turn)
            before = self._sitting.saved(), self._sitting.purses
            sealed = self._sitting.deal.sealed
            self._sitting.deal.apply(seat, move, pause=True)
            try:
                await self._save(self._settings, self._sitting)
            except Refusal:
                self._sitting = Sitting.resume(self._kit.game, *before)
                raise
            if sealed:
                self._changed.set()  # the offer's pause runs on, however many answer it
            else:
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
            cut_short, now = not self._sitting.deal.over, self._sitting.settled(self._kit.game)
            if now.deal.winner is None:
                old = Sitting(now.number, now.deal, now.brought, void=not now.deal.over)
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
            for watcher in self._watchers:
                watcher.last = None  # an answer is due even if nothing changed
            self._tell_all()

    def _deal(self, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        game, rules = self._kit.game, self._settings.rules
        if opener is not None and opener >= game.rulebook.read(rules).players:
            opener = None  # that seat has left the table
        return Sitting(number, game.shuffle(rules, opener, SystemRandom()), purses)

    def _expect(self, deal: int, turn: int | None = None) -> None:
        if deal != self._sitting.number or turn not in (None, self._sitting.deal.turn):
            raise Refusal("stale", "the table has moved on since")

    async def _save(self, settings: Settings, *sittings: Sitting) -> None:
        settled = [sitting.settled(self._kit.game) for sitting in sittings]
        try:
            await self._store.save(self._id, settings, settled[-1].purses, [sitting.saved() for sitting in settled])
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
                await self._take_one_step()
            except Exception as error:
                if isinstance(error, Refusal) and error.code == "stale":
                    continue
                if not isinstance(error, Refusal):
                    log.exception("A CPU failed at table %d", self._id)
                for watcher in self._watchers:
                    watcher.send(refusal_message(error if isinstance(error, Refusal) else FAULT))
                await asyncio.sleep(_RETRY_S)
                self._changed.set()

    async def _take_one_step(self) -> None:
        """A CPU's move, or a step that needs none. Sealed answers are made at once, inside the offer's pause."""
        async with self._queue:
            number, deal, paused = self._sitting.number, self._sitting.deal, self._sitting.paused
            seat = next((seat for seat in deal.due if seat != PLAYER), None)
            turn, sealed, view = deal.turn, deal.sealed, None if seat is None else deal.view(seat)
        if view:
            bot, effort = self._kit.levels[self._settings.level], _CLAIM_EFFORT if sealed else 1
            move = await asyncio.to_thread(bot, view, Random(), effort)
            await asyncio.sleep(0 if sealed else self._rest_until - asyncio.get_running_loop().time())
            await self.move(view.seat, number, turn, move)
        elif paused:
            await asyncio.sleep(self._rest_until - asyncio.get_running_loop().time())
            async with self._queue:
                self._expect(number, turn)
                self._sitting.deal.advance()  # saved already: the record leads to it
                self._rest()
                self._tell_all()

    def _tell_all(self, previous: Json | None = None) -> None:
        for watcher in self._watchers:
            self._tell(watcher, previous)

    def _tell(self, watcher: Watcher, previous: Json | None = None) -> None:
        sitting, deal, seat = self._sitting, self._sitting.deal, watcher.seat
        events = deal.events(seat)
        first = watcher.events if watcher.deal == sitting.number else 0
        purses, record = sitting.purses, deal.record()
        state = {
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
            "moved": sum(mover == seat for mover, _ in record.moves),
            "scene": deal.view(seat).scene(),
        }
        if state != watcher.last:  # even an unchanged state would tell of another seat's secret answer
            watcher.deal, watcher.events, watcher.last = sitting.number, len(events), state
            watcher.send(state | {"first_event": first, "events": events[first:], "previous": previous})


FAULT = Refusal("fault", "the server met a fault; its log says more")


def refusal_message(refusal: Refusal) -> Json:
    return {"type": "refused", "code": refusal.code, "message": str(refusal), "details": refusal.details}


def _summary(sitting: Sitting) -> Json:
    coins = net_coins(sitting.deal.transfers, sitting.deal.seats)
    return {"void": sitting.void, "coins": coins, "refilled": list(sitting.refills)}
