"""The usual mix of tables, at people's pace, on one server or several. It is all on loopback, and stops by itself."""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

from chieubai.bench.live_postgres import LivePostgres, free_port
from chieubai.bench.live_server import LiveServer
from chieubai.bench.sample_database import fill_with_players, key_of
from chieubai.bench.simulated_player import Person, Tally, ask
from chieubai.bench.speed import Figure
from chieubai.kit import Kits

_KINDS = ["alone", "alone", "alone", "private", "public"]

_PAGES = 200
_Reading = dict[str, float]


class _Over(Exception):
    pass


def measure(kits: Kits, tables: int, servers: int, stored: int, seconds: float) -> Iterator[Figure]:
    """With no `servers`, there is one on SQLite. People come over `seconds`, and are then timed for twice that."""
    for kit in kits.values():
        if kit.hard:
            kit.hard.loaded()  # so that no server compiles it
    with _hosted(kits, servers, stored) as (running, gauges):
        if stored:
            with _hosted(kits, servers, stored // 10) as (smaller, _):
                ports = {stored // 10: smaller[0].port, stored: running[0].port}
                yield from asyncio.run(_pages(next(iter(kits)), ports))
        yield from asyncio.run(_load(list(kits), running, gauges, tables, seconds))


@contextmanager
def _hosted(kits: Kits, servers: int, stored: int) -> Iterator[tuple[list[LiveServer], "_Gauges"]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(closing(LivePostgres())) if servers else None
        url = postgres.new_database() if postgres else None
        fill_with_players(kits, folder, url, stored)
        ports = [free_port() for _ in range(max(1, servers))]
        running = [stack.enter_context(closing(LiveServer(url or folder, more=["--metrics", str(it)]))) for it in ports]
        yield running, _Gauges(running, ports, postgres)


async def _pages(game: str, ports: dict[int, int]) -> list[Figure]:
    """On idle servers, by how many players each has stored. They take turns, so that a slow spell falls on both."""
    tallies = {stored: Tally() for stored in ports}
    for path, stored in product(["coach/deals", "community/leaderboard"] * _PAGES, ports):
        await ask(ports[stored], key_of(0), path, {"game": game}, tally := tallies[stored])
        if tally.refusals:
            raise OSError(f"the server refused a page with {min(tally.refusals)}")
    return [
        Figure(f"stored{stored}.{name}", 1000 * median(waits), "ms", samples=_PAGES)
        for stored, tally in tallies.items()
        for name, waits in tally.waits.items()
    ]


class _Gauges:
    def __init__(self, servers: list[LiveServer], metrics_ports: list[int], postgres: LivePostgres | None) -> None:
        self._servers = [psutil.Process(server.process.pid) for server in servers]
        self._ports = metrics_ports
        self._database = psutil.Process(postgres.pid) if postgres else None

    def read(self) -> _Reading:
        found = dict.fromkeys(("database", "effort_sum", "effort_count", "tables"), 0.0)
        found |= {"time": time.monotonic(), "servers": sum(sum(it.cpu_times()[:2]) for it in self._servers)}
        found["stolen"] = getattr(psutil.cpu_times(), "steal", 0.0) / (psutil.cpu_count() or 1)  # only Linux says
        workers = [child for server in self._servers for child in server.children()]
        found["workers"] = sum(sum(it.cpu_times()[:2]) for it in workers)
        found["memory"] = sum(it.memory_info().rss for it in self._servers + workers)
        for process in [self._database, *self._database.children()] if self._database else []:
            with suppress(psutil.NoSuchProcess):  # then its parent counts it
                found["database"] += sum(process.cpu_times()[:4])
        for port in self._ports:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}") as page:
                families = text_string_to_metric_families(page.read().decode())
            for sample in (sample for family in families for sample in family.samples):
                if (name := sample.name.removeprefix("chieubai_").removeprefix("cpu_")) in found:
                    found[name] += sample.value
        return found


async def _load(
    games: list[str], servers: list[LiveServer], gauges: _Gauges, tables: int, seconds: float
) -> list[Figure]:
    tally, chance, people = Tally(), Random(), list[Person]()

    def someone() -> Person:
        people.append(Person(chance.choice(servers).port, tally, chance))
        return people[-1]

    async def gather(kind: str, game: str) -> None:
        await asyncio.sleep(chance.uniform(0, seconds))
        if kind == "alone":
            await someone().sit_alone(tasks, game)
        elif kind == "public":
            for _ in range(4):
                await someone().sit(tasks, type="play", game=game)
        else:
            code = await (host := someone()).sit(tasks, type="host", game=game, name="Host")
            for _ in range(chance.randint(1, 3)):
                await someone().sit(tasks, type="join", code=code, name="Guest")
            await host.send(type="new_deal", deal=0)

    gc.disable()  # a pause here would be charged to the server
    try:
        async with asyncio.TaskGroup() as tasks:
            for _, (kind, game) in zip(range(tables), cycle((kind, game) for kind in _KINDS for game in games)):
                tasks.create_task(gather(kind, game))
            await asyncio.sleep(seconds + 1)
            before = await asyncio.to_thread(gauges.read)
            tally.waits.clear()
            await asyncio.sleep(2 * seconds)
            waits = {name: sorted(each) for name, each in tally.waits.items()}
            after = await asyncio.to_thread(gauges.read)
            raise _Over
    except* _Over:
        pass
    finally:
        gc.enable()
    return list(_figures(f"mix{tables}", before, after, waits, tally.refusals, len(people)))


def _figures(
    name: str, before: _Reading, after: _Reading, waits: dict[str, list[float]], refusals: Counter[str], people: int
) -> Iterator[Figure]:
    used = {key: after[key] - before[key] for key in after}
    if not (moves := len(waits.get("move", []))):
        raise ValueError("nobody had moved yet; use a larger --scale")
    yield Figure(f"{name}.tables", after["tables"], "tables")
    yield Figure(f"{name}.people", people, "people")
    yield Figure(f"{name}.moves", moves / used["time"], "moves/s")
    yield Figure(f"{name}.refused", refusals.total(), " ".join(refusals), most=0)
    yield Figure(f"{name}.server_cpu_a_move", 1000 * (used["servers"] + used["workers"]) / moves, "ms")
    yield Figure(f"{name}.of_which_thinking", 1000 * used["workers"] / moves, "ms")
    yield Figure(f"{name}.database_cpu_a_move", 1000 * used["database"] / moves, "ms")
    yield Figure(f"{name}.cpus_effort", used["effort_sum"] / max(1, used["effort_count"]), "of full")
    yield Figure(f"{name}.cpu_stolen_by_the_hypervisor", 100 * used["stolen"] / used["time"], "%")
    yield Figure(f"{name}.memory", after["memory"] / 1e6, "MB", most=600 if not after["database"] else None)
    for (what, each), share in product(waits.items(), (50, 99)):
        most = 100 if (what, share) == ("move", 99) else None
        yield Figure(
            f"{name}.{what}_p{share}", 1000 * each[len(each) * share // 100], "ms", most=most, samples=len(each)
        )
