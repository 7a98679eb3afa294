"""What runs in the browser, run here."""

import asyncio
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from chieubai.phone import backup
from chieubai.phone.app import PLAYER, App
from chieubai.registry import GAMES
from chieubai.store.sqlite.paged import PagedFile, PagedStore
from tests.hosting import put_deal
from tests.store.shelf import Shelf
from tests.store.test_sqlite import from_sample
from tests.tienlen.deals import about_to_freeze

SAMPLE = Path(__file__).parents[1] / "data/phone-backup-1.zip"


class Phone:
    def __init__(self, folder):
        self.shelf, self.path, self.replies = Shelf(), folder / "database", asyncio.Queue()
        self.app = App(GAMES, str(self.path), self.shelf, lambda: asyncio.sleep(0))

    async def hold(self, deal):
        with closing(PagedStore(PagedFile(self.path, GAMES, self.shelf))) as store:
            await put_deal(store, await store.open_own(PLAYER, "tienlen", "own"), deal)

    async def sit(self):
        self.tell = self.app.visit("tienlen", self.replies.put_nowait)
        return await self.hear()

    async def hear(self):
        return json.loads(await asyncio.wait_for(self.replies.get(), 30))

    async def move(self, state, move):
        self.tell(json.dumps({"type": "move", "deal": state["deal"], "turn": state["turn"], "move": move}))
        return await self.hear()

    async def purses(self):
        return [table["purse"] for table in json.loads(await self.app.ask("tables", "{}"))["own"]]


def test_a_move_that_could_not_be_kept_did_not_happen(tmp_path):
    async def play():
        await (it := Phone(tmp_path)).hold(about_to_freeze())
        state, it.shelf.fault = await it.sit(), "not_saved"
        assert ((await it.move(state, "2S 2H"))["code"], await it.purses()) == ("not_saved", [1000])
        it.shelf.fault, it.shelf.written = "", 0
        assert ((await it.move(state, "2S 2H"))["over"], await it.purses()) == (True, [1210])
        assert 0 < it.shelf.written < len(it.shelf.pages) / 2
        await it.app.step_aside()

    asyncio.run(play())


def test_a_kept_backup_opens_whole(tmp_path):
    async def restore():
        it = Phone(tmp_path)
        copy = tmp_path / "copy.zip"
        copy.write_bytes(SAMPLE.read_bytes())
        browser = json.loads(await it.app.restore(str(copy), False))["browser"]
        assert (sorted(browser), await it.purses()) == (["chieubai", "chieubai.sheet.a", "chieubai.sheet.b"], [])
        await it.app.restore(str(copy), True)
        assert (await it.purses(), len(json.loads(await it.app.ask("coach/deals", "{}"))["deals"])) == ([1210], 1)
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
        await (it := Phone(tmp_path)).hold(about_to_freeze())
        before = it.shelf.pages
        assert (json.loads(await it.app.restore(str(tmp_path / "file"), True))["code"], it.shelf.pages) == (
            code,
            before,
        )

    write(tmp_path / "file")
    asyncio.run(restore())
