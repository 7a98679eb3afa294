"""Runs the server under uvicorn, with its data in a folder or in PostgreSQL."""

import asyncio
import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec
import uvicorn
from filelock import FileLock, Timeout
from msgspec import Struct
from prometheus_client import start_http_server

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.server import network
from chieubai.server.addresses import ServerAddress
from chieubai.server.app import create_app
from chieubai.server.cluster_membership import ClusterMembership
from chieubai.server.lifespan import HAND_OVER
from chieubai.server.process_tuning import tune_process
from chieubai.server.websocket_pings import PING_S, PONG_S, PingingProtocol
from chieubai.store.sqlite.file_checks import DATABASE, LOCK
from chieubai.store.sqlite.store import SqliteStore
from chieubai.store.store import Store
from chieubai.table.messages import MAX_FRAME_BYTES

if TYPE_CHECKING:
    from chieubai.store.postgres.store import PostgresStore

_STATUS_FILE = "running.json"
"""This file in the data folder tells a second start where the first server is."""
_STARTING_S = 10

log = logging.getLogger(__name__)


class CannotStart(Exception):
    """Says why the server can't start, in words for the person who started it."""


class ServerUrls(Struct):
    """Says where a running server can be reached. `play --json` prints these fields."""

    port: int
    lan: bool
    url: str
    lan_urls: list[str]
    already: bool = False
    """Whether an earlier command started it."""
    local_url: str | None = None


