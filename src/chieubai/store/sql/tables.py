"""Loading and saving tables."""

import secrets

import msgspec

from chieubai.game.deal import Outcome
from chieubai.game.events import Transfer
from chieubai.store.interface import CODE_DIGITS, DAY_S, IDLE_S, Overtaken
from chieubai.store.sql.db import PLAYER, Db, as_json, digest, first
from chieubai.store.sql.players import player_id
from chieubai.store.sql.ratings import rate_deal
from chieubai.table.company import Company, Person
from chieubai.table.match import Match
from chieubai.table.saved import OWNER, Aid, Change, Mode, Opening, SavedDeal, SavedTable, Settings


def read_aids(text: str | None) -> tuple[Aid, ...] | None:
    return None if text is None else msgspec.json.decode(text, type=tuple[Aid, ...])


def open_own(db: Db, player: str, game: str, mode: Mode, now: int) -> SavedTable:
    this = player_id(db, player), game, mode
    query = "SELECT id, active_at FROM tables WHERE owner = ? AND game = ? AND mode = ?"
    if not (found := db.execute(query, this).fetchone()):
        insert = "INSERT INTO tables (owner, game, mode, active_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        db.execute(insert, (*this, now))
        found = db.execute(query, this).fetchone()
    table, active_at = found
    if now - active_at > DAY_S:  # so that it isn't cleared away under them
        db.execute("UPDATE tables SET active_at = ? WHERE id = ?", (now, table))
    return load(db, table)


def own_tables(db: Db, player: str) -> list[SavedTable]:
    query = f"""
        SELECT id FROM tables WHERE owner = {PLAYER} AND mode = 'own'
        ORDER BY (SELECT id FROM deals WHERE table_id = tables.id ORDER BY number DESC LIMIT 1) DESC NULLS LAST"""
    return [load(db, table) for (table,) in db.execute(query, {"player": player}).fetchall()]


