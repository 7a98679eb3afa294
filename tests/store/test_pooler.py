"""Tests PostgreSQL behind PgBouncer, and what each of its errors is reported as."""

import asyncio
from contextlib import closing

import psycopg
import pytest
from msgspec.structs import replace

from chieubai.core.refusal import Refusal
from chieubai.store.postgres import backup, connections
from chieubai.store.postgres.store import PostgresStore
from chieubai.table.saved import Settings, TableChange
from tests.hosting import Host
from tests.store.pgbouncer import pgbouncer
from tests.store.test_postgres import GAME_RULES, contents, run
from tests.store.test_sqlite import from_sample
from tests.tienlen.deals import dealt


@pytest.fixture(scope="module")
def new_database(postgres):
    with pgbouncer(postgres) as new:
        yield new


def test_many_connections_repeat_their_queries_through_two(new_database):
    async def play(store, player):
        table = await store.open_own_table(player, "tienlen", "own")
        for level in ["easy", "hard"] * 6:
            await store.save(TableChange(table, replace(table, settings=Settings(level))))
            table = await store.open_own_table(player, "tienlen", "own")
        return table.settings.level

    async def crowd(store):
        return await asyncio.gather(*(play(store, f"player {number}") for number in range(8)))

    with closing(PostgresStore(new_database())) as store:
        assert asyncio.run(crowd(store)) == ["hard"] * 8


def test_a_backup_goes_in_and_comes_out_whole(new_database, tmp_path):
    backup.restore(family := from_sample(tmp_path / "family", 2), url := new_database(), GAME_RULES)
    backup.back_up(url, tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(family)


def test_two_servers_share_a_table(new_database):
    url = new_database()
    with closing(Host(None, database=url)) as one, closing(Host(None, database=url)) as other:
        code, keys = one.shared_table(dealt("3S"), ["Lan", "Minh"])
        with one.guest(code, keys[1]) as minh, other.guest(code, keys[0]) as lan:
            lan.next_of("state")
            lan.ask("move", move="3S")
            assert minh.until(lambda state: state["turn"] == 1)["scene"]["legal"]


def test_a_save_that_was_refused_while_the_pooler_held_it_is_not_made_later(new_database, monkeypatch):
    url = new_database()
    address, _, name = url.rpartition("/")
    with (
        closing(PostgresStore(url)) as store,
        psycopg.connect(f"{address}/pgbouncer", autocommit=True, cursor_factory=psycopg.ClientCursor) as admin,
    ):
        table = asyncio.run(store.open_own_table("lan", "tienlen", "own"))
        admin.execute(f"PAUSE {name}")
        with monkeypatch.context() as patch:
            patch.setattr(connections, "SAVE_S", 0.2)
            with pytest.raises(Refusal, match="could not save"):
                asyncio.run(store.save(TableChange(table, replace(table, settings=Settings("easy")))))
        admin.execute(f"RESUME {name}")
        asyncio.run(store.save(TableChange(table, replace(table, purses={0: 7}))))  # saves are made in order
        kept = asyncio.run(store.open_own_table("lan", "tienlen", "own"))
        assert (kept.settings, kept.purses[0]) == (table.settings, 7)


ERRORS = {
    "duplicate_prepared_statement": "not_saved",
    "invalid_sql_statement_name": "not_saved",
    "insufficient_privilege": "not_saved",
    "read_only_sql_transaction": "not_saved",
    "protocol_violation": "not_saved",
    "deadlock_detected": "not_saved",
    "disk_full": "not_saved",
    "foreign_key_violation": "fault",
    "numeric_value_out_of_range": "fault",
    "syntax_error": "fault",
    "data_corrupted": "damaged",
    "index_corrupted": "damaged",
    "undefined_table": "damaged",
}


def test_only_damage_is_reported_as_damage(postgres, caplog):
    with closing(PostgresStore(url := postgres.new_database())) as store:
        for error, code in ERRORS.items():
            run(
                url,
                f"""
                CREATE OR REPLACE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE {error}; END' LANGUAGE plpgsql;
                CREATE OR REPLACE TRIGGER fail BEFORE INSERT ON players EXECUTE FUNCTION fail()""",
            )
            caplog.clear()
            with pytest.raises(Refusal) as refusal:
                asyncio.run(store.open_own_table("lan", "tienlen", "own"))
            assert (error, refusal.value.code, "restore" in caplog.text) == (error, code, code == "damaged")
