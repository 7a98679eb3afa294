"""Loading and saving tables."""

import secrets
from sqlite3 import Connection

import msgspec

from chieubai.game.deal import Outcome
from chieubai.game.events import Transfer
from chieubai.store.interface import CODE_DIGITS, DAY_S, IDLE_S
from chieubai.store.sqlite.schema import digest
from chieubai.table.company import Company, Person
from chieubai.table.match import Match
from chieubai.table.saved import OWNER, Aid, Change, Mode, SavedDeal, SavedTable, Settings

PLAYER = "(SELECT id FROM players WHERE key_hash = :player)"


def as_json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def read_aids(text: str | None) -> tuple[Aid, ...] | None:
    return None if text is None else msgspec.json.decode(text, type=tuple[Aid, ...])


def knows(db: Connection, player: str) -> bool:
    return db.execute(f"SELECT {PLAYER}", {"player": player}).fetchone()[0] is not None


def open_own(db: Connection, player: str, game: str, mode: Mode, now: int) -> SavedTable:
    owner, query = player_id(db, player), "SELECT id, active_at FROM tables WHERE owner = ? AND game = ? AND mode = ?"
    if not (found := db.execute(query, (owner, game, mode)).fetchone()):
        insert = "INSERT INTO tables (owner, game, mode, active_at) VALUES (?, ?, ?, ?)"
        found = db.execute(insert, (owner, game, mode, now)).lastrowid, now
    table, active_at = found
    if now - active_at > DAY_S:  # so that it isn't cleared away under them
        db.execute("UPDATE tables SET active_at = ? WHERE id = ?", (now, table))
    return _load(db, table)


def own_tables(db: Connection, player: str) -> list[SavedTable]:
    query = f"""
        SELECT id FROM tables WHERE owner = {PLAYER} AND mode = 'own'
        ORDER BY (SELECT id FROM deals WHERE table_id = tables.id ORDER BY number DESC LIMIT 1) DESC"""
    return [_load(db, table) for (table,) in db.execute(query, {"player": player}).fetchall()]


def make_shared(db: Connection, settings: Settings, company: Company, now: int) -> str:
    while True:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        insert = "INSERT OR IGNORE INTO tables (mode, game, code, active_at) VALUES ('shared', ?, ?, ?)"
        if (made := db.execute(insert, (company.game, code, now))).rowcount:
            empty = SavedTable(made.lastrowid or 0, "shared", company.game)
            seen = {person.id: float(now) for person in company.people}
            save(db, Change(empty, msgspec.structs.replace(empty, settings=settings, company=company, seen=seen)), now)
            return code


def open_shared(db: Connection, code: str, now: int) -> SavedTable | None:
    found = db.execute("SELECT id FROM tables WHERE code = ? AND active_at > ?", (code, now - IDLE_S)).fetchone()
    return _load(db, found[0]) if found else None


def save(db: Connection, change: Change, now: int) -> None:
    """Only what differs is written, which for most moves is just the record."""
    before, after, table = change.before, change.after, change.after.id
    if after.settings != before.settings:
        _save_settings(db, after)
    if after.match != before.match:
        db.execute("UPDATE tables SET match = ? WHERE id = ?", (as_json(after.match), table))
    if after.company and (after.company, after.seen) != (before.company, before.seen):
        _save_company(db, before, after, after.company)
    if after.purses != before.purses:
        db.executemany("REPLACE INTO purses VALUES (?, ?, ?)", [(table, *purse) for purse in after.purses.items()])
    if before.deal and change.ended:
        _update_deal(db, after, before.deal, change.ended)
    if before.deal and after.deal and before.deal.number == after.deal.number:
        _update_deal(db, after, before.deal, after.deal)
    elif after.deal:
        _insert_deal(db, after, after.deal, now)


def player_id(db: Connection, player: str) -> int:
    """They are added if they are new."""
    db.execute("INSERT OR IGNORE INTO players (key_hash) VALUES (?)", (player,))
    return int(db.execute(f"SELECT {PLAYER}", {"player": player}).fetchone()[0])


def _load(db: Connection, table: int) -> SavedTable:
    query = """
        SELECT this.mode, this.game, coalesce(this.settings, own.settings, '{}'), this.company, this.match
        FROM tables this LEFT JOIN tables own ON own.owner = this.owner AND own.game = this.game AND own.mode = 'own'
        WHERE this.id = ?"""
    mode, game, settings, choices, match = db.execute(query, (table,)).fetchone()
    company, seen = None, {}
    if mode == "shared":
        company = msgspec.json.decode(choices or "", type=Company)
        query = """
            SELECT person, key_hash, name, seat, watching, gone, seen_at
            FROM members JOIN players ON id = player_id WHERE table_id = ? ORDER BY person"""
        for person, player, name, seat, watching, gone, seen_at in db.execute(query, (table,)):
            company.people.append(Person(person, player, name, seat, bool(watching), gone))
            seen[person] = float(seen_at)
    purses = dict(db.execute("SELECT account, coins FROM purses WHERE table_id = ?", (table,)))
    chosen = msgspec.json.decode(settings, type=Settings)
    in_match = msgspec.json.decode(match, type=Match) if match else None
    return SavedTable(table, mode, game, chosen, company, seen, purses, _latest_deal(db, table), in_match)


