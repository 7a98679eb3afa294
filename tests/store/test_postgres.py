"""Tests what only the PostgreSQL store has: its schema, its backups, and tables' owners."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from chieubai.registry import GAMES
from chieubai.store.errors import OwnedElsewhere, StaleTable, StoreError
from chieubai.store.postgres import backup, schema
from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sqlite import schema as file_schema
from chieubai.store.sqlite.connections import open_file
from chieubai.table.saved import Settings
from tests.store.stores import SyncStore
from tests.store.test_sqlite import DATA, SAMPLE, SAMPLE_DAY, assert_has_what_schema_6_added, from_sample

GAME_RULES = {name: plugin.game for name, plugin in GAMES.items()}


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def opened(url):
    stores = []

    def open_store():
        stores.append(SyncStore(lambda clock: PostgresStore(url, clock)))
        stores[-1].now = SAMPLE_DAY
        return stores[-1]

    yield open_store
    for sync in stores:
        sync.store.close()


def run(url, sql):
    with psycopg.connect(url) as connection:
        rows = connection.execute(sql)
        return rows.description and rows.fetchall()


def contents(path):
    with closing(open_file(path, GAME_RULES)) as db:
        return {table: sorted(db.execute(f"SELECT * FROM {table}"), key=repr) for table in schema.TABLES}


def test_servers_that_start_together_migrate_once(opened):
    with ThreadPoolExecutor(6) as threads:
        assert [store.has_player("lan") for store in threads.map(lambda _: opened(), range(6))] == [False] * 6


def test_its_columns_are_sqlites(url, opened):
    opened()
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        file_schema.migrate(db, {}, 0)
        query = (
            "SELECT t.name, c.name, cid + 1 FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        )
        theirs = {row for row in db.execute(query) if row[0] != "sqlite_sequence"}
    query = (
        "SELECT table_name, column_name, ordinal_position FROM information_schema.columns WHERE table_schema = 'public'"
    )
    ours = set(run(url, query))
    assert (theirs < ours, schema.VERSION) == (True, file_schema.VERSION)
    assert {row[0] for row in ours} == {*schema.TABLES, *schema.TRANSIENT_TABLES}
    assert {row[0] for row in ours - theirs} == {"servers", "guesses", "schema_version"}


@pytest.mark.parametrize("version", range(5, schema.VERSION + 1))
def test_a_database_of_every_schema_version_opens_whole(url, opened, version):
    run(url, (DATA / f"postgres-{version}.sql").read_text())
    store = opened()
    assert store.open_own_table(SAMPLE, "tienlen", "own").purses == {0: 1230, 1: 920, 2: 940, 3: 910}
    assert (store.profile(SAMPLE).name, store.player_ratings(SAMPLE)["tienlen"].deals) == ("Bà Ngoại", 120)
    if version >= 6:
        assert_has_what_schema_6_added(store)


def test_the_backup_made_before_an_upgrade_has_everything(url, tmp_path):
    run(url, (DATA / "postgres-5.sql").read_text())
    backup.back_up(url, tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(from_sample(tmp_path / "family", 5))
    assert run(url, "SELECT version FROM schema_version") == [(5,)]


@pytest.mark.parametrize("version", [1, 2, file_schema.VERSION])
def test_a_familys_file_goes_into_postgres_and_comes_out_whole(url, opened, tmp_path, version):
    assert backup.restore(family := from_sample(tmp_path / "family", version), url, GAME_RULES) is None
    backup.back_up(url, tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(family)
    store = opened()
    assert store.open_own_table("new", "tusac", "own").id > store.open_own_table(SAMPLE, "tienlen", "own").id


def test_a_restore_waits_for_every_server_to_stop_and_moves_the_old_data_aside(url, opened, tmp_path):
    family, store = from_sample(tmp_path / "family", 2), opened()
    store.open_own_table("old", "tienlen", "own")
    store.join("here:1")
    with pytest.raises(StoreError, match="Stop every one"):
        backup.restore(family, url, GAME_RULES)
    store.resign()
    aside = backup.restore(family, url, GAME_RULES)
    assert (run(url, f"SELECT key_hash FROM {aside}.players"), opened().has_player("old")) == ([("old",)], False)


def test_only_the_owner_can_save_and_a_dead_one_loses_its_tables(url, opened):
    first, second = opened(), opened()
    me, other = first.join("first:1"), second.join("second:2")
    table = first.claim_table(first.open_own_table("lan", "tienlen", "own"))
    with pytest.raises(OwnedElsewhere) as elsewhere:
        second.claim_table(table)
    with pytest.raises(StaleTable):
        second.save_as(table, settings=Settings("easy"))
    assert (elsewhere.value.owner, second.beat(other)) == (me, (True, {me.id, other.id}))
    run(url, f"DELETE FROM servers WHERE id = '{me.id}'")
    taken = second.save_as(second.claim_table(table), settings=Settings("hard"))
    for copy in (table, taken):
        with pytest.raises(StaleTable):
            first.save_as(copy, settings=Settings("easy"))
    assert first.beat(me)[0] is False
    second.release_table(table.id)
    assert first.claim_table(table).settings.level == "hard"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        ("CREATE TABLE schema_version AS SELECT 99 AS version", "newer version"),
        ("CREATE TABLE players (theirs TEXT)", "players.*already exists"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(url, spoil, message):
    run(url, spoil)
    with pytest.raises(StoreError, match=message):
        PostgresStore(url)
    assert len(run(url, "SELECT * FROM pg_tables WHERE schemaname = 'public'")) == 1


@pytest.mark.parametrize(
    "password",
    ["s3cret", "s3@cret", "s3/cret", "s3?cret", "s3#cret", "s3%zzcret", "s3 cret", "s3:cret", "s3\udcffcret"],
)
def test_no_error_holds_any_part_of_the_password(postgres, password):
    place = f"127.0.0.1:{postgres.port}/postgres"
    for url in (
        f"postgresql://chieubai:{password}@{place}",
        f"postgresql://chieubai:{password}@{place}?no=such",
        f"postgresql://chieubai@{place}?password={password}",
        f"postgre://chieubai:{password}@{place}",
    ):
        with pytest.raises(StoreError) as refusal:
            PostgresStore(url)
        assert ("s3" in str(refusal.value), "cret" in str(refusal.value)) == (False, False)
