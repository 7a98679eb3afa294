"""On PostgreSQL, work grows no faster than the job. Rows read are counted, so this holds on any computer."""

from contextlib import closing

import psycopg
import pytest

from chieubai.store.postgres import table_owners
from chieubai.store.postgres.connections import Connection
from chieubai.store.postgres.store import PostgresStore
from chieubai.store.sql import export, history

DEALS, PART = 6000, 300


class Counting(Connection):
    """Counts the rows that its queries read."""

    rows = 0

    def execute(self, sql, values=None):
        (explained,) = super().execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", values).fetchone()[0]
        self.rows += rows_read(explained["Plan"])
        return super().execute(sql, values)


def rows_read(step):
    own = (step["Actual Rows"] + step.get("Rows Removed by Filter", 0)) * step["Actual Loops"]
    return own * ("Scan" in step["Node Type"]) + sum(map(rows_read, step.get("Plans", [])))


@pytest.fixture
def database(postgres):
    with closing(PostgresStore(url := postgres.new_database())), psycopg.connect(url, autocommit=True) as connection:
        yield connection


def test_each_part_of_a_download_reads_only_its_own_deals(database):
    database.execute(f"""
        INSERT INTO players (key_hash) VALUES ('lan');
        INSERT INTO tables (mode, game, owner, active_at) VALUES ('own', 'tienlen', 1, 0);
        INSERT INTO deals (table_id, number, game, mode, dealt_at, played, void, record)
            SELECT 1, n, 'tienlen', 'own', 0, TRUE, FALSE, repeat('x', 500) FROM generate_series(1, {DEALS}) n;
        INSERT INTO seats (deal_id, seat, account, player_id, listed, cards, prizes, coins)
            SELECT id, seat, seat, CASE seat WHEN 0 THEN 1 END, TRUE, 13, 0, 0 FROM deals, generate_series(0, 3) seat;
        ANALYZE""")
    for at in (PART + 1, DEALS // 2, DEALS - PART):
        db = Counting(database)
        assert len(export.export_deals(db, "lan", at, PART) + history.past_deals(db, "lan", at, PART)) == 2 * PART
        assert db.rows < 10 * PART


def test_a_server_that_polls_for_tables_reads_none_of_the_other_living_servers(database):
    database.execute("""
        INSERT INTO servers SELECT 'server ' || n, '', '', now() FROM generate_series(1, 39) n;
        INSERT INTO tables (mode, game, code, active_at, free_seats, server)
            SELECT 'shared', 'tienlen', n, 0, 1, 'server ' || n % 40 FROM generate_series(1, 8000) n;
        ANALYZE""")
    db = Counting(database)
    found = table_owners.listed_tables_to_run(db, "server 1")
    assert (len(found), {int(code) % 40 for code in found.values()}) == (400, {0, 1})  # its own, and the dead one's
    assert db.rows < 3 * len(found)
