"""Runs real servers and their database for a load test, and reads how much of the machine they use."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

from chieubai.bench.live_postgres import LivePostgres, free_port
from chieubai.bench.live_server import LiveServer
from chieubai.bench.sample_database import fill_with_players
from chieubai.plugin import GamePlugins


@dataclass(frozen=True)
class ResourceUsage:
    """Holds one reading of a deployment. Times are running totals in seconds, so only their differences matter."""

    clock_s: float
    server_cpu_s: float
    worker_cpu_s: float
    database_cpu_s: float
    stolen_s: float
    """The time that the hypervisor took from an average core. Only Linux reports it."""
    memory_mb: float
    """The memory of the servers and their worker processes."""
    metrics: defaultdict[str, float]
    """Each Prometheus sample by name, summed over the servers."""


@dataclass(frozen=True)
class LiveDeployment:
    """Holds the running servers, and their PostgreSQL if they have one."""

    servers: list[LiveServer]
    metrics_ports: list[int]
    postgres: LivePostgres | None
    plugins: GamePlugins

    def usage(self) -> ResourceUsage:
        """Reads the processes' use of the machine, and the servers' metrics."""
        servers = [psutil.Process(server.process.pid) for server in self.servers]
        workers = [child for server in servers for child in server.children()]
        return ResourceUsage(
            clock_s=time.monotonic(),
            server_cpu_s=sum(sum(it.cpu_times()[:2]) for it in servers),
            worker_cpu_s=sum(sum(it.cpu_times()[:2]) for it in workers),
            database_cpu_s=_cpu_with_children(psutil.Process(self.postgres.pid)) if self.postgres else 0,
            stolen_s=getattr(psutil.cpu_times(), "steal", 0.0) / (psutil.cpu_count() or 1),
            memory_mb=sum(it.memory_info().rss for it in servers + workers) / 1e6,
            metrics=self._metrics(),
        )

    def _metrics(self) -> defaultdict[str, float]:
        totals = defaultdict[str, float](float)
        for port in self.metrics_ports:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}") as page:
                families = text_string_to_metric_families(page.read().decode())
            for sample in (sample for family in families for sample in family.samples):
                totals[sample.name] += sample.value
        return totals


@contextmanager
def live_deployment(plugins: GamePlugins, servers: int = 0, stored_players: int = 0) -> Iterator[LiveDeployment]:
    """Runs so many servers on a new PostgreSQL or, if `servers` is 0, one server on SQLite."""
    for plugin in plugins.values():
        if plugin.hard:
            plugin.hard.loaded()  # so that no server compiles it
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(closing(LivePostgres())) if servers else None
        url = postgres.new_database() if postgres else None
        fill_with_players(plugins, folder, url, stored_players)
        ports = [free_port() for _ in range(max(1, servers))]
        running = [
            stack.enter_context(closing(LiveServer(url or folder, flags=["--metrics", str(it)]))) for it in ports
        ]
        yield LiveDeployment(running, ports, postgres, plugins)


def _cpu_with_children(parent: psutil.Process) -> float:
    seconds = 0.0
    for process in [parent, *parent.children()]:
        with suppress(psutil.NoSuchProcess):  # once a child has exited, its parent's times include it
            seconds += sum(process.cpu_times()[:4])
    return seconds
