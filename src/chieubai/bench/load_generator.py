"""Seats simulated players at the tables of running servers, and records how the servers cope. It is all on loopback."""

import asyncio
import gc
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from chieubai.bench.live_deployment import LiveDeployment, ResourceUsage
from chieubai.bench.simulated_player import MoveTicker, ResponseLog, SimulatedPlayer


@dataclass(frozen=True)
class LoadRecording:
    """Holds what was measured over one stretch of play."""

    before: ResourceUsage
    after: ResourceUsage
    seconds: dict[str, list[float]]
    """The response times, by the kind of request."""
    refusals: Counter[str]
    """The refusals since the first player arrived, by code."""
    players: int

    @property
    def moves(self) -> int:
        return len(self.seconds["move"])

    def increase(self, *fields: str) -> float:
        """Returns how much these fields of `ResourceUsage` grew, added together."""
        return sum(float(getattr(self.after, name) - getattr(self.before, name)) for name in fields)

    def metric_increase(self, name: str) -> float:
        return self.after.metrics[name] - self.before.metrics[name]


class LoadGenerator:
    """Opens tables of simulated players, who each connect to one of the servers at random."""

    def __init__(self, deployment: LiveDeployment, tasks: asyncio.TaskGroup) -> None:
        self.tasks = tasks
        """Every task in this group is cancelled when the load ends."""
        self.chance = Random()
        self._deployment = deployment
        self._log = ResponseLog()
        self._players = 0
        self._players_by_code = defaultdict[str, list[SimulatedPlayer]](list)
        self._recording = asyncio.Event()

    async def open_own_table(self, game: str) -> None:
        """Seats one player against Hard CPUs."""
        await self._new_player().sit_alone(game)

    async def fill_public_table(self, game: str) -> None:
        """Has four players tap Play now."""
        for _ in range(4):
            await self._sit(self._new_player(), type="play", game=game)

    async def open_private_table(self, game: str, people: int, brisk: bool = False) -> None:
        """Seats a host and guests, and deals.

        A brisk table has quick Hard CPUs in its empty seats. It makes a move a second, from when `record` is called.
        """
        ticker = MoveTicker(self._recording, self.chance) if brisk else None
        host = self._new_player(ticker)
        code = await self._sit(host, type="host", game=game, name="Host")
        for number in range(1, people):
            await self._sit(self._new_player(ticker), type="join", code=code, name=f"Guest {number}")
        if brisk:
            await host.send(type="settings", level="hard", pace="quick")
        await host.send(type="new_deal", deal=0)
        await host.dealt.wait()

    async def record(self, seconds: float) -> LoadRecording:
        """Measures the play of the next so many seconds."""
        before = await asyncio.to_thread(self._deployment.usage)
        self._log.seconds.clear()
        self._recording.set()
        await asyncio.sleep(seconds)
        times = {name: each.copy() for name, each in self._log.seconds.items()}
        if "move" not in times:
            raise ValueError("nobody had moved yet; use a larger --scale")
        after = await asyncio.to_thread(self._deployment.usage)
        return LoadRecording(before, after, times, self._log.refusals, self._players)

    def _new_player(self, ticker: MoveTicker | None = None) -> SimulatedPlayer:
        self._players += 1
        port = self.chance.choice(self._deployment.servers).port
        return SimulatedPlayer(self._deployment.plugins, port, self.tasks, self._log, self.chance, ticker)

    async def _sit(self, player: SimulatedPlayer, **first_message: str) -> str:
        code = await player.sit_with_others(**first_message)
        player.table_mates = self._players_by_code[code]
        player.table_mates.append(player)
        return code


class _LoadEnded(Exception):
    """Makes a task group cancel all of its tasks."""


@asynccontextmanager
async def generate_load(deployment: LiveDeployment) -> AsyncIterator[LoadGenerator]:
    """Yields a load generator, whose players all disconnect at the end of the block."""
    gc.disable()  # a pause in this process would be charged to the server
    try:
        async with asyncio.TaskGroup() as tasks:
            yield LoadGenerator(deployment, tasks)
            raise _LoadEnded
    except ExceptionGroup as group:
        if faults := [it for it in group.exceptions if not isinstance(it, _LoadEnded)]:
            raise faults[0] from None  # by itself, so that the command can report it
    finally:
        gc.enable()
