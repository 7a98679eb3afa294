"""Makes each kind of store, and wraps it so that tests can call it without `await`."""

import asyncio

from msgspec.structs import replace

from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sqlite.paged import PagedStore
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.saved import Change, Settings
from tests.core.test_conformance import KITS
from tests.store.shelf import ReloadingFile, Shelf
from tests.table.evening import START, Evening, company_of, holding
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
        self.save(Change(before, after := replace(before, **changes)))
        return after

    def evening(self, table, deal):
        """Saves the deal at the table, and starts a simulated table from it. `keep` saves what happens there."""
        self.save(Change(table, after := holding(table, deal)))
        return Evening(after)

    def keep(self, evening):
        while evening.changes:
            self.save(evening.changes.pop(0))

    def shared(self, *names):
        return self.open_shared(self.make_shared(Settings(), company_of("tienlen", names)))


def on_a_server(folder, clock, request):
    return SqliteStore(folder / "db", KITS, clock)


def in_postgres(folder, clock, request):
    return PostgresStore(request.getfixturevalue("postgres").new_database(), clock)


def on_a_phone(folder, clock, request):
    """Makes a store that is reloaded after every call. `tests/browser/test_app_python.py` has it in a browser too."""
    return PagedStore(ReloadingFile(folder / "db", KITS, Shelf()), clock)


STORES = {make.__name__: make for make in (on_a_server, in_postgres, on_a_phone)}


def won():
    return play(about_to_freeze(), "2S 2H")