def make_shared(db: Db, settings: Settings, company: Company, now: int, opening: Opening | None = None) -> str:
    insert = """
        INSERT INTO tables (mode, game, code, active_at, public) VALUES ('shared', ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
    while True:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        if db.execute(insert, (company.game, code, now, company.public)).rowcount:
            table = first(db.execute("SELECT id FROM tables WHERE code = ?", (code,)))
            seen = {person.id: float(now) for person in company.people}
            made = SavedTable(table, "shared", company.game, settings, company, seen, opening=opening)
            save(db, Change(SavedTable(table, "shared", company.game), made), now)
            return code


def open_shared(db: Db, code: str, now: int) -> SavedTable | None:
    found = db.execute("SELECT id FROM tables WHERE code = ? AND active_at > ?", (code, now - IDLE_S)).fetchone()
    return load(db, found[0]) if found else None


def has_been_at(db: Db, code: str, player: str, now: int) -> bool | None:
    query = f"""
        SELECT EXISTS (SELECT 1 FROM members WHERE table_id = tables.id AND player_id = {PLAYER})
        FROM tables WHERE code = :code AND active_at > :since"""
    found = first(db.execute(query, {"player": player, "code": code, "since": now - IDLE_S}))
    return None if found is None else bool(found)


def save(db: Db, change: Change, now: int, server: str = "") -> None:
    """Only what differs is written, which for most moves is just the record."""
    before, after, table = change.before, change.after, change.after.id
    fence = "UPDATE tables SET version = ? WHERE id = ? AND version = ? AND server = ?"
    if not db.execute(fence, (after.version, table, before.version, server)).rowcount:
        raise Overtaken
    if after.opening != before.opening:
        free_seats, here = msgspec.structs.astuple(after.opening) if after.opening else (None, None)
        db.execute("UPDATE tables SET free_seats = ?, here = ? WHERE id = ?", (free_seats, as_json(here), table))
    if after.settings != before.settings:
        _save_settings(db, after)
    if after.match != before.match:
        db.execute("UPDATE tables SET match = ? WHERE id = ?", (as_json(after.match), table))
    if after.company and (after.company, after.seen) != (before.company, before.seen):
        _save_company(db, before, after, after.company)
    if after.purses != before.purses:
        insert = (
            "INSERT INTO purses VALUES (?, ?, ?) ON CONFLICT (table_id, account) DO UPDATE SET coins = excluded.coins"
        )
        db.executemany(insert, [(table, *purse) for purse in after.purses.items() - before.purses.items()])
    if before.deal and change.ended:
        _update_deal(db, after, before.deal, change.ended)
    if before.deal and after.deal and before.deal.number == after.deal.number:
        _update_deal(db, after, before.deal, after.deal)
    elif after.deal:
        _insert_deal(db, after, after.deal, now)


def load(db: Db, table: int) -> SavedTable:
    query = """
        SELECT this.mode, this.game, coalesce(this.settings, own.settings, '{}'), this.company, this.match,
            this.free_seats, this.here, this.version
        FROM tables this LEFT JOIN tables own ON own.owner = this.owner AND own.game = this.game AND own.mode = 'own'
        WHERE this.id = ?"""
    mode, game, settings, choices, match, free_seats, here, version = db.execute(query, (table,)).fetchone()
    company, seen = None, {}
    if mode == "shared":
        company = msgspec.json.decode(choices or "", type=Company)
        query = """
            SELECT person, key_hash, members.name, seat, watching, gone, bot, seen_at
            FROM members JOIN players ON id = player_id WHERE table_id = ? ORDER BY person"""
        for person, player, name, seat, watching, gone, bot, seen_at in db.execute(query, (table,)):
            company.people.append(Person(person, player, name, seat, bool(watching), gone, bool(bot)))
            seen[person] = float(seen_at)
    purses = dict(db.execute("SELECT account, coins FROM purses WHERE table_id = ?", (table,)).fetchall())
    chosen = msgspec.json.decode(settings, type=Settings)
    in_match = msgspec.json.decode(match, type=Match) if match else None
    opening = Opening(free_seats, msgspec.json.decode(here, type=tuple[int, ...])) if here else None
    return SavedTable(
        table, mode, game, chosen, company, seen, purses, _latest_deal(db, table), in_match, opening, version
    )


def _latest_deal(db: Db, table: int) -> SavedDeal | None:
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


def _save_settings(db: Db, table: SavedTable) -> None:
    db.execute("UPDATE tables SET settings = ? WHERE id = ?", (as_json(table.settings), table.id))
    if table.mode == "own":
        followers = "owner = (SELECT owner FROM tables WHERE id = ?) AND game = ? AND mode != 'own'"
        db.execute(f"UPDATE tables SET settings = NULL WHERE {followers}", (table.id, table.game))


def _save_company(db: Db, before: SavedTable, after: SavedTable, company: Company) -> None:
    if not before.company or _choices(company) != _choices(before.company):
        db.execute("UPDATE tables SET company = ? WHERE id = ?", (as_json(_choices(company)), after.id))
    old = {person.id: person for person in before.company.people} if before.company else {}
    insert = """
        INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, person) DO UPDATE SET
            name = excluded.name, seat = excluded.seat, watching = excluded.watching, gone = excluded.gone,
            seen_at = excluded.seen_at, bot = excluded.bot"""
    for person in company.people:
        seen_at = int(after.seen.get(person.id, 0))
        if person != old.get(person.id):
            row = after.id, person.id, (who := player_id(db, person.player)), person.name, person.seat, person.watching
            db.execute(insert, (*row, person.gone, seen_at, person.bot))
            db.execute("DELETE FROM reservations WHERE player_id = ? AND table_id = ?", (who, after.id))
        elif seen_at != int(before.seen.get(person.id, 0)):
            update = "UPDATE members SET seen_at = ? WHERE table_id = ? AND person = ?"
            db.execute(update, (seen_at, after.id, person.id))


def _choices(company: Company) -> dict[str, object]:
    return {name: value for name, value in msgspec.structs.asdict(company).items() if name != "people"}


def _insert_deal(db: Db, table: SavedTable, deal: SavedDeal, now: int) -> None:
    db.execute("UPDATE tables SET game = ?, active_at = ? WHERE id = ?", (table.game, now, table.id))
    insert = """
        INSERT INTO deals (table_id, number, game, mode, dealt_at, played, void, record)
        VALUES (?, ?, ?, ?, ?, FALSE, FALSE, '')"""
    db.execute(insert, (table.id, deal.number, table.game, table.mode, now))
    insert = f"""
        INSERT INTO seats (deal_id, seat, account, player_id) VALUES (:deal, :seat, :account, coalesce(
            (SELECT owner FROM tables WHERE id = :table AND :account = {OWNER}),
            (SELECT player_id FROM members WHERE table_id = :table AND person = :account)))"""
    this = {"deal": _deal_id(db, table, deal), "table": table.id}
    db.executemany(insert, [this | {"seat": seat, "account": account} for seat, account in enumerate(deal.accounts)])
    _update_deal(db, table, SavedDeal(deal.number, "", deal.accounts, [], {}, False, None, None), deal)


def _update_deal(db: Db, table: SavedTable, old: SavedDeal, deal: SavedDeal) -> None:
    if deal == old:
        return
    this, where = (table.id, deal.number), "WHERE table_id = ? AND number = ?"
    db.execute(f"UPDATE deals SET record = ? {where}", (deal.record, *this))
    if msgspec.structs.replace(old, record=deal.record) == deal and not deal.outcomes:
        return
    facts = deal.played, deal.void, deal.level, as_json(deal.aids), digest(deal.record) if deal.outcomes else None
    db.execute(f"UPDATE deals SET played = ?, void = ?, level = ?, aids = ?, digest = ? {where}", (*facts, *this))
    deal_id = _deal_id(db, table, deal)
    insert = "INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    db.executemany(insert, [(deal_id, at, *row) for at, row in enumerate(_paid(deal))][len(_paid(old)) :])
    update = "UPDATE seats SET listed = ?, place = ?, cards = ?, prizes = ?, coins = ? WHERE deal_id = ? AND seat = ?"
    listed = table.mode in ("own", "shared", "daily")
    for seat, outcome in enumerate(deal.outcomes or []):
        db.execute(update, (listed, *msgspec.structs.astuple(outcome), deal_id, seat))
    if deal.outcomes and not old.outcomes and table.company and table.company.public:
        rate_deal(db, deal_id, table.game)


def _paid(deal: SavedDeal) -> list[tuple[object, ...]]:
    refills = [(None, account, amount, "refill", "") for account, amount in deal.refills.items()]
    return [*map(msgspec.structs.astuple, deal.transfers), *refills]


def _deal_id(db: Db, table: SavedTable, deal: SavedDeal) -> int:
    return int(first(db.execute("SELECT id FROM deals WHERE table_id = ? AND number = ?", (table.id, deal.number))))
