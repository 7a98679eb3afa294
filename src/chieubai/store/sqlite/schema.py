"""SQLite's schema, as the steps that lead to it. Step N takes version N to N + 1. A released step never changes."""

import json
import re
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress

from chieubai.core.deal import Game, outcomes
from chieubai.core.record import BadRecord
from chieubai.core.replay import resume
from chieubai.store.sql.db import record_digest
from chieubai.store.sql.players import renew_name_keys

APPLICATION_ID = 0x43484241  # "CHBA"

Games = Mapping[str, Game]

_SCHEMA_1 = """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key_hash TEXT NOT NULL UNIQUE
    );
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        owner INTEGER REFERENCES players,
        settings TEXT NOT NULL,
        UNIQUE (owner, game)
    );
    CREATE TABLE purses (
        table_id INTEGER NOT NULL REFERENCES tables,
        seat INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        table_id INTEGER NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        dealt_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        record TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE transfers (
        table_id INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        position INTEGER NOT NULL,
        payer INTEGER, -- NULL for a refill, which comes from nobody
        payee INTEGER NOT NULL,
        amount INTEGER NOT NULL,
        reason TEXT NOT NULL,
        cards TEXT NOT NULL,
        PRIMARY KEY (table_id, deal, position),
        FOREIGN KEY (table_id, deal) REFERENCES deals
    ) WITHOUT ROWID;
"""

_SCHEMA_2 = """
    ALTER TABLE tables ADD COLUMN code TEXT;
    ALTER TABLE tables ADD COLUMN company TEXT;
    ALTER TABLE tables ADD COLUMN made_at TEXT;
    CREATE UNIQUE INDEX tables_by_code ON tables (code);
    ALTER TABLE purses RENAME COLUMN seat TO account;
    ALTER TABLE deals ADD COLUMN accounts TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE deals ADD COLUMN outcomes TEXT; -- once it is over or void
    CREATE TABLE reviews (
        table_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        loss REAL NOT NULL,
        mistakes TEXT NOT NULL,
        PRIMARY KEY (table_id, number, seat),
        FOREIGN KEY (table_id, number) REFERENCES deals
    );
"""

_SCHEMA_3 = """
    DROP INDEX tables_by_code;
    ALTER TABLE tables RENAME TO old_tables;
    ALTER TABLE purses RENAME TO old_purses;
    ALTER TABLE deals RENAME TO old_deals;
    ALTER TABLE transfers RENAME TO old_transfers;

    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        mode TEXT NOT NULL,
        game TEXT NOT NULL,
        owner INTEGER REFERENCES players,
        code TEXT UNIQUE,
        settings TEXT, -- NULL until any are chosen
        company TEXT, -- the host's choices; the people are in members
        active_at INTEGER NOT NULL, -- its latest deal; unless it is shared, also about when it was last opened
        match TEXT, -- NULL for endless play
        UNIQUE (owner, game, mode)
    );
    CREATE TABLE members (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        person INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        seat INTEGER,
        watching INTEGER NOT NULL,
        gone TEXT,
        seen_at INTEGER NOT NULL,
        PRIMARY KEY (table_id, person)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_player ON members (player_id);
    CREATE TABLE purses (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        account INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        PRIMARY KEY (table_id, account)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order dealt
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        game TEXT NOT NULL,
        mode TEXT NOT NULL,
        dealt_at INTEGER NOT NULL,
        played INTEGER NOT NULL,
        void INTEGER NOT NULL,
        level TEXT, -- NULL if unknown
        aids TEXT, -- [[seat, its moves so far, "hint" or "tutor"], ...]; NULL if unknown
        digest INTEGER, -- of the record, once it is over or void
        record TEXT NOT NULL,
        UNIQUE (table_id, number)
    );
    CREATE INDEX deals_by_digest ON deals (digest) WHERE digest IS NOT NULL;
    CREATE INDEX deals_unplayed ON deals (dealt_at) WHERE NOT played;
    CREATE TABLE seats (
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        account INTEGER NOT NULL,
        player_id INTEGER REFERENCES players, -- NULL for a CPU
        listed INTEGER NOT NULL DEFAULT 0, -- among the player's past deals
        place INTEGER, cards INTEGER, prizes INTEGER, coins INTEGER, -- its outcome
        loss REAL, mistakes TEXT, -- its review
        PRIMARY KEY (deal_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player_id, listed, deal_id) WHERE player_id IS NOT NULL;
    CREATE INDEX seats_with_mistakes ON seats (player_id, deal_id) WHERE mistakes != '[]';
    CREATE TABLE transfers (
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        position INTEGER NOT NULL,
        payer INTEGER, -- NULL for a refill, which comes from nobody
        payee INTEGER NOT NULL,
        amount INTEGER NOT NULL,
        reason TEXT NOT NULL,
        cards TEXT NOT NULL,
        PRIMARY KEY (deal_id, position)
    ) WITHOUT ROWID;

    -- A table whose company is damaged keeps the text, and is refused when it is opened, as it was before.
    INSERT INTO tables SELECT
        id,
        CASE WHEN code NOT NULL THEN 'shared' WHEN game LIKE '%/practice' THEN 'practice'
            WHEN game LIKE '%/learn' THEN 'guided' ELSE 'own' END,
        substr(game, 1, instr(game || '/', '/') - 1),
        owner,
        code,
        nullif(settings, '{}'),
        iif(json_valid(company), json_remove(company, '$.people'), company),
        coalesce(
            strftime('%s', (SELECT dealt_at FROM old_deals WHERE table_id = id ORDER BY number DESC LIMIT 1)),
            strftime('%s', made_at),
            strftime('%s')
        ),
        NULL
    FROM old_tables;
    CREATE TEMP VIEW old_people AS
        SELECT old_tables.id AS table_id, value AS person
        FROM old_tables, json_each(iif(json_valid(company), company, '{}'), '$.people');
    INSERT OR IGNORE INTO players (key_hash) SELECT json_extract(person, '$.key_hash') FROM old_people;
    INSERT INTO members SELECT
        table_id, json_extract(person, '$.id'), players.id, json_extract(person, '$.name'),
        json_extract(person, '$.seat'), coalesce(json_extract(person, '$.watching'), 0), json_extract(person, '$.gone'),
        active_at
    FROM old_people JOIN tables ON tables.id = table_id JOIN players ON key_hash = json_extract(person, '$.key_hash');
    DROP VIEW old_people;
    INSERT INTO purses SELECT * FROM old_purses;
"""

