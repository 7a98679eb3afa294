"""Tests the phone's Python outside a browser: saving moves, backing up and restoring."""

import asyncio
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from chieubai.core.record_links import pack
from chieubai.phone import backup
from chieubai.phone.app import PLAYER, PhoneApp
from chieubai.registry import GAMES
from chieubai.store.sqlite.browser_store import BrowserStore, PagedFile
from tests.core.test_sheets import SAMPLE as SHEETS
from tests.hosting import put_deal
from tests.store.page_storage import MemoryPageStorage
from tests.store.test_sqlite import from_sample
from tests.tienlen.deals import about_to_freeze, cut_coming

SAMPLE = Path(__file__).parents[1] / "data/phone-backup-1.zip"


class Phone:
    """The phone's app on storage in memory, with the calls that its page would make."""

    def __init__(self, folder):
        self.storage, self.path, self.replies = MemoryPageStorage(), folder / "database", asyncio.Queue()
        self.app = PhoneApp(GAMES, str(self.path), self.storage, lambda game, awaited: asyncio.sleep(0))
        self.set_aside, self.has_room = [], True

    async def put_deal(self, deal):
        with closing(BrowserStore(PagedFile(self.path, GAMES, self.storage))) as store:
            await put_deal(store, await store.open_own_table(PLAYER, "tienlen", "own"), deal)

    async def sit(self):
        self.tell = self.app.visit("tienlen", self.replies.put_nowait)
        return await self.hear()

    async def hear(self):
        return json.loads(await asyncio.wait_for(self.replies.get(), 30))

    async def move(self, state, move):
        self.tell(json.dumps({"type": "move", "deal": state["deal"], "turn": state["turn"], "move": move}))
        return await self.hear()

    async def ask(self, name, **fields):
        return json.loads(await self.app.ask(name, json.dumps(fields)))

    async def check(self, file):
        return json.loads(await self.app.check_backup(str(file)))

    async def restore(self, file):
        async def set_aside(copy):
            if self.has_room:
                self.set_aside.append(shutil.copy(copy, self.path.with_name(f"aside-{len(self.set_aside)}.zip")))
            return self.has_room

        return json.loads(await self.app.restore(str(file), '{"chieubai": "mine"}', set_aside))

    async def purses(self):
        return [table["purse"] for table in json.loads(await self.app.ask("tables", "{}"))["own"]]


def test_a_move_that_could_not_be_kept_did_not_happen(tmp_path):
    async def play():
        await (it := Phone(tmp_path)).put_deal(about_to_freeze())
        state, it.storage.refusal_code = await it.sit(), "not_saved"
        assert ((await it.move(state, "2S 2H"))["code"], await it.purses()) == ("not_saved", [1000])
        it.storage.refusal_code, it.storage.written = "", 0
        assert ((await it.move(state, "2S 2H"))["over"], await it.purses()) == (True, [1210])
        assert 0 < it.storage.written < len(it.storage.pages) / 2
        await it.app.step_aside()

    asyncio.run(play())


def test_a_kept_backup_opens_whole(tmp_path):
    async def restore():
        it, copy = Phone(tmp_path), shutil.copy(SAMPLE, tmp_path)
        assert (await it.check(copy), await it.purses()) == ({"here": "nothing", "deals_lacking": 0}, [])
        assert await it.restore(copy) == {"browser": {"chieubai": '{"largeText":true}'}, "kept_both": 0}
        assert (await it.purses(), len((await it.ask("coach/deals"))["deals"]), it.set_aside) == ([1210], 1, [])
        for sheet in SHEETS.values():
            assert (await it.ask("sheets/open", sheet_id=sheet["id"]))["sheet"].items() >= sheet.items()
        await it.app.step_aside()

    asyncio.run(restore())


@pytest.mark.parametrize("sheets_are", ["beside the database", "in the database"])
def test_a_restore_keeps_both_copies_of_a_sheet_that_was_corrected(tmp_path, sheets_are):
    async def restore():
        it, file, sheet = Phone(tmp_path), shutil.copy(SAMPLE, tmp_path), SHEETS["chieubai.sheet.a"]
        await it.restore(file)
        if sheets_are == "in the database":
            await it.app.back_up(file, "{}")
        await it.ask("sheets/edit", sheet_id="a", edit={"type": "row", "id": "e", "was": sheet["rows"][1], "row": None})
        await it.ask("sheets/add", sheet=sheet | {"id": "new", "at": 0})
        for kept_both in (1, 0):
            assert (await it.restore(file))["kept_both"] == kept_both
            listed = [(s["id"], s["deals"], bool(s["copied_at"])) for s in (await it.ask("sheets/list"))["sheets"]]
            assert listed == [("a", 1, False), ("a-2", 2, True), ("b", 1, False), ("new", 2, False)]
        await it.app.step_aside()

    asyncio.run(restore())


