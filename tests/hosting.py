"""Provides a real server for tests, with players seated at prepared deals, and a way to run commands."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
from msgspec.structs import replace

from chieubai.bench.live_server import LiveServer
from chieubai.registry import GAMES
from chieubai.server.player_cookie import COOKIE, new_key
from chieubai.service.service import player_of
from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sqlite.file_checks import DATABASE
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.room import NOBODY, Room
from chieubai.table.saved import Settings, TableChange
from tests.table.harness import with_deal


def chieubai(*args, stdin="", timeout=240, **options):
    """Runs a command in a new process, checks that it printed no traceback, and returns the finished process."""
    command = [sys.executable, "-m", "chieubai", *map(str, args)]
    given = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(command, input=given, capture_output=True, timeout=timeout, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


async def put_deal(store, table, deal, purses=(), **changes):
    """Saves the table with this deal in play."""
    await store.save(TableChange(table, with_deal(replace(table, **changes), deal, purses)))


async def create_shared_table(store, deal, people, **choices):
    """Saves a shared table that holds this deal, and returns its code. `people` maps keys to names."""
    room = Room(deal.record().tags["Game"], **choices)
    for key, name in people.items():
        room.admit(player_of(key), name, deal.seats)
    code = await store.create_shared_table(Settings(pace="quick", rules=deal.rules.text), room)
    await put_deal(store, await store.load_shared_table(code), deal)
    return code


class Host(LiveServer):
    """Runs a real server, and prepares tables by writing straight to its store."""

    def __init__(self, data, port=0, flags=(), module="tests.playable", database=None):
        super().__init__(database or data, port, flags, module)
        self.data, self.module, self.database = data, module, database

    def kill(self):
        self.process.kill()
        self.process.wait()

    def start_again(self):
        self.__init__(self.data, self.port, module=self.module, database=self.database)

    def player(self, deal=None, purses=None, **settings):
        """Returns a new player's key. With a deal, their own table holds it."""
        key = new_key()

        async def prepare(store):
            table = await store.open_own_table(player_of(key), deal.record().tags["Game"], "own")
            await put_deal(store, table, deal, purses or [], settings=Settings(**{"pace": "quick"} | settings))

        if deal:
            self.with_store(prepare)
        return key

    def shared_table(self, deal, names, **choices):
        """Makes a shared table, and returns its code and its people's keys. They sit in order, the host first."""
        keys = [new_key() for _ in names]
        people = dict(zip(keys, names, strict=True))
        return self.with_store(lambda store: create_shared_table(store, deal, people, **choices)), keys

    def public_table(self, deal, keys):
        """Makes a public table with these players seated, and returns its code."""

        async def make(store):
            people = {key: (await store.profile(player_of(key), named=True)).name for key in keys}
            return await create_shared_table(store, deal, people, host=NOBODY, listed=True, hints=False, clock=30)

        return self.with_store(make)

    def guest(self, code, key=None, name=None):
        """Opens a page that joins the table with this code."""
        return self.greet(key, type="join", code=code, name=name)

    def stranger(self, key=None, game="tienlen"):
        """Opens a page that taps Play now."""
        return self.greet(key, type="play", game=game)

    def greet(self, key, **first_message):
        """Opens a shared table's WebSocket, and sends this first message."""
        return Page(self.sit("table", f"{COOKIE}={key or new_key()}"), first_message)

    def ask(self, key, question, **fields):
        """Posts a question to /api as this player, and returns the answer."""
        cookie = {"Cookie": f"{COOKIE}={key}"}
        return httpx.post(f"{self.url}/api/{question}", json=fields, headers=cookie, trust_env=False).json()

    def with_store(self, work):
        """Runs an async function on the server's store, and returns its result."""
        # Playwright keeps an event loop running on the main thread.
        store = PostgresStore(self.database) if self.database else SqliteStore(self.data / DATABASE, GAMES)
        with closing(store), ThreadPoolExecutor() as thread:
            return thread.submit(asyncio.run, work(store)).result()

    def page(self, key, game="tienlen"):
        """Opens a page at the player's own table."""
        return Page(self.sit(game, f"{COOKIE}={key}"))


class Page:
    """Plays the browser's end of a table's WebSocket, and keeps the latest state."""

    def __init__(self, socket, first_message=None):
        self.socket = socket.__enter__()
        if first_message:
            self.socket.send(json.dumps(first_message))
        self.received = []
        self.state = None
        self.first = self.next()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def next(self):
        text = self.socket.recv(30)
        self.received.append(text)
        message = json.loads(text)
        if message["type"] == "state":
            self.state = message
        return message

    def next_of(self, *kinds):
        """Returns the next message of one of these types, and skips any others."""
        while (message := self.next())["type"] not in kinds:
            pass
        return message

    def until(self, wanted):
        """Reads messages until the state satisfies `wanted`, and returns that state."""
        while not self.state or not wanted(self.state):
            self.next()
        return self.state

    def ask(self, kind, **fields):
        """Sends a message for the current deal and turn, and returns the next message received."""
        self.socket.send(json.dumps({"type": kind, "deal": self.state["deal"], "turn": self.state["turn"]} | fields))
        return self.next()