_SCHEMA_4 = """
    ALTER TABLE seats ADD COLUMN unaided REAL; -- NULL if the review is older than this column, or there is none
    ALTER TABLE seats ADD COLUMN unaided_loss REAL;
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order last tried
        player_id INTEGER NOT NULL REFERENCES players,
        puzzle TEXT NOT NULL,
        day INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        run INTEGER NOT NULL,
        UNIQUE (player_id, puzzle)
    );
"""

_SCHEMA_5 = """
    ALTER TABLE players ADD COLUMN name TEXT; -- among strangers; NULL until they need one
    ALTER TABLE players ADD COLUMN name_key TEXT; -- the same for names that read alike
    ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
    CREATE UNIQUE INDEX players_by_name ON players (name_key) WHERE name_key IS NOT NULL;
    ALTER TABLE tables ADD COLUMN public INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tables ADD COLUMN free_seats INTEGER; -- NULL unless it is in the list of open tables
    ALTER TABLE tables ADD COLUMN here TEXT;
    ALTER TABLE tables ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tables ADD COLUMN server TEXT NOT NULL DEFAULT ''; -- its owner, among many
    CREATE INDEX tables_open ON tables (public, game, free_seats, id) WHERE free_seats IS NOT NULL;
    ALTER TABLE members ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN rating INTEGER; -- after the deal; NULL if it wasn't rated
    ALTER TABLE seats ADD COLUMN rating_change INTEGER;
    CREATE TABLE ratings (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        deals INTEGER NOT NULL,
        ranked REAL, -- mu, while they belong on the leaderboard
        PRIMARY KEY (player_id, game)
    ) WITHOUT ROWID;
    CREATE INDEX ratings_ranked ON ratings (game, ranked) WHERE ranked IS NOT NULL;
    CREATE TABLE blocks (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        other_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        name TEXT NOT NULL, -- that the player knew them by
        PRIMARY KEY (player_id, other_id)
    ) WITHOUT ROWID;
    CREATE INDEX blocks_by_other ON blocks (other_id);
    CREATE TABLE reservations ( -- of a seat, for someone who is on their way to it
        player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        ends_at INTEGER NOT NULL
    );
    CREATE INDEX reservations_by_table ON reservations (table_id);
"""

