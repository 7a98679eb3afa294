"""Tests what only the SQLite store has: upgrades of old files, damaged files, and its threads."""

import asyncio
import json
import sqlite3
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from chieubai.bench.long_history import fill
from chieubai.coach.review import Mistake, ReviewTotals
from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.service.service import player_of
from chieubai.store.errors import StoreError
from chieubai.store.sql import cleanup, history, reviews
from chieubai.store.sqlite import schema
from chieubai.store.sqlite.backup import back_up, restore
from chieubai.store.sqlite.connections import Writer
from chieubai.store.sqlite.file_checks import as_uri, inspect
from chieubai.store.sqlite.schema import VERSION
from chieubai.store.sqlite.store import SqliteStore
from chieubai.store.store import call
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.saved import SavedTable
from tests.hosting import put_deal
from tests.store.stores import SyncStore, won
from tests.table.harness import with_deal

SAMPLE, SAMPLE_DAY = player_of("sample"), datetime.fromisoformat("2026-12-26T00:00Z").timestamp()
DATA = Path(__file__).parents[1] / "data"


def from_sample(path, version=1, then=""):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode=WAL; {(DATA / f'schema-{version}.sql').read_text()}; {then}")
    return path


def opened(path):
    store = SyncStore(lambda clock: SqliteStore(path, GAMES, clock))
    store.now = SAMPLE_DAY
    return store


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.mark.parametrize("through_a_backup", [False, True])
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_database_or_backup_of_every_schema_version_opens_whole(tmp_path, version, through_a_backup):
    path = from_sample(tmp_path / "db", version)
    records, paid = query(path, "SELECT record FROM deals"), query(path, "SELECT payer, payee, amount FROM transfers")
    if through_a_backup:
        back_up(path, tmp_path / "backup")
        restore(tmp_path / "backup", path := tmp_path / "restored")
    with closing((store := opened(path)).store):
        table, (past,) = store.open_own_table(SAMPLE, "tienlen", "own"), store.past_deals(SAMPLE, None, 9)
    current = CurrentDeal.resume(GAMES["tienlen"].game, table.deal, table.purses)
    assert (table.settings.level, current.number, current.deal.turn) == ("hard", 2, 2)
    assert current.purses == {0: 1230, 1: 920, 2: 940, 3: 910}
    assert (past.outcome.place, past.outcome.coins, past.level, past.aids) == (1, 210, None, None)
    assert past.loss == (2.5 if version > 1 else None)
    assert query(path, "SELECT record FROM deals") == records
    assert query(path, "SELECT payer, payee, amount FROM transfers") == paid
    assert (inspect(path), query(path, "PRAGMA foreign_key_check")) == (VERSION, [])


@pytest.mark.parametrize("version", range(2, VERSION + 1))
def test_an_old_shared_table_keeps_its_people(tmp_path, version):
    with closing((store := opened(from_sample(tmp_path / "db", version))).store):
        table = store.load_shared_table("123456789")
        (listed,) = store.shared_tables(table.room.people[1].player, 9)
    assert ([person.name for person in table.room.people], table.deal.accounts) == (["Lan", "Minh"], (4, 5, 2, 3))
    assert (CurrentDeal.resume(GAMES["tusac"].game, table.deal, table.purses).deal.turn, listed.others) == (1, ["Lan"])
    assert all(0 < SAMPLE_DAY - at < 24 * 3600 for at in table.seen.values())


def assert_has_what_schema_6_added(store):
    (stored,), (imported,) = store.all_sheets(SAMPLE), store.imported_deals(SAMPLE, None, 9)
    assert (stored.sheet.names, stored.sheet.rows[0].points) == (["Lan", "Minh"], [20, -20])
    assert (imported.seats[0], store.deep_review(1, 0)[0].played) == (("Lan", 210), "3S 4S 5S 6S 7S 8S 9S TS JS QS KS")
    match = store.open_own_table(SAMPLE, "tienlen", "own").match
    assert (match.hidden_after, match.coins[0], store.attempts(SAMPLE)["tienlen 7"].shown_on) == (1, 210, 20812)
    assert (
        store.find_shared_table("987654321", store.load_shared_table("123456789").room.people[0].player).code
        == "123456789"
    )


def test_sheets_imports_deep_reviews_and_old_codes_open(tmp_path):
    with closing((store := opened(from_sample(tmp_path / "db", 6))).store):
        assert_has_what_schema_6_added(store)


def test_an_upgrade_keys_names_afresh_and_has_doubtful_reviews_made_again(tmp_path):
    more = """
        UPDATE players SET name = 'Ðào', name_key = 'ðao' WHERE id = 2;
        UPDATE seats SET mistakes = '[{"at":0,"code":"drops_sure_win"}]' WHERE mistakes NOT NULL"""
    with closing((store := opened(from_sample(tmp_path / "db", 5, more))).store):
        with pytest.raises(Refusal, match="is taken"):
            store.rename(SAMPLE, "Đào")
        assert [past.id for past in store.unreviewed_deals(SAMPLE, 9)] == [1]