def _latest_deal(db: Connection, table: int) -> SavedDeal | None:
    query = "SELECT id, number, record, played, level, aids FROM deals WHERE table_id = ? ORDER BY number DESC LIMIT 1"
    if not (found := db.execute(query, (table,)).fetchone()):
        return None
    deal, number, record, played, level, aids = found
    query = "SELECT account, place, cards, prizes, coins FROM seats WHERE deal_id = ? ORDER BY seat"
    seats = db.execute(query, (deal,)).fetchall()
    outcomes = [Outcome(*outcome) for _, *outcome in seats if outcome[-1] is not None] or None
    query = "SELECT payer, payee, amount, reason, cards FROM transfers WHERE deal_id = ? ORDER BY position"
    paid = db.execute(query, (deal,)).fetchall()
    transfers = [Transfer(*row) for row in paid if row[0] is not None]
    refills = {payee: amount for payer, payee, amount, *_ in paid if payer is None}
    accounts = tuple(account for account, *_ in seats)
    return SavedDeal(number, record, accounts, transfers, refills, bool(played), level, read_aids(aids), outcomes)


def _save_settings(db: Connection, table: SavedTable) -> None:
    db.execute("UPDATE tables SET settings = ? WHERE id = ?", (as_json(table.settings), table.id))
    if table.mode == "own":
        followers = "owner = (SELECT owner FROM tables WHERE id = ?) AND game = ? AND mode != 'own'"
        db.execute(f"UPDATE tables SET settings = NULL WHERE {followers}", (table.id, table.game))


def _save_company(db: Connection, before: SavedTable, after: SavedTable, company: Company) -> None:
    choices = {name: value for name, value in msgspec.structs.asdict(company).items() if name != "people"}
    db.execute("UPDATE tables SET company = ? WHERE id = ?", (as_json(choices), after.id))
    old = (
        {person.id: (person, before.seen.get(person.id)) for person in before.company.people} if before.company else {}
    )
    for person in company.people:
        if (person, seen_at := after.seen.get(person.id, 0)) != old.get(person.id):
            row = after.id, person.id, player_id(db, person.player), person.name, person.seat, person.watching
            db.execute("REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, person.gone, int(seen_at)))


def _insert_deal(db: Connection, table: SavedTable, deal: SavedDeal, now: int) -> None:
    db.execute("UPDATE tables SET game = ?, active_at = ? WHERE id = ?", (table.game, now, table.id))
    insert = """
        INSERT INTO deals (table_id, number, game, mode, dealt_at, played, void, record)
        VALUES (?, ?, ?, ?, ?, 0, 0, '')"""
    made = db.execute(insert, (table.id, deal.number, table.game, table.mode, now)).lastrowid
    insert = f"""
        INSERT INTO seats (deal_id, seat, account, player_id) VALUES (?1, ?2, ?3, coalesce(
            (SELECT owner FROM tables WHERE id = ?4 AND ?3 = {OWNER}),
            (SELECT player_id FROM members WHERE table_id = ?4 AND person = ?3)))"""
    db.executemany(insert, [(made, seat, account, table.id) for seat, account in enumerate(deal.accounts)])
    _update_deal(db, table, SavedDeal(deal.number, "", deal.accounts, [], {}, False, None, None), deal)


def _update_deal(db: Connection, table: SavedTable, old: SavedDeal, deal: SavedDeal) -> None:
    if deal == old:
        return
    this, where = (table.id, deal.number), "WHERE table_id = ? AND number = ?"
    db.execute(f"UPDATE deals SET record = ? {where}", (deal.record, *this))
    if msgspec.structs.replace(old, record=deal.record) == deal and not deal.outcomes:
        return
    facts = deal.played, deal.void, deal.level, as_json(deal.aids), digest(deal.record) if deal.outcomes else None
    db.execute(f"UPDATE deals SET played = ?, void = ?, level = ?, aids = ?, digest = ? {where}", (*facts, *this))
    (deal_id,) = db.execute(f"SELECT id FROM deals {where}", this).fetchone()
    paid = [msgspec.structs.astuple(transfer) for transfer in deal.transfers]
    paid += [(None, account, amount, "refill", "") for account, amount in deal.refills.items()]
    insert = "INSERT OR IGNORE INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?)"
    db.executemany(insert, [(deal_id, position, *row) for position, row in enumerate(paid)])
    update = "UPDATE seats SET listed = ?, place = ?, cards = ?, prizes = ?, coins = ? WHERE deal_id = ? AND seat = ?"
    listed = table.mode in ("own", "shared", "daily")
    for seat, outcome in enumerate(deal.outcomes or []):
        db.execute(update, (listed, *msgspec.structs.astuple(outcome), deal_id, seat))
