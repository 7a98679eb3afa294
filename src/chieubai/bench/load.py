"""Measures servers under two kinds of load: brisk play, and the usual mix of tables at people's pace."""

import asyncio
from collections.abc import Iterator
from itertools import cycle, islice, product
from statistics import median

from chieubai.bench.figure import Figure, percentile_ms
from chieubai.bench.live_deployment import LiveDeployment, live_deployment
from chieubai.bench.load_generator import LoadGenerator, LoadRecording, generate_load
from chieubai.bench.sample_database import key_of
from chieubai.bench.simulated_player import ResponseLog, timed_post
from chieubai.plugin import GamePlugins

_TABLES_OPENING_AT_ONCE = 25
_SETTLING_S = 6
"""The server is left alone for this long before its idle memory is read."""
_USUAL_MIX = ["alone", "alone", "alone", "private", "public"]
_PAGE_SAMPLES = 200


def measure_brisk(plugins: GamePlugins, table_counts: list[int], hard_tables: int, seconds: float) -> Iterator[Figure]:
    """Measures one server with each number of four-person tables, which make a move a second in the first game.

    Each run has `hard_tables` more tables, of one person against three Hard CPUs.
    """
    game = next(iter(plugins))
    for tables in table_counts:
        with live_deployment({game: plugins[game]}) as deployment:
            run = _run_brisk(deployment, game, tables, hard_tables, seconds)
            yield from asyncio.run(asyncio.wait_for(run, 10 * seconds + 300))


async def _run_brisk(
    deployment: LiveDeployment, game: str, tables: int, hard_tables: int, seconds: float
) -> list[Figure]:
    opening = asyncio.Semaphore(_TABLES_OPENING_AT_ONCE)

    async def open_table(load: LoadGenerator, people: int) -> None:
        async with opening:
            await load.open_private_table(game, people, brisk=True)

    async def settled_memory() -> float:
        await asyncio.sleep(min(_SETTLING_S, seconds))
        return deployment.usage().memory_mb

    async with generate_load(deployment) as load:
        await open_table(load, 4)  # so that Hard is loaded, and counts toward the idle memory
    idle_memory = await settled_memory()
    async with generate_load(deployment) as load:
        await asyncio.wait([load.tasks.create_task(open_table(load, it)) for it in [4] * tables + [1] * hard_tables])
        played = await load.record(seconds)
    if played.refusals:
        raise OSError(f"the server refused a message with {min(played.refusals)}")
    name = f"load{tables}"
    return [
        Figure(f"{name}.moves", played.moves / played.increase("clock_s"), "moves/s"),
        *_response_times(name, "move", played),
        _cpu_a_move(f"{name}.server_cpu_a_move", played, "server_cpu_s", "worker_cpu_s"),
        Figure(f"{name}.memory_idle", idle_memory, "MB"),
        Figure(f"{name}.memory", played.after.memory_mb, "MB", most=500),
        Figure(f"{name}.memory_after", await settled_memory(), "MB"),
    ]


def measure_mix(
    plugins: GamePlugins, tables: int, servers: int, stored_players: int, seconds: float
) -> Iterator[Figure]:
    """Measures the usual mix of tables. People arrive over `seconds`, and are then timed for twice as long.

    If `servers` is 0 there is one, on SQLite. With `stored_players`, it first times pages on the idle servers.
    """
    with live_deployment(plugins, servers, stored_players) as deployment:
        if stored_players:
            with live_deployment(plugins, servers, stored_players // 10) as smaller:
                ports = {stored_players // 10: smaller.servers[0].port, stored_players: deployment.servers[0].port}
                yield from asyncio.run(_time_pages(next(iter(plugins)), ports))
        played = asyncio.run(_run_mix(deployment, list(plugins), tables, seconds))
    name = f"mix{tables}"
    effort = played.metric_increase("chieubai_cpu_effort_sum")
    cpu_jobs = played.metric_increase("chieubai_cpu_effort_count")
    yield Figure(f"{name}.tables", played.after.metrics["chieubai_tables"], "tables")
    yield Figure(f"{name}.people", played.players, "people")
    yield Figure(f"{name}.moves", played.moves / played.increase("clock_s"), "moves/s")
    yield Figure(f"{name}.refused", played.refusals.total(), " ".join(played.refusals), most=0)
    yield _cpu_a_move(f"{name}.server_cpu_a_move", played, "server_cpu_s", "worker_cpu_s")
    yield _cpu_a_move(f"{name}.of_which_thinking", played, "worker_cpu_s")
    yield _cpu_a_move(f"{name}.database_cpu_a_move", played, "database_cpu_s")
    yield Figure(f"{name}.cpus_effort", effort / max(1, cpu_jobs), "of full")
    stolen = played.increase("stolen_s") / played.increase("clock_s")
    yield Figure(f"{name}.cpu_stolen_by_the_hypervisor", 100 * stolen, "%")
    yield Figure(f"{name}.memory", played.after.memory_mb, "MB", most=None if servers else 600)
    for request in played.seconds:
        yield from _response_times(name, request, played)


async def _run_mix(deployment: LiveDeployment, games: list[str], tables: int, seconds: float) -> LoadRecording:
    async def open_table(kind: str, game: str) -> None:
        await asyncio.sleep(load.chance.uniform(0, seconds))
        if kind == "alone":
            await load.open_own_table(game)
        elif kind == "public":
            await load.fill_public_table(game)
        else:
            await load.open_private_table(game, load.chance.randint(2, 4))

    async with generate_load(deployment) as load:
        for kind, game in islice(cycle(product(_USUAL_MIX, games)), tables):
            load.tasks.create_task(open_table(kind, game))
        await asyncio.sleep(seconds + 1)
        return await load.record(2 * seconds)


async def _time_pages(game: str, ports: dict[int, int]) -> list[Figure]:
    """Times the history page and the leaderboard. `ports` gives a server for each number of stored players.

    The servers take turns, so that a slow spell of the machine falls on both.
    """
    logs = {stored: ResponseLog() for stored in ports}
    for path, stored in product(["coach/deals", "community/leaderboard"] * _PAGE_SAMPLES, ports):
        await timed_post(ports[stored], key_of(0), path, {"game": game}, log := logs[stored])
        if log.refusals:
            raise OSError(f"the server refused a page with {min(log.refusals)}")
    return [
        Figure(f"stored{stored}.{page}", 1000 * median(times), "ms", samples=_PAGE_SAMPLES)
        for stored, log in logs.items()
        for page, times in log.seconds.items()
    ]


def _response_times(name: str, request: str, played: LoadRecording) -> Iterator[Figure]:
    times = played.seconds[request]
    for percent in (50, 99):
        most = 100 if (request, percent) == ("move", 99) else None
        yield Figure(f"{name}.{request}_p{percent}", percentile_ms(times, percent), "ms", most=most, samples=len(times))


def _cpu_a_move(name: str, played: LoadRecording, *fields: str) -> Figure:
    return Figure(name, 1000 * played.increase(*fields) / played.moves, "ms")