def test_old_practice_and_guided_tables_become_modes(tmp_path):
    more = f"""
        INSERT INTO tables (game, owner, settings) VALUES ('tienlen/practice', 1, '{json.dumps({"level": "easy"})}');
        INSERT INTO tables (game, owner, settings) VALUES ('tienlen/learn', 1, '{{}}');
        INSERT INTO deals SELECT 3, 1, dealt_at, record, '[3,0,1,2]', NULL
            FROM deals WHERE (table_id, number) = (1, 1)"""
    with closing((store := opened(from_sample(tmp_path / "db", 2, more))).store):
        practice, guided = (store.open_own_table(SAMPLE, "tienlen", mode) for mode in ("practice", "guided"))
        assert (practice.settings.level, practice.deal.accounts, guided.settings.level) == (
            "easy",
            (3, 0, 1, 2),
            "hard",
        )
        assert (practice.id, guided.id, len(store.past_deals(SAMPLE, None, 9))) == (3, 4, 1)


def test_damage_to_one_old_table_is_kept_and_does_not_stop_the_upgrade(tmp_path):
    damage = (
        "UPDATE deals SET record = 'scribble' WHERE number = 2; UPDATE tables SET company = '{no' WHERE code NOT NULL"
    )
    with closing((store := opened(from_sample(tmp_path / "db", 2, damage))).store):
        store.now += 1000 * 24 * 3600
        store.clear_unplayed(set())
        store.now = SAMPLE_DAY
        assert store.open_own_table(SAMPLE, "tienlen", "own").deal.record == "scribble"
        with pytest.raises(Refusal, match="damaged"):
            store.load_shared_table("123456789")
    assert query(tmp_path / "db", "SELECT company FROM tables WHERE code NOT NULL") == [("{no",)]


def test_an_upgrade_that_is_cut_short_leaves_the_old_database(tmp_path, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    path = from_sample(tmp_path / "db", 2)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "record_digest", full_disk)
        with pytest.raises(StoreError, match="Free some space"):
            opened(path)
    assert inspect(path) == 2
    with closing((store := opened(path)).store):
        assert len(store.past_deals(SAMPLE, None, 9)) == 1


def test_a_save_does_not_wait_for_a_read(tmp_path):
    reading, saved = threading.Event(), threading.Event()

    def endless(db):
        db.execute("SELECT * FROM tables").fetchall()
        reading.set()
        return saved.wait(60)

    class BusyStore(SqliteStore):
        long_read, short_read = call("slow_read", endless), call("read", endless)

    async def scenario(store):
        read = asyncio.gather(store.long_read(), store.short_read())
        await asyncio.to_thread(reading.wait)
        await put_deal(store, await store.open_own_table("lan", "tienlen", "own"), won())
        saved.set()
        return await read

    with closing(BusyStore(tmp_path / "db", GAMES)) as store:
        assert asyncio.run(scenario(store)) == [True, True]


def test_a_players_pages_and_reviews_take_no_more_steps_as_the_database_grows(tmp_path):
    """Steps of SQLite's virtual machine are counted, so this holds on any computer."""

    def steps(size):
        with closing(SqliteStore(path := tmp_path / str(size), GAMES)) as store:
            deal = with_deal(SavedTable(0, "own", "tienlen"), won()).deal
            asyncio.run(fill(store, "player", "tienlen", deal, size))
        counted = []
        with closing(sqlite3.connect(path)) as db:
            db.set_progress_handler(lambda: counted.append(1), 1)
            assert len(history.past_deals(db, "player", None, 30) + history.past_deals(db, "player", 40, 30)) == 60
            past = history.find_deal(db, "player", f"{deal.record}# 7\n", 0)
            reviews.save_review_totals(db, past.id, 0, ReviewTotals(1.0, [Mistake(0, "")], 1, 1))
            assert len(history.unreviewed_deals(db, "player", 20)) == 20
            assert len(history.deals_with_mistakes(db, "player", 30)) == 1
            assert len(history.shared_tables(db, "stranger 7", 20) + history.scoreboard(db, 1, 50, 20)) == 21
            cleanup.delete_tables(db, 2**40, [9])
        return len(counted)

    assert steps(600) == steps(60)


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
    with pytest.raises(StoreError, match=message):
        opened(tmp_path / "db")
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

    with closing(Writer(tmp_path / "db", {})) as database:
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


def test_commits_reach_the_disk_on_macos_too(tmp_path):
    with closing(Writer(tmp_path / "db", {})) as database:
        assert asyncio.run(database.run(lambda db: db.execute("PRAGMA fullfsync").fetchone())) == (1,)