def test_a_restore_counts_what_was_played_since_and_can_be_taken_back(tmp_path):
    async def restore():
        await (it := Phone(tmp_path)).put_deal(about_to_freeze())
        await it.app.back_up(file := str(tmp_path / "before.zip"), "{}")
        assert await it.check(file) == {"here": "readable", "deals_lacking": 0}
        await it.move(await it.sit(), "2S 2H")
        assert await it.check(file) == {"here": "readable", "deals_lacking": 1}
        it.has_room = False
        assert ((await it.restore(file))["code"], await it.purses()) == ("no_room_aside", [1210])
        it.has_room = True
        await it.restore(file)
        assert (await it.purses(), (await it.check(it.set_aside[0]))["deals_lacking"]) == ([1000], 0)
        assert ((await it.restore(it.set_aside[0]))["browser"], await it.purses()) == ({"chieubai": "mine"}, [1210])
        await it.app.step_aside()

    asyncio.run(restore())


def test_a_restore_keeps_the_deals_imported_since(tmp_path):
    async def restore():
        await (it := Phone(tmp_path)).put_deal(about_to_freeze())
        await it.app.back_up(file := str(tmp_path / "before.zip"), "{}")
        link = f"[21:30] Lan: https://cards.example/tienlen/review#{pack(cut_coming().record().text())}.0"
        (chat := tmp_path / "chat.txt").write_text(link)
        assert json.loads(await it.app.import_records(str(chat)))["new"] == 1
        await it.restore(file)
        assert len((await it.ask("coach/imports"))["deals"]) == 1
        await it.app.step_aside()

    asyncio.run(restore())


def test_a_backup_replaces_damaged_data_which_is_set_aside_as_it_is(tmp_path):
    async def restore():
        it, file = Phone(tmp_path), shutil.copy(SAMPLE, tmp_path)
        it.storage.pages = {1: b"junk" * 1024}
        assert (await it.check(file))["here"] == "unreadable"
        await it.restore(file)
        assert await it.purses() == [1210]
        with zipfile.ZipFile(it.set_aside[0]) as kept:
            assert kept.read("chieubai.sqlite3") == b"junk" * 1024
        await it.app.step_aside()

    asyncio.run(restore())


def test_a_backup_may_be_zipped_again_in_a_folder(tmp_path):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(tmp_path / "again.zip", "w") as new:
        for name in old.namelist():
            new.writestr(f"Downloads/{name}", old.read(name))
    assert backup.read(tmp_path / "again.zip") == backup.read(Path(shutil.copy(SAMPLE, tmp_path)))


OTHER_PAGES = "PRAGMA journal_mode=DELETE; PRAGMA page_size=8192; VACUUM"


def database(path, then):
    with closing(sqlite3.connect(from_sample(path, 3, then))) as db:
        return db.serialize()


@pytest.mark.parametrize(
    ("write", "code"),
    [
        (lambda path: path.write_bytes(b""), "bad_backup"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-40]), "bad_backup"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "bad_backup"),
        (lambda path: backup.write(path, b"", "{}"), "bad_backup"),
        (lambda path: backup.write(path, b"not a database" * 999, "{}"), "bad_backup"),
        (lambda path: backup.write(path, database(path.with_name("db"), ""), "[]"), "bad_backup"),
        (
            lambda path: backup.write(path, database(path.with_name("db"), ""), '{"chieubai.sheet.a": "{}"}'),
            "bad_backup",
        ),
        (lambda path: backup.write(path, database(path.with_name("db"), "DROP TABLE seats"), "{}"), "bad_backup"),
        (
            lambda path: backup.write(path, database(path.with_name("db"), "PRAGMA user_version=99"), "{}"),
            "newer_backup",
        ),
        (lambda path: backup.write(path, database(path.with_name("db"), OTHER_PAGES), "{}"), "bad_backup"),
        (lambda path: backup.write(path, bytes(backup.MAX_BYTES), "{}"), "backup_too_large"),
    ],
)
def test_a_bad_backup_changes_nothing(tmp_path, write, code):
    async def restore():
        await (it := Phone(tmp_path)).put_deal(about_to_freeze())
        before = it.storage.pages
        assert [(await ask(tmp_path / "file"))["code"] for ask in (it.check, it.restore)] == [code, code]
        assert (it.storage.pages, it.set_aside) == (before, [])

    write(tmp_path / "file")
    asyncio.run(restore())
