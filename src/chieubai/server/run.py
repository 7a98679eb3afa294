"""Run the server on one data folder, or find the one that is already running there."""

import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
import uvicorn
from filelock import FileLock, Timeout
from msgspec import Struct

from chieubai.kit import Kits
from chieubai.server import network
from chieubai.server.app import create_app
from chieubai.server.memory import tune_process
from chieubai.server.pings import PING_S, PONG_S, PingingProtocol
from chieubai.server.site import Site
from chieubai.store.interface import Store
from chieubai.store.sqlite.file import DATABASE, LOCK, Unusable
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.messages import MAX_FRAME_BYTES

_NOTICE = "running.json"
_STARTING_S = 10

log = logging.getLogger(__name__)


class CannotStart(Exception):
    pass


class Running(Struct):
    port: int
    lan: bool
    url: str
    lan_urls: list[str]
    already: bool = False
    local_url: str | None = None


class Reach(Struct):
    """Where the server listens, and the address that people reach it by."""

    port: int | None = None
    lan: bool = False
    public_url: str | None = None
    proxies: list[str] = []
    """The addresses whose X-Forwarded headers are believed."""


def serve(kits: Kits, data: Path, reach: Reach, announce: Callable[[Running], None]) -> None:
    lock = FileLock(data / LOCK, blocking=False)
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        announce(_find_running(data))
        return
    except OSError as error:
        raise CannotStart(f"can't use {data} for data: {error.strerror}. Choose a folder with --data.") from None
    try:
        last = _read_notice(data)
        (data / _NOTICE).unlink(missing_ok=True)
        with closing(SqliteStore(data / DATABASE, kits)) as store:
            _run(kits, store, data, _listen(reach.port, reach.lan, last), reach, announce)
    except Unusable as error:
        raise CannotStart(str(error)) from None
    finally:
        lock.release()


def _listen(port: int | None, lan: bool, last: Running | None) -> socket.socket:
    try:
        return network.listen(port, lan, last.port if last else None)
    except OSError as error:
        raise CannotStart(
            f"can't listen on port {port}: {error.strerror}. Leave out --port to take a free one."
        ) from None


def _run(
    kits: Kits,
    store: Store,
    data: Path,
    listener: socket.socket,
    reach: Reach,
    announce: Callable[[Running], None],
) -> None:
    port, lan = listener.getsockname()[1], reach.lan
    addresses = network.lan_addresses() if lan else []
    lan_urls = [f"http://{address}:{port}" for address in addresses]
    local_url = f"http://{network.local_name()}:{port}" if addresses else None
    names = network.lan_names() if lan else []
    if reach.public_url:
        names.append(urlsplit(reach.public_url).hostname or "")
    site = Site(next(iter(lan_urls), None), names, reach.public_url, local_url)
    config = uvicorn.Config(
        create_app(kits, store, site),
        log_level="warning",
        access_log=False,
        proxy_headers=bool(reach.proxies),
        forwarded_allow_ips=reach.proxies,
        server_header=False,
        ws=PingingProtocol,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_S,
        ws_ping_timeout=PONG_S,
        timeout_graceful_shutdown=3,
        **loop_settings(sys.platform),
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises these again as it exits, before the store is closed
        signal.signal(stop, server.handle_exit)
    running = Running(port, lan, f"http://127.0.0.1:{port}", lan_urls, local_url=local_url)
    try:
        (data / _NOTICE).write_bytes(msgspec.json.encode(running))
    except OSError as error:
        raise CannotStart(f"can't write to {data}: {error.strerror}.") from None
    threading.Thread(target=announce, args=(running,), daemon=True).start()  # a browser may be slow to open
    tune_process()
    log.info("Serving on port %d, with data in %s", port, data)
    server.run([listener])
    log.info("Stopped. Every move was saved.")


def loop_settings(platform: str) -> dict[str, Any]:
    """Windows's usual loop closes the listener for good after one failed accept. Its other one holds 512 sockets."""
    return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 400} if platform == "win32" else {}


def _read_notice(data: Path) -> Running | None:
    try:
        return msgspec.json.decode((data / _NOTICE).read_bytes(), type=Running)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def _find_running(data: Path) -> Running:
    give_up = time.monotonic() + _STARTING_S
    while (running := _read_notice(data)) is None:
        if time.monotonic() > give_up:
            raise CannotStart(f"another Chiếu Bài is using {data}. Stop it, or choose a folder with --data.")
        time.sleep(0.05)
    return msgspec.structs.replace(running, already=True)
