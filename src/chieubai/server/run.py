"""Run the server on one data folder, or find the one that is already running there."""

import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec
import uvicorn
from filelock import FileLock, Timeout
from msgspec import Struct

from chieubai.bots.kit import Registry
from chieubai.server import network
from chieubai.server.app import Site, create_app
from chieubai.server.messages import MAX_FRAME_BYTES
from chieubai.tables.database import Database, Unusable
from chieubai.tables.store import Store

DATABASE = "chieubai.sqlite3"
_NOTICE = "running.json"
_STARTING_S = 10


class CannotStart(Exception):
    pass


class Running(Struct):
    port: int
    lan: bool
    url: str
    lan_urls: list[str]
    already: bool = False


def serve(games: Registry, data: Path, port: int | None, lan: bool, announce: Callable[[Running], None]) -> None:
    lock = FileLock(data / "running.lock", blocking=False)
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
        with closing(Database(data / DATABASE)) as database:
            _run(games, Store(database), data, _listen(port, lan, last), lan, announce)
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
    games: Registry, store: Store, data: Path, listener: socket.socket, lan: bool, announce: Callable[[Running], None]
) -> None:
    port = listener.getsockname()[1]
    lan_urls = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
    site = Site(next(iter(lan_urls), None), network.lan_names() if lan else [])
    config = uvicorn.Config(
        create_app(games, store, site),
        lifespan="off",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises these again as it exits, before the store is closed
        signal.signal(stop, server.handle_exit)
    running = Running(port, lan, f"http://127.0.0.1:{port}", lan_urls)
    try:
        (data / _NOTICE).write_bytes(msgspec.json.encode(running))
    except OSError as error:
        raise CannotStart(f"can't write to {data}: {error.strerror}.") from None
    threading.Thread(target=announce, args=(running,), daemon=True).start()  # a browser may be slow to open
    server.run([listener])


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
