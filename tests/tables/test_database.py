import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from chieubai.registry import GAMES
from chieubai.tables.database import MIGRATIONS, Database, Unusable, as_uri
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import IDLE_DAYS, Store

DATA = Path(__file__).parents[1] / "data"


def from_sample(path, version=1, then=""):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode=WAL; {(DATA / f'schema-{version}.sql').read_text()}; {then}")
    return path


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_of_every_schema_version_opens_whole(tmp_path, version):
    with closing(Database(from_sample(tmp_path / "db", version))) as database:
        table = asyncio.run(Store(database).open_table("sample", "tienlen"))
    sitting = Sitting.resume(GAMES["tienlen"].game, table.deal, table.purses)
    assert (table.settings.level, sitting.number, sitting.deal.turn) == ("hard", 2, 2)
    assert sitting.purses == {0: 1230, 1: 920, 2: 940, 3: 910}


def test_a_shared_table_opens_until_it_has_been_idle_too_long(tmp_path):
    def opened(days):
        path = from_sample(tmp_path / str(days), 2, f"UPDATE deals SET dealt_at = datetime('now', '-{days} days')")
        with closing(Database(path)) as database:
            return asyncio.run(Store(database).open_shared("123456789"))

    table = opened(IDLE_DAYS - 1)
    assert ([person.name for person in table.company.people], table.deal.accounts) == (["Lan", "Minh"], (4, 5, 2, 3))
    assert (Sitting.resume(GAMES["tusac"].game, table.deal, table.purses).deal.turn, opened(IDLE_DAYS + 1)) == (1, None)


def scribble(path, at):
    data = from_sample(path).read_bytes()
    path.write_bytes(data[:at] + b"\xff" * 200 + data[at + 200 :])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("not a database, but my notes"), "damaged.*backup"),
        (lambda path: scribble(path, 0), "damaged.*backup"),
        (lambda path: scribble(path, 4096 * 6), "damaged.*backup"),
        (lambda path: path.write_bytes(from_sample(path).read_bytes()[:10000]), "damaged.*backup"),
        (lambda path: from_sample(path, then="DROP TABLE purses"), "damaged.*backup"),
        (lambda path: from_sample(path, then="PRAGMA application_id = 7"), "not Chiếu Bài's"),
        (lambda path: from_sample(path, then="PRAGMA user_version = 99"), "newer version.*Upgrade"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, spoil, message):
    spoil(tmp_path / "db")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(Unusable, match=message):
        Database(tmp_path / "db")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_job_that_fails_loses_its_own_writes_and_nobody_elses(tmp_path):
    def add(name):
        def job(db):
            db.execute("INSERT INTO players (key_hash) VALUES (?)", (name,))
            assert name != "bad"

        return job

    async def scenario(database):
        await asyncio.gather(*(database.run(add(name)) for name in ["a", "bad", "b"]), return_exceptions=True)
        return await database.run(lambda db: db.execute("SELECT key_hash FROM players").fetchall())

    with closing(Database(tmp_path / "db")) as database:
        assert asyncio.run(scenario(database)) == [("a",), ("b",)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\cards\a b.db"), "file:////nas/cards/a%20b.db"),
        (PureWindowsPath(r"C:\Bài\x.db"), "file:///C:/B%C3%A0i/x.db"),
        (PurePosixPath("/a?b#c"), "file:///a%3Fb%23c"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert as_uri(path) == uri


def test_commits_reach_the_platters_on_macos_too(tmp_path):
    with closing(Database(tmp_path / "db")) as database:
        assert asyncio.run(database.run(lambda db: db.execute("PRAGMA fullfsync").fetchone())) == (1,)
