"""A table against CPUs. Changes are made one at a time, and each is saved before anyone is told."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random, SystemRandom
from typing import TypeVar

import msgspec

from chieubai.bots.kit import Kit
from chieubai.game.deal import SPECTATOR, Json, View
from chieubai.game.refusal import Refusal
from chieubai.tables import pacing
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import SavedTable, Settings, Store
from chieubai.tables.thinking import Thinking
from chieubai.tables.watcher import FAULT, OWNER, Watcher, public_state, refusal_message

T = TypeVar("T")

_RETRY_S = 2
_CLAIM_EFFORT = 0.2
"""So that three CPUs can all answer an offer within its shortest pause."""

log = logging.getLogger(__name__)


class Table:
    def __init__(self, kit: Kit, store: Store, thinking: Thinking, saved: SavedTable) -> None:
        self._kit = kit
        self._store = store
        self._thinking = thinking
        self._id = saved.id
        self._settings = saved.settings
        self._current = Sitting.resume(kit.game, saved.deal, saved.purses) if saved.deal else None
        self._on_disk = saved
        self._watchers: set[Watcher] = set()
        self._queue = asyncio.Lock()
        self._running: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._rest_until = 0.0
        self._rested_events = 0
        self._thought: tuple[object, str] = None, ""

    @property
    def _sitting(self) -> Sitting:
        if self._current is None:
            raise Refusal("not_started", "the host has not dealt yet")
        return self._current

    async def join(self, watcher: Watcher) -> None:
        async with self._queue:
            await self._arrive(watcher)
            if self._running is None:
                self._rest()
                self._running = asyncio.create_task(self._run())
            self._watchers.add(watcher)
            self._tell()

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)

    async def close(self) -> None:
        async with self._queue:  # never in the middle of a change
            if self._running:
                self._running.cancel()

    async def refresh(self, watcher: Watcher) -> None:
        async with self._queue:
            watcher.last = None
            self._tell()

    async def move(self, watcher: Watcher, deal: int, turn: int, move: str) -> None:
        async with self._queue:
            self._expect(deal, turn)
            await self._apply(self._seat_due(watcher), move)

    async def advise(self, watcher: Watcher, deal: int, turn: int, think: Callable[[Kit, View, float], T]) -> T:
        """Anything worked out for a player who is to move, from their view and the effort that can be afforded."""
        async with self._queue:
            self._expect(deal, turn)
            view, kit = self._sitting.deal.view(self._seat_due(watcher)), self._kit
        return await self._thinking.run(lambda effort: think(kit, view, effort))

    async def skip(self, watcher: Watcher, deal: int) -> None:
        """To the end of a deal that no person is still in."""
        async with self._queue:
            self._expect(deal)
            if any(map(self._sitting.deal.in_play, self._peoples_seats())):
                raise Refusal("still_playing", "you can skip to the end only once you are out")
            ended = await self._played_out()
            await self._save(ended)
            self._current = ended
            self._tell()

    async def new_deal(self, watcher: Watcher, deal: int) -> None:
        async with self._queue:
            self._expect(deal)
            await self._deal_again()

    async def change_settings(self, watcher: Watcher, changes: Json) -> None:
        async with self._queue:
            settings = self._changed_settings(self._kit, changes)
            await self._store.save_settings(self._id, settings)
            self._settings, watcher.last = settings, None  # an answer is due even if nothing changed
            self._tell()

    # What other kinds of table do differently.

    async def _arrive(self, watcher: Watcher) -> None:
        if self._current is None:
            await self._deal_again()

    def _peoples_seats(self) -> list[int]:
        """The seats that no CPU plays for now."""
        return [OWNER]

    def _next_sitting(self, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        return self._shuffle(self._kit, number, opener, purses)

    def _may_void(self) -> bool:
        return True

    async def _keep_time(self) -> float:
        """Do what has fallen due, and say when to look again."""
        return inf

    def _shown_to_all(self) -> Json:
        return public_state(self._sitting) | {"settings": self._settings}

    def _tell(self, previous: Json | None = None) -> None:
        if self._current:
            common = self._shown_to_all()
            for watcher in self._watchers:
                watcher.tell(self._current, common, previous)

    def _rest(self) -> None:
        """A public step has been taken: give people time to see it."""
        if self._current:
            events = self._current.deal.events(SPECTATOR)
            seconds = pacing.rest(self._settings.pace, events[self._rested_events :][-4:], self._current.deal.turn == 0)
            self._rest_until, self._rested_events = now() + seconds, len(events)
        self._changed.set()

    # Changes. The queue is held for each.

    def _changed_settings(self, kit: Kit, changes: Json) -> Settings:
        if unknown := set(changes) - set(Settings.__struct_fields__):
            raise Refusal("not_shared", f"only a shared table has the setting {min(unknown)}")
        rules = kit.game.rulebook.settings(changes.get("rules", self._settings.rules))["text"]
        return msgspec.structs.replace(self._settings, **changes | {"rules": rules})

    def _expect(self, deal: int, turn: int | None = None) -> None:
        if deal != self._sitting.number or turn not in (None, self._sitting.deal.turn):
            raise Refusal("stale", "the table has moved on since")

    def _seat_due(self, watcher: Watcher) -> int:
        seat, deal = watcher.seat(self._sitting), self._sitting.deal
        if seat not in deal.due:  # in words that say nothing of who is
            raise (
                Refusal("deal_over", "the deal is over")
                if deal.over
                else Refusal("not_your_turn", "it is not your turn")
            )
        return seat

    async def _apply(self, seat: int, move: str) -> None:
        sitting = self._sitting
        sealed = sitting.deal.sealed
        sitting.deal.apply(seat, move, pause=True)
        try:
            await self._save(sitting)
        except Refusal:
            assert self._on_disk.deal
            sitting.deal = Sitting.resume(sitting.game, self._on_disk.deal, self._on_disk.purses).deal
            raise
        if sealed:
            self._changed.set()  # the offer's pause runs on, however many answer it
        else:
            self._rest()
        self._tell()

    async def _deal_again(self) -> None:
        """A deal in hand is void if it may be and nobody has gone out. Otherwise it is played out and settled."""
        if self._current is None:
            old, summary = [], None
            new = self._next_sitting(1, None, {})
        else:
            cut_short, last = not self._current.deal.over, self._current.settled()
            if not last.deal.over:
                void = last.deal.winner is None and self._may_void()
                last = replace(last, void=True) if void else await self._played_out()
            old, new = [last], self._next_sitting(last.number + 1, last.deal.next_opener, last.purses)
            summary = last.summary(new.accounts) if cut_short else None
        await self._save(*old, new)
        self._current, self._rested_events = new, 0
        self._rest()
        self._tell(summary)

    def _shuffle(self, kit: Kit, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        game, rules = kit.game, self._settings.rules
        if opener is not None and opener >= game.rulebook.read(rules).players:
            opener = None  # that seat has left the table
        return Sitting(number, game, game.shuffle(rules, opener, SystemRandom()), purses)

    async def _save(self, *sittings: Sitting) -> None:
        settled = [sitting.settled() for sitting in sittings]
        deals, purses = [sitting.saved() for sitting in settled], settled[-1].purses
        self._on_disk = await self._store.save(self._on_disk, settled[-1].game.name, purses, deals)

    async def _played_out(self) -> Sitting:
        """A copy of the sitting, finished by CPUs that don't stop to search."""
        sitting, bot = self._sitting.copy(), self._kit.levels[self._settings.level]

        def play(effort: float) -> None:
            deal = sitting.deal
            while not deal.over:
                deal.apply(deal.due[0], bot(deal.view(deal.due[0]), Random(), 0))

        await self._thinking.run(play)
        return sitting

    # What happens with no message: CPUs' moves, and steps that need none.

    async def _run(self) -> None:
        while True:
            self._changed.clear()
            try:
                wake = min(await self._keep_time(), await self._step())
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("Table %d met a fault", self._id)
                for watcher in self._watchers:
                    watcher.send(refusal_message(error if isinstance(error, Refusal) else FAULT))
                await asyncio.sleep(_RETRY_S)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(None if wake == inf else max(0, wake - now())):
                    await self._changed.wait()

    async def _step(self) -> float:
        """Sealed answers are made at once, inside the offer's pause, and other steps when the pause is over."""
        async with self._queue:
            if self._current is None or self._current.deal.over:
                return inf
            deal, people = self._current.deal, self._peoples_seats()
            seat = next((seat for seat in deal.due if seat not in people), None)
            question = self._current.number, deal.turn, seat
            if seat is None and deal.due:
                return inf
            if seat is None or self._thought[0] == question:
                if now() < self._rest_until and not (deal.due and deal.sealed):
                    return self._rest_until
                if seat is None:
                    deal.advance()  # saved already: the record leads to it
                    self._rest()
                    self._tell()
                else:
                    await self._apply(seat, self._thought[1])
                return 0
            view, bot = deal.view(seat), self._kit.levels[self._settings.level]
            usual = _CLAIM_EFFORT if deal.sealed else 1
        self._thought = question, await self._thinking.run(lambda effort: bot(view, Random(), usual * effort))
        return 0


def now() -> float:
    return asyncio.get_running_loop().time()
