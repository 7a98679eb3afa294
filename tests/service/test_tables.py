"""Tests the table runner and the running tables, on a real store and event loop."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.registry import GAMES
from chieubai.service.running_tables import TableRequest
from chieubai.service.service import Service
from chieubai.store.sqlite.store import SqliteStore
from chieubai.table.commands import MessageReceived, OperationFailed
from chieubai.table.messages import AskForHint, MakeMove
from chieubai.table.replies import DealState, Hints, Refused
from chieubai.table.saved import Settings
from chieubai.table.table import Table
from tests.hosting import put_deal
from tests.tienlen.deals import cut_coming, dealt

CUT = "3S 3C 4S 4C 5S 5C"


class Workers:
    """Runs every job at once, as a phone's workers would."""

    def __init__(self):
        self.plugin = GAMES["tienlen"].without_search()

    def prepare(self, game):
        pass

    async def think(self, game, job, uses_hard=True):
        return job(self.plugin, 0)


class Page(asyncio.Queue):
    send = asyncio.Queue.put_nowait

    async def next_of(self, kind, wanted=bool):
        while not (isinstance(reply := await self.get(), kind) and wanted(reply)):
            pass
        return reply


class TableHost:
    def __init__(self, path, store):
        self.path, self.store, self.workers = path, store, Workers()
        self.tables = Service(GAMES, store, self.workers).tables

    async def seat(self, player, deal):
        table = await self.store.open_own_table(player, "tienlen", "own")
        await put_deal(self.store, table, deal, settings=Settings(pace="quick"))

    def visit(self, page, player="lan"):
        return self.tables.visit(page, TableRequest(player, "tienlen", "own"))


@pytest.fixture
def run(tmp_path):
    with closing(SqliteStore(tmp_path / "db", GAMES)) as store:
        yield lambda scenario: asyncio.run(asyncio.wait_for(scenario(TableHost(tmp_path / "db", store)), 60))


def test_two_pages_share_one_table_which_goes_with_the_last(run):
    async def scenario(host):
        await host.seat("lan", cut_coming())
        async with host.visit(first := Page()) as one, host.visit(second := Page()) as other:
            await asyncio.gather(one.send(MakeMove(1, 1, CUT)), other.send(MakeMove(1, 1, CUT)))
            assert ((await second.next_of(Refused)).code, len(host.tables)) == ("stale", 1)
            assert (await first.next_of(DealState, lambda state: state.turn == 2)).purses[0] == 1020
        assert (len(host.tables), len(asyncio.all_tasks())) == (0, 2)

    run(scenario)


def test_a_page_that_goes_while_its_move_is_being_saved_leaves_the_table_whole(run):
    async def scenario(host):
        await host.seat("lan", cut_coming())
        async with host.visit(Page()) as going, host.visit(staying := Page()):
            sending = asyncio.create_task(going.send(MakeMove(1, 1, CUT)))
            for _ in range(2):
                await asyncio.sleep(0)
            sending.cancel()
            await staying.next_of(DealState, lambda state: state.turn == 4)

    run(scenario)


def test_a_cpu_or_a_hint_that_fails_is_reported_and_can_be_tried_again(run):
    async def scenario(host):
        await host.seat("lan", dealt("3S"))
        good, host.workers.plugin = (
            host.workers.plugin,
            replace(host.workers.plugin, ranked=None, hard=None, coach=None),
        )
        async with host.visit(page := Page()) as visit:
            for message in (AskForHint(1, 0), MakeMove(1, 0, "3S")):
                await visit.send(message)
                assert (await page.next_of(Refused)).code == "fault"
            host.workers.plugin = good
            await page.next_of(DealState, lambda state: state.turn == 4)
            await visit.send(AskForHint(1, 4))
            await page.next_of(Hints)

    run(scenario)


def test_a_fault_in_one_table_leaves_the_others_playing(run, monkeypatch):
    async def scenario(host):
        for player in ("lan", "minh"):
            await host.seat(player, dealt("3S"))
        async with host.visit(broken := Page()) as one, host.visit(sound := Page(), "minh") as other:
            handle = Table.handle

            def faulty(table, command, now):
                if isinstance(command, MessageReceived) and command.page == id(broken):
                    raise RuntimeError("a bug")
                return handle(table, command, now)

            monkeypatch.setattr(Table, "handle", faulty)
            for visit in (one, other):
                await visit.send(MakeMove(1, 0, "3S"))
            assert (await broken.next_of(Refused)).code == "fault"
            await sound.next_of(DealState, lambda state: state.turn == 4)

    run(scenario)


def test_a_damaged_deal_is_refused_and_left_as_it_is(run):
    async def scenario(host):
        await host.seat("lan", dealt())
        with closing(sqlite3.connect(host.path, isolation_level=None)) as db:
            db.execute("UPDATE deals SET record = 'scribble'")
            with pytest.raises(Refusal, match="damaged"):
                await host.visit(Page()).__aenter__()
            assert (db.execute("SELECT record FROM deals").fetchall(), len(host.tables)) == ([("scribble",)], 0)

    run(scenario)


def test_a_table_plays_on_after_a_note_and_then_a_move_have_both_failed_to_be_saved(run, monkeypatch):
    async def scenario(host):
        await host.seat("lan", dealt("3S"))
        async with host.visit(page := Page()) as visit:
            save, handle, failures = host.store.save, Table.handle, [Refusal(RefusalCode.NOT_SAVED, "")] * 2

            async def failing(change):
                if failures:
                    raise failures.pop()
                await save(change)

            def move_after_the_first_failure(table, command, now):
                """The table asks for another save as soon as one has failed, as it does if a CPU's move is due."""
                effects = handle(table, command, now)
                if isinstance(command, OperationFailed) and failures:
                    return [*effects[:-1], *handle(table, MessageReceived(id(page), MakeMove(1, 0, "3S")), now)]
                return effects

            monkeypatch.setattr(host.store, "save", failing)
            monkeypatch.setattr(Table, "handle", move_after_the_first_failure)
            await visit.send(AskForHint(1, 0))
            assert failures == []
            await visit.send(MakeMove(1, 0, "3S"))
            await page.next_of(DealState, lambda state: state.turn > 0)

    run(scenario)