_SCHEMA_6 = """
    CREATE INDEX players_by_exact_name ON players (name) WHERE name IS NOT NULL;
    ALTER TABLE members ADD COLUMN public_name INTEGER NOT NULL DEFAULT 0; -- whether they go by players.name here
    UPDATE members SET public_name = 1 WHERE name = (SELECT name FROM players WHERE id = player_id);
    -- Marks with this finding came from a solver that could miss a sure way out. This has them made again.
    UPDATE seats SET unaided = NULL, unaided_loss = NULL WHERE mistakes LIKE '%"drops_sure_win"%';
    ALTER TABLE attempts ADD COLUMN shown_on INTEGER; -- the last day on which they were shown the answer
    CREATE TABLE sheets (
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        id TEXT NOT NULL, -- chosen by the page
        version INTEGER NOT NULL, -- counts its changes
        body TEXT NOT NULL, -- JSON
        PRIMARY KEY (player_id, id)
    );
    CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order imported
        player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        imported_at INTEGER NOT NULL,
        seats TEXT NOT NULL, -- [[name or null, coins], ...]
        digest INTEGER NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (player_id, digest)
    );
    CREATE INDEX imports_by_player ON imports (player_id, id);
    CREATE TABLE deep_reviews ( -- what search found; it takes the place of the quick review
        deal_id INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        judgements TEXT NOT NULL, -- JSON: by how many moves came before each choice
        PRIMARY KEY (deal_id, seat)
    );
    CREATE TABLE old_codes ( -- that a table had before it left the list
        code TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
    );
    CREATE INDEX old_codes_by_table ON old_codes (table_id);
    CREATE TABLE table_notices ( -- that the profile of someone at a table has changed
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        posted_at INTEGER NOT NULL
    );
"""


def _move_deals(db: sqlite3.Connection, games: Games) -> None:
    """Finishes step 3. Deals that were saved before there were outcomes get theirs here, by being replayed."""
    old = """
        SELECT table_id, number, mode, tables.game, owner, coalesce(strftime('%s', dealt_at), 0),
            record, accounts, outcomes
        FROM old_deals JOIN tables ON tables.id = table_id ORDER BY dealt_at, old_deals.rowid"""
    for table, number, mode, game, owner, dealt_at, record, accounts_text, outcomes_text in db.execute(old):
        game = named[1] if (named := re.match(r'\[Game "(\w+)"', record)) else game
        void = '\n[Void "yes"]' in record
        accounts = json.loads(accounts_text) or range(record.count("\n[Hand"))
        ended = json.loads(outcomes_text) if outcomes_text else _outcomes(games.get(game), record, void)
        players = dict(db.execute("SELECT person, player_id FROM members WHERE table_id = ?", (table,))) or {0: owner}
        transfers = db.execute(
            "SELECT position, payer, payee, amount, reason, cards FROM old_transfers WHERE table_id = ? AND deal = ?",
            (table, number),
        ).fetchall()
        moved = any(f"\n{seat}: " in record for seat, account in enumerate(accounts) if account in players)
        damaged = not accounts or not any(players.values())  # so it is never cleared away as unplayed
        played = bool(moved or transfers or (ended and not void) or damaged)
        deal = db.execute(
            "INSERT INTO deals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?, ?)",
            (table, number, game, mode, dealt_at, played, void, ended and record_digest(record), record),
        ).lastrowid
        db.executemany("INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?)", [(deal, *row) for row in transfers])
        reviews = "SELECT seat, loss, mistakes FROM reviews WHERE table_id = ? AND number = ?"
        reviewed = {seat: found for seat, *found in db.execute(reviews, (table, number))}
        for seat, account in enumerate(accounts):
            listed, outcome = bool(ended) and mode in ("own", "shared"), ended[seat] if ended else [None] * 4
            row = deal, seat, account, players.get(account), listed, *outcome, *reviewed.get(seat, [None] * 2)
            db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    for name in ("reviews", "old_transfers", "old_deals", "old_purses", "old_tables"):
        db.execute(f"DROP TABLE {name}")


def _outcomes(game: Game | None, record: str, void: bool) -> list[tuple[int | None, ...]] | None:
    with suppress(BadRecord):  # a damaged deal is kept as it is
        if game and ((deal := resume(game, record)).over or void):
            return [(each.place, each.cards, each.prizes, each.coins) for each in outcomes(deal)]
    return None


_STEPS: list[tuple[str, Callable[[sqlite3.Connection, Games], None] | None]] = [
    (_SCHEMA_1, None),
    (_SCHEMA_2, None),
    (_SCHEMA_3, _move_deals),
    (_SCHEMA_4, None),
    (_SCHEMA_5, None),
    (_SCHEMA_6, lambda db, _: renew_name_keys(db)),
]
VERSION = len(_STEPS)


def migrate(db: sqlite3.Connection, games: Games, version: int, to: int = VERSION) -> None:
    """Upgrades the schema from one version to another.

    Each step is done whole or not at all. Foreign keys must be off.
    """
    for number, (script, then) in enumerate(_STEPS[version:to], version + 1):
        db.executescript(f"BEGIN; {script}")
        if then:
            then(db, games)
        db.execute(f"PRAGMA application_id={APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={number}")
        db.execute("COMMIT")
