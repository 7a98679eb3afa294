"""Queries that save what has changed at a table."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from chieubai.store.errors import StaleTable
from chieubai.store.sql.db import Db, as_json, first, record_digest
from chieubai.store.sql.players import player_id
from chieubai.store.sql.ratings import rate_deal
from chieubai.store.sql.table_codes import insert_shared_table, renew_code
from chieubai.table.room import Room
from chieubai.table.saved import OWNER, SavedDeal, SavedTable, TableChange


@dataclass
class SaveJob:
    """A job that saves one change. `run_jobs` can do many of them together."""

    change: TableChange
    now: int
    server: str = ""

    def __call__(self, db: Db) -> None:
        run_jobs(db, [self])


def run_jobs(db: Db, jobs: Sequence[Callable[[Db], Any]]) -> list[Any]:
    """Runs the jobs on one connection, and returns their results. Raises StaleTable if a save's version is wrong.

    Most saves change only a record. All of those together take two statements, however many there are.
    """
    saves, results, records = [job for job in jobs if isinstance(job, SaveJob)], [], {}
    versions = {(it.change.after.id, it.change.before.version, it.change.after.version, it.server) for it in saves}
    check_version = "tables SET version = column3 FROM {} WHERE id = column1 AND version = column2 AND server = column4"
    if _update(db, check_version, versions) < len(versions):
        raise StaleTable
    for job in jobs:
        if not isinstance(job, SaveJob):
            results.append(job(db))
            continue
        if deal := _deal_if_only_moved(job.change):
            records[job.change.after.id, deal.number] = deal.record
        else:
            _save(db, job.change, job.now)
        results.append(None)
    moves = "deals SET record = column3 FROM {} WHERE table_id = column1 AND number = column2"
    _update(db, moves, [(*deal, record) for deal, record in records.items()])
    return results


def insert_table(db: Db, now: int, table: SavedTable) -> str:
    """Saves a new shared table whole, with any deal that it has, and returns its code. Its `id` is ignored."""
    assert table.room
    table_id, code = insert_shared_table(db, now, table.room)
    seen = {person.id: float(now) for person in table.room.people}
    _save(db, TableChange(SavedTable(table_id, "shared", table.game), replace(table, id=table_id, seen=seen)), now)
    return code


def _update(db: Db, sql: str, rows: Collection[tuple[object, ...]]) -> int:
    """Runs one UPDATE from a list of rows, and returns how many rows it changed."""
    values = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
    return db.execute(f"UPDATE {sql.format(f'(VALUES {values}) given')}", [*chain(*rows)]).rowcount if rows else 0


def _deal_if_only_moved(change: TableChange) -> SavedDeal | None:
    before, deal = change.before, change.after.deal
    if not (before.deal and deal) or deal.outcomes:
        return None
    moved = replace(before, deal=replace(before.deal, record=deal.record), version=change.after.version)
    return deal if moved == change.after else None


def _save(db: Db, change: TableChange, now: int) -> None:
    """Writes only what differs between the table before the change and after it."""
    before, after, table = change.before, change.after, change.after.id
    if after.listing != before.listing:
        free_seats, here = msgspec.structs.astuple(after.listing) if after.listing else (None, None)
        db.execute("UPDATE tables SET free_seats = ?, here = ? WHERE id = ?", (free_seats, as_json(here), table))
    if after.settings != before.settings:
        _save_settings(db, after)
    if after.match != before.match:
        db.execute("UPDATE tables SET match = ? WHERE id = ?", (as_json(after.match), table))
    if after.room and (after.room, after.seen) != (before.room, before.seen):
        _save_room(db, before, after, after.room)
    _save_purses(db, before, after)
    if before.deal and change.ended:
        _update_deal(db, after, before.deal, change.ended)
    if before.deal and change.moved_to:
        db.execute("DELETE FROM deals WHERE table_id = ? AND number = ?", (table, before.deal.number))
        insert_table(db, now, change.moved_to)
    if before.deal and after.deal and before.deal.number == after.deal.number:
        _update_deal(db, after, before.deal, after.deal)
    elif after.deal:
        _insert_deal(db, after, after.deal, now)


def _save_purses(db: Db, before: SavedTable, after: SavedTable) -> None:
    insert = "INSERT INTO purses VALUES (?, ?, ?) ON CONFLICT (table_id, account) DO UPDATE SET coins = excluded.coins"
    if changed := after.purses.items() - before.purses.items():
        db.executemany(insert, [(after.id, *purse) for purse in changed])


def _save_settings(db: Db, table: SavedTable) -> None:
    db.execute("UPDATE tables SET settings = ? WHERE id = ?", (as_json(table.settings), table.id))
    if table.mode == "own":
        followers = "owner = (SELECT owner FROM tables WHERE id = ?) AND game = ? AND mode != 'own'"
        db.execute(f"UPDATE tables SET settings = NULL WHERE {followers}", (table.id, table.game))


def _save_room(db: Db, before: SavedTable, after: SavedTable, room: Room) -> None:
    if not before.room or _without_people(room) != _without_people(before.room):
        db.execute("UPDATE tables SET company = ? WHERE id = ?", (as_json(_without_people(room)), after.id))
    if before.room and _needs_new_code(before.room, room):
        renew_code(db, after.id)
    old = {person.id: person for person in before.room.people} if before.room else {}
    insert = """
        INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, person) DO UPDATE SET
            player_id = excluded.player_id, name = excluded.name, seat = excluded.seat, watching = excluded.watching,
            gone = excluded.gone, seen_at = excluded.seen_at, bot = excluded.bot, public_name = excluded.public_name"""
    for person in room.people:
        seen_at = int(after.seen.get(person.id, 0))
        if person != old.get(person.id):
            row = after.id, person.id, (who := player_id(db, person.player)), person.name, person.seat, person.watching
            db.execute(insert, (*row, person.gone, seen_at, person.bot, person.public_name))
            db.execute("DELETE FROM reservations WHERE player_id = ? AND table_id = ?", (who, after.id))
        elif seen_at != int(before.seen.get(person.id, 0)):
            update = "UPDATE members SET seen_at = ? WHERE table_id = ? AND person = ?"
            db.execute(update, (seen_at, after.id, person.id))


def _needs_new_code(before: Room, after: Room) -> bool:
    """Says whether the table has just left the lobby, or had its link replaced."""
    return (before.listed and not after.listed) or after.link_renewals != before.link_renewals


def _without_people(room: Room) -> dict[str, object]:
    return {name: value for name, value in msgspec.structs.asdict(room).items() if name != "people"}


def _insert_deal(db: Db, table: SavedTable, deal: SavedDeal, now: int) -> None:
    db.execute("UPDATE tables SET game = ?, active_at = ? WHERE id = ?", (table.game, now, table.id))
    insert = """
        INSERT INTO deals (table_id, number, game, mode, dealt_at, played, void, record)
        VALUES (?, ?, ?, ?, ?, FALSE, FALSE, '') ON CONFLICT DO NOTHING"""
    if not db.execute(insert, (table.id, deal.number, table.game, table.mode, now)).rowcount:
        raise StaleTable  # a clock that was ahead has dealt this day's deal already, and loading again will find it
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
    if replace(old, record=deal.record) == deal and not deal.outcomes:
        return
    facts = (
        deal.played,
        deal.void,
        deal.level,
        as_json(deal.aids),
        record_digest(deal.record) if deal.outcomes else None,
    )
    db.execute(f"UPDATE deals SET played = ?, void = ?, level = ?, aids = ?, digest = ? {where}", (*facts, *this))
    deal_id = _deal_id(db, table, deal)
    insert = "INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    db.executemany(
        insert, [(deal_id, at, *row) for at, row in enumerate(_transfer_rows(deal))][len(_transfer_rows(old)) :]
    )
    update = "UPDATE seats SET listed = ?, place = ?, cards = ?, prizes = ?, coins = ? WHERE deal_id = ? AND seat = ?"
    listed = table.mode in ("own", "shared", "daily")
    for seat, outcome in enumerate(deal.outcomes or []):
        db.execute(update, (listed, *msgspec.structs.astuple(outcome), deal_id, seat))
    if deal.outcomes and not old.outcomes and table.room and table.room.public:
        rate_deal(db, deal_id, table.game, _idle_seats(deal))


def _idle_seats(deal: SavedDeal) -> set[int]:
    """Returns the seats that made no move themselves: a CPU made them all, or they never had a turn."""
    by_cpus = Counter(aid.seat for aid in deal.aids or () if aid.kind == "cpu")
    return {seat for seat in range(len(deal.accounts)) if deal.record.count(f"\n{seat}: ") <= by_cpus[seat]}


def _transfer_rows(deal: SavedDeal) -> list[tuple[object, ...]]:
    refills = [(None, account, amount, "refill", "") for account, amount in deal.refills.items()]
    return [*map(msgspec.structs.astuple, deal.transfers), *refills]


def _deal_id(db: Db, table: SavedTable, deal: SavedDeal) -> int:
    return int(first(db.execute("SELECT id FROM deals WHERE table_id = ? AND number = ?", (table.id, deal.number))))
