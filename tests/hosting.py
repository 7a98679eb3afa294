"""A real server, with players seated at prepared deals."""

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
from chieubai.server.identity import COOKIE, new_key
from chieubai.service.service import player_of
from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sqlite.file import DATABASE
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.room import NOBODY, Room
from chieubai.table.saved import Change, Settings
from tests.table.evening import holding


def chieubai(*args, stdin="", **options):
    command = [sys.executable, "-m", "chieubai", *map(str, args)]
    given = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(command, input=given, capture_output=True, timeout=240, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


async def put_deal(store, table, deal, purses=(), **changes):
    await store.save(Change(table, holding(replace(table, **changes), deal, purses)))


async def make_shared(store, deal, people, **choices):
    company = Room(deal.record().tags["Game"], **choices)
    for key, name in people.items():
        company.admit(player_of(key), name, deal.seats)
    code = await store.make_shared(Settings(pace="quick", rules=deal.rules.text), company)
    await put_deal(store, await store.open_shared(code), deal)
    return code


class Host(LiveServer):
    def __init__(self, data, port=0, flags=(), module="tests.playable", database=None):
        super().__init__(database or data, port, flags, module)
        self.data, self.module, self.database = data, module, database

    def kill(self):
        self.process.kill()
        self.process.wait()

    def start_again(self):
        self.__init__(self.data, self.port, module=self.module, database=self.database)

    def player(self, deal=None, purses=None, **settings):
        """A new player's key. Their table holds this deal."""
        key = new_key()

        async def prepare(store):
            table = await store.open_own(player_of(key), deal.record().tags["Game"], "own")
            await put_deal(store, table, deal, purses or [], settings=Settings(**{"pace": "quick"} | settings))

        if deal:
            self.with_store(prepare)
        return key

    def shared_table(self, deal, names, **choices):
        """Its code, and a key for each of its people. They sit in order, and the first is the host."""
        keys = [new_key() for _ in names]
        people = dict(zip(keys, names, strict=True))
        return self.with_store(lambda store: make_shared(store, deal, people, **choices)), keys

    def public_table(self, deal, keys):
        async def make(store):
            people = {key: (await store.profile(player_of(key), named=True)).name for key in keys}
            return await make_shared(store, deal, people, host=NOBODY, listed=True, hints=False, clock=30)

        return self.with_store(make)

    def guest(self, code, key=None, name=None):
        return self.greet(key, type="join", code=code, name=name)

    def stranger(self, key=None, game="tienlen"):
        return self.greet(key, type="play", game=game)

    def greet(self, key, **greeting):
        return Page(self.sit("table", f"{COOKIE}={key or new_key()}"), greeting)

    def ask(self, key, question, **fields):
        cookie = {"Cookie": f"{COOKIE}={key}"}
        return httpx.post(f"{self.url}/api/{question}", json=fields, headers=cookie, trust_env=False).json()

    def with_store(self, work):
        # Playwright keeps an event loop running on the main thread.
        store = PostgresStore(self.database) if self.database else SqliteStore(self.data / DATABASE, GAMES)
        with closing(store), ThreadPoolExecutor() as thread:
            return thread.submit(asyncio.run, work(store)).result()

    def page(self, key, game="tienlen"):
        return Page(self.sit(game, f"{COOKIE}={key}"))


class Page:
    """A browser's end of the WebSocket."""

    def __init__(self, socket, greeting=None):
        self.socket = socket.__enter__()
        if greeting:
            self.socket.send(json.dumps(greeting))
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
        while (message := self.next())["type"] not in kinds:
            pass
        return message

    def until(self, wanted):
        while not self.state or not wanted(self.state):
            self.next()
        return self.state

    def ask(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "deal": self.state["deal"], "turn": self.state["turn"]} | fields))
        return self.next()
