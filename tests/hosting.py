"""A real server, with players seated at prepared deals."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from chieubai.lab.live import LiveServer
from chieubai.server.identity import COOKIE, new_key
from chieubai.server.run import DATABASE
from chieubai.tables.database import Database
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import Settings, Store


def chieubai(*args, stdin="", **options):
    command = [sys.executable, "-m", "chieubai", *map(str, args)]
    given = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(command, input=given, capture_output=True, timeout=240, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


class Host(LiveServer):
    def __init__(self, data, port=0):
        super().__init__(data, port)
        self.data = data

    def kill(self):
        self.process.kill()
        self.process.wait()

    def start_again(self):
        self.__init__(self.data, self.port)

    def player(self, deal=None, purses=None, **settings):
        """A new player's key. Their table holds this deal."""
        key = new_key()

        async def prepare(store):
            table = await store.open_table(key, deal.record().tags["Game"])
            sitting = Sitting(1, deal, dict(enumerate(purses or [])))
            await store.save(table.id, Settings(**{"pace": "quick"} | settings), sitting.purses, [sitting.saved()])

        if deal:
            # Playwright keeps an event loop running on the main thread.
            with closing(Database(self.data / DATABASE)) as database, ThreadPoolExecutor() as thread:
                thread.submit(asyncio.run, prepare(Store(database))).result()
        return key

    def page(self, key, game="tienlen"):
        return Page(self.sit(game, f"{COOKIE}={key}"))


class Page:
    """A browser's end of the WebSocket."""

    def __init__(self, socket):
        self.socket = socket.__enter__()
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

    def until(self, wanted):
        while not wanted(self.state):
            self.next()
        return self.state

    def ask(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "deal": self.state["deal"], "turn": self.state["turn"]} | fields))
        return self.next()