class ListenOptions(Struct):
    """Says where the server listens, the address that people reach it by, and what else it serves."""

    port: int | None = None
    lan: bool = False
    public_url: str | None = None
    proxies: list[str] = []
    """The addresses whose X-Forwarded headers are believed."""
    app: Path | None = None
    """The folder of the app for phones, to be served beside it."""
    advertise: str | None = None
    """The host by which other servers on the same database reach this one."""
    metrics: tuple[str, int] | None = None
    """The host and port at which to serve metrics."""


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hands over the tables at once. uvicorn first waits for slow requests, which the tables must not."""
        await asyncio.gather(super().shutdown(sockets), self.lifespan.state[HAND_OVER]())


def serve(plugins: GamePlugins, data: Path, options: ListenOptions, announce: Callable[[ServerUrls], None]) -> None:
    """Serves from a data folder until stopped, and calls `announce` once it is listening.

    If a server is running on that folder already, it announces that one and returns.
    """
    lock = FileLock(data / LOCK, blocking=False)
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        announce(_wait_for_status(data))
        return
    except OSError as error:
        raise CannotStart(f"can't use {data} for data: {error.strerror}. Choose a folder with --data.") from None
    try:
        last = _read_status(data)
        (data / _STATUS_FILE).unlink(missing_ok=True)
        with closing(SqliteStore(data / DATABASE, plugins)) as store:
            _run(
                plugins,
                store,
                _listen(options.port, options.lan, last),
                options,
                announce,
                status_file=data / _STATUS_FILE,
            )
    finally:
        lock.release()


def serve_in_cluster(
    plugins: GamePlugins, store: "PostgresStore", options: ListenOptions, announce: Callable[[ServerUrls], None]
) -> None:
    """Serves from PostgreSQL, which other servers may share, until stopped."""
    listener = _listen(options.port, options.lan, None)
    host = options.advertise or next(iter(network.lan_addresses() if options.lan else []), "127.0.0.1")
    _run(
        plugins,
        store,
        listener,
        options,
        announce,
        membership=ClusterMembership(store, f"{host}:{listener.getsockname()[1]}"),
    )


def _listen(port: int | None, lan: bool, last: ServerUrls | None) -> socket.socket:
    try:
        return network.listen(port, lan, last.port if last else None)
    except OSError as error:
        raise CannotStart(
            f"can't listen on port {port}: {error.strerror}. Leave out --port to take a free one."
        ) from None


def _run(
    plugins: GamePlugins,
    store: Store,
    listener: socket.socket,
    options: ListenOptions,
    announce: Callable[[ServerUrls], None],
    status_file: Path | None = None,
    membership: ClusterMembership | None = None,
) -> None:
    port = listener.getsockname()[1]
    running = ServerUrls(port, False, f"http://127.0.0.1:{port}", [])
    names = (
        options.public_url and urlsplit(options.public_url).hostname,
        options.advertise and options.advertise.lower(),
    )
    server_address = ServerAddress(names=[name for name in names if name], public_url=options.public_url)
    if options.lan:
        _record_lan_addresses(network.lan_addresses(), server_address, running)

    async def open_to_lan() -> None:
        if running.lan:
            return
        if not (listeners := network.listen_on_lan(port)):
            raise Refusal(RefusalCode.NO_NETWORK, "this computer seems to be on no network")
        _record_lan_addresses([each.getsockname()[0] for each in listeners], server_address, running)
        await _also_serve(server, listeners)
        log.warning("Open to the home network until it stops, at %s", " and ".join(running.lan_urls))
        with suppress(CannotStart):  # it only tells a second start what this one is doing
            _write_status(status_file, running)

    if not (options.lan or options.public_url or options.proxies):
        server_address.open_to_lan = open_to_lan
    config = uvicorn.Config(
        create_app(plugins, store, server_address, options.app, membership),
        log_level="warning",
        access_log=False,
        proxy_headers=bool(options.proxies),
        forwarded_allow_ips=options.proxies,
        server_header=False,
        ws=PingingProtocol,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_S,
        ws_ping_timeout=PONG_S,
        timeout_graceful_shutdown=3,
        **loop_settings(sys.platform),
    )
    server = _Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises these again as it exits, before the store is closed
        signal.signal(stop, server.handle_exit)
    _write_status(status_file, running)
    if options.metrics:
        _serve_metrics(*options.metrics)
    threading.Thread(target=announce, args=(running,), daemon=True).start()  # a browser may be slow to open
    tune_process()
    log.info("Serving on port %d, with data in %s", port, status_file.parent if status_file else "PostgreSQL")
    server.run([listener])
    log.info("Stopped. Every move was saved.")


def _write_status(status_file: Path | None, running: ServerUrls) -> None:
    try:
        if status_file:
            status_file.write_bytes(msgspec.json.encode(running))
    except OSError as error:
        raise CannotStart(f"can't write to {status_file}: {error.strerror}.") from None


def _serve_metrics(host: str, port: int) -> None:
    try:
        start_http_server(port, host)
    except OSError as error:
        raise CannotStart(f"can't serve metrics on {host}:{port}: {error.strerror}.") from None


def _record_lan_addresses(addresses: list[str], server_address: ServerAddress, running: ServerUrls) -> None:
    running.lan, running.lan_urls = True, [f"http://{address}:{running.port}" for address in addresses]
    server_address.names += network.lan_names()
    if addresses:
        server_address.lan_url = running.lan_urls[0]
        server_address.local_url = running.local_url = f"http://{network.local_name()}:{running.port}"


async def _also_serve(server: uvicorn.Server, listeners: list[socket.socket]) -> None:
    """Adds listening sockets to a running server. uvicorn itself takes sockets only as it starts."""
    kind: Callable[..., asyncio.Protocol] = server.config.http_protocol_class
    protocol = partial(kind, config=server.config, server_state=server.server_state, app_state=server.lifespan.state)
    for listener in listeners:
        server.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=listener))


def loop_settings(platform: str) -> dict[str, Any]:
    """Returns uvicorn's event-loop settings for a platform.

    Windows's usual loop closes the listener for good after one failed accept. Its other loop holds only 512 sockets.
    """
    return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 400} if platform == "win32" else {}


def _read_status(data: Path) -> ServerUrls | None:
    try:
        return msgspec.json.decode((data / _STATUS_FILE).read_bytes(), type=ServerUrls)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def _wait_for_status(data: Path) -> ServerUrls:
    deadline = time.monotonic() + _STARTING_S
    while (running := _read_status(data)) is None:
        if time.monotonic() > deadline:
            raise CannotStart(f"another Chiếu Bài is using {data}. Stop it, or choose a folder with --data.")
        time.sleep(0.05)
    return msgspec.structs.replace(running, already=True)
