"""People at a shared table, with no sockets between."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from chieubai.game.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.tables.lobby import Lobby
from chieubai.tables.store import Store
from chieubai.tables.watcher import Watcher
from tests.hosting import make_shared

LAN, MINH = 4, 5


class Guest(Watcher):
    def __init__(self):
        self.heard = []
        super().__init__(self.heard.append)

    def latest(self, kind):
        return next((message for message in reversed(self.heard) if message["type"] == kind), None)

    @property
    def state(self):
        return self.latest("state")

    @property
    def company(self):
        return self.latest("company")


class Evening:
    def __init__(self, database):
        self.database, self.lobby, self.doors = database, Lobby(Store(database), GAMES), {}

    async def begin(self, deal, *names, **choices):
        self.code = await make_shared(self.lobby.store, deal, {name: name for name in names}, **choices)
        return [await self.come(name) for name in names]

    async def come(self, key, name=None):
        guest = Guest()
        door = self.doors[guest] = AsyncExitStack()
        self.table = await door.enter_async_context(self.lobby.sit_with(self.code, key, name, guest))
        return guest

    async def go(self, guest):
        await self.doors.pop(guest).aclose()

    async def move(self, guest, move):
        await self.table.move(guest, guest.state["deal"], guest.state["turn"], move)


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.002)


async def refused(code, attempt):
    with pytest.raises(Refusal) as refusal:
        await attempt
    assert refusal.value.code == code
