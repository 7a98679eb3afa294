"""Makes each kind of store, and wraps it so that tests can call it without `await`."""

import asyncio

from msgspec.structs import replace

from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sqlite.browser_store import BrowserStore
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.saved import Settings, TableChange
from tests.core.test_conformance import PLUGINS
from tests.store.page_storage import MemoryPageStorage, ReloadingFile
from tests.table.harness import START, TableHarness, room_of, with_deal
from tests.tienlen.deals import about_to_freeze, play


class SyncStore:
    """Wraps a store so that its calls block, on a clock that the test moves."""

    rates = True

    def __init__(self, make):
        self.now = START
        self.store = make(lambda: self.now)

    def __getattr__(self, name):
        return lambda *args: asyncio.run(getattr(self.store, name)(*args))

    def save_as(self, before, **changes):
        self.save(TableChange(before, after := replace(before, **changes)))
        return after

    def evening(self, table, deal):
        """Saves the deal at the table, and starts a simulated table from it. `keep` saves what happens there."""
        self.save(TableChange(table, after := with_deal(table, deal)))
        return TableHarness(after)

    def keep(self, evening):
        while evening.changes:
            self.save(evening.changes.pop(0))

    def shared(self, *names):
        return self.load_shared_table(self.create_shared_table(Settings(), room_of("tienlen", names)))


def on_a_server(folder, clock, request):
    return SqliteStore(folder / "db", PLUGINS, clock)


def in_postgres(folder, clock, request):
    return PostgresStore(request.getfixturevalue("postgres").new_database(), clock)


def on_a_phone(folder, clock, request):
    """Makes a store that is reloaded after every call. `tests/browser/test_app_python.py` has it in a browser too."""
    return BrowserStore(ReloadingFile(folder / "db", PLUGINS, MemoryPageStorage()), clock)


STORES = {make.__name__: make for make in (on_a_server, in_postgres, on_a_phone)}


def won():
    return play(about_to_freeze(), "2S 2H")
