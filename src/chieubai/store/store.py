"""The store: every call that reads or writes saved data. `tests/store/test_contract.py` holds each kind of store to it.

Most calls are one query of `store/sql/`, whose docstring says what the call does. A caller passes the query's
arguments, without `db` and `now`, and awaits the result.

A player is the hash of their key. Times are Unix times. Any call may be refused as `damaged`, if what was saved can't
be read; or as `not_saved`, and then it has changed nothing, unless the connection was cut just as it committed.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.errors import DriverErrors, damaged
from chieubai.store.models import PeerServer
from chieubai.store.sql import (
    cleanup,
    export,
    history,
    imports,
    lobby,
    moderation,
    notices,
    players,
    puzzle_attempts,
    ratings,
    reviews,
    sheets,
    table_codes,
    tables,
)
from chieubai.store.sql.db import Db, JobRunner
from chieubai.store.sql.saving import SaveJob
from chieubai.table.saved import PublicNameAndBlocks, SavedTable, TableChange

P = ParamSpec("P")
T = TypeVar("T")

JobKind = Literal["read", "slow_read", "write", "exclusive_write", "save", "heartbeat"]
"""A store may give each kind of job its own threads. No two exclusive writes overlap, on any server."""
_Method = Callable[Concatenate["Store", P], Coroutine[Any, Any, T]]

_QUICK_READ_ROWS = 200
"""Reading more rows than this is slow enough to keep someone else waiting."""
_DELETED_AT_ONCE = 20
_LOGGED_EVERY_S = 5

log = logging.getLogger(__name__)


def call(kind: JobKind, query: Callable[Concatenate[Db, P], T]) -> _Method[P, T]:
    """Makes a store's method from a query, which it runs in one transaction."""

    async def method(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await store._run(kind, query, *args, **kwargs)

    return method


def _call_with_now(kind: JobKind, query: Callable[Concatenate[Db, int, P], T]) -> _Method[P, T]:
    """Makes a store's method from a query that also takes the time."""

    async def method(store: "Store", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await store._run(kind, query, store._now(), *args, **kwargs)

    return method


def _paged_call(query: Callable[[Db, str, int | None, int], T]) -> _Method[[str, int | None, int], T]:
    """Makes a store's method from a query for one page of a player's list. A long page is a slow read."""

    async def method(store: "Store", player: str, before: int | None, most: int) -> T:
        return await store._run("read" if most <= _QUICK_READ_ROWS else "slow_read", query, player, before, most)

    return method


class Store(ABC):
    """The calls, for a database that one server has to itself. A subclass adds the connections."""

    def __init__(self, runners: Mapping[JobKind, JobRunner], errors: DriverErrors, clock: Callable[[], float]) -> None:
        """The runner for "write" also takes each kind of job that has none of its own."""
        self._runners = runners
        self._errors = errors
        self._clock = clock
        self._server_id = ""
        self._logged_at = -inf

    @abstractmethod
    async def check(self) -> None:
        """Raises a refusal unless saves are working."""

    # Tables

    open_own_table = _call_with_now("write", tables.open_own_table)
    own_tables = call("read", tables.own_tables)
    create_shared_table = _call_with_now("write", tables.create_shared_table)
    load_shared_table = call("read", tables.load_shared_table)
    find_shared_table = call("read", table_codes.find_shared_table)
    codes_for_member = call("read", table_codes.codes_for_member)
    shared_tables = call("read", history.shared_tables)
    scoreboard = call("read", history.scoreboard)

    async def save(self, change: TableChange) -> None:
        """Saves a change to a table, and returns once it would outlast a crash. No read ever delays it.

        A public table's deal is rated in the change that ends it, and a table that leaves the lobby gets a new code.
        So does a phone's table when its link is replaced.
        Raises StaleTable, unless this server owns the table and its version is that of `change.before`.
        """
        with self._errors_as_refusals():
            await self._runner("save").run(SaveJob(change, self._now(), self._server_id))

    async def claim_table(self, table: SavedTable) -> SavedTable:
        """Makes this server the table's owner, and returns the table as it then is. Raises OwnedElsewhere."""
        return table

    async def release_table(self, table: int) -> None:  # noqa: B027 - a lone server has nothing to release
        """Lets any server claim the table."""

    async def take_notices(self) -> list[int]:
        """Returns, once, the ids of this server's tables where someone's name, ban or blocks have changed."""
        if not await self._run("read", notices.any_posted):  # as is usual, and then nothing need be written
            return []
        return await self._run("write", notices.take, self._now(), self._server_id)

    async def clear_unplayed(self, in_use: Collection[int]) -> None:
        """Deletes the deals and tables that nobody played, once they are old enough, except the tables `in_use`."""
        now = self._now()
        deals = await self._run("slow_read", cleanup.unplayed_deals, now)
        for at in range(0, len(deals), _DELETED_AT_ONCE):
            await self._run("write", cleanup.delete_deals, now, deals[at : at + _DELETED_AT_ONCE])
        unused = [it for it in await self._run("slow_read", cleanup.unplayed_tables, now) if it not in in_use]
        for at in range(0, len(unused), _DELETED_AT_ONCE):
            await self._run("write", cleanup.delete_tables, now, unused[at : at + _DELETED_AT_ONCE])

    # The lobby and ratings

    find_seat = _call_with_now("exclusive_write", lobby.find_seat)
    lobby_tables = _call_with_now("slow_read", lobby.lobby_tables)
    listed_tables_to_run = call("read", lobby.listed_tables_to_run)
    player_ratings = call("read", ratings.player_ratings)
    table_ratings = call("read", ratings.table_ratings)
    leaderboard = call("read", ratings.leaderboard)

    # Past deals, reviews and puzzles

    past_deals = _paged_call(history.past_deals)
    find_deal = call("read", history.find_deal)
    add_guest_deal = call("write", history.add_guest_deal)
    unreviewed_deals = call("read", history.unreviewed_deals)
    deals_with_mistakes = call("slow_read", history.deals_with_mistakes)
    daily_coins = call("read", reviews.daily_coins)
    results = call("slow_read", reviews.results)
    save_review_totals = call("write", reviews.save_review_totals)
    recent_review_totals = call("slow_read", reviews.recent_review_totals)
    save_deep_review = call("write", reviews.save_deep_review)
    deep_review = call("read", reviews.deep_review)
    attempts = call("read", puzzle_attempts.attempts)
    save_attempts = call("write", puzzle_attempts.save_attempts)

    # Imported deals and score sheets

    add_imports = _call_with_now("write", imports.add_imports)
    imported_deals = _paged_call(imports.imported_deals)
    all_sheets = call("slow_read", sheets.all_sheets)
    find_sheet = call("read", sheets.find_sheet)
    sheets_size = call("read", sheets.sheets_size)
    save_sheet = call("write", sheets.save_sheet)
    delete_sheet = call("write", sheets.delete_sheet)
    add_sheet = _call_with_now("write", sheets.add_sheet)

    async def delete_imports(self, player: str, only: int | None) -> None:
        """Deletes the player's imported deal with that id, or with None all of them."""
        while await self._run("write", imports.delete_some, player, only):
            pass

    # Players

    has_player = call("read", players.has_player)
    profiles_at = call("read", players.profiles_at)
    rename = _call_with_now("exclusive_write", players.rename)
    block = _call_with_now("write", players.block)
    unblock = _call_with_now("write", players.unblock)
    blocks = call("read", players.blocks)
    export_player = call("slow_read", export.export_player)
    export_deals = call("slow_read", export.export_deals)
    find_player = call("read", moderation.find_player)
    ban = _call_with_now("exclusive_write", moderation.ban)

    async def profile(self, player: str, named: bool = False) -> PublicNameAndBlocks:
        """Returns the player's public name, ban and blocks. With `named`, they are given a name if they have none."""
        found = await self._run("read", players.profile, player)
        return await self._run("exclusive_write", players.named_profile, player) if named and not found.name else found

    async def replace_name(self, player: str, name: str) -> None:
        """Replaces the player's name wherever strangers could see it, past deals included."""
        name = await self._run("exclusive_write", moderation.replace_name, self._now(), player, name)
        last_deal: int | None = 0
        while last_deal is not None:
            last_deal = await self._run("exclusive_write", moderation.rename_in_deals, player, name, last_deal)

    async def erase(self, player: str) -> None:
        """Erases the player. ANONYMOUS takes their place at shared tables, and a rated deal in hand stays rated."""
        await self.delete_imports(player, None)
        while await self._run("exclusive_write", moderation.erase_some, self._now(), player):
            pass

    def _now(self) -> int:
        return int(self._clock())

    def _runner(self, kind: JobKind) -> JobRunner:
        return self._runners.get(kind) or self._runners["write"]

    async def _run(
        self, kind: JobKind, query: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self._errors_as_refusals():
            return await self._runner(kind).run(lambda db: query(db, *args, **kwargs))

    @contextmanager
    def _errors_as_refusals(self) -> Iterator[None]:
        try:
            yield
        except self._errors.unavailable as error:
            if time.monotonic() - self._logged_at > _LOGGED_EVERY_S:
                self._logged_at = time.monotonic()
                log.error("The database failed: %s", error)
            raise Refusal(
                RefusalCode.NOT_SAVED, "the server could not save that: its database is down or its disk is full"
            ) from None
        except self._errors.bad_query as error:
            log.error("The database refused a query: %s", error)
            raise Refusal(RefusalCode.FAULT, "the server met a fault; its log says more") from None
        except (self._errors.damaged, msgspec.MsgspecError) as error:
            raise damaged(error) from None


class ClusterStore(Protocol):
    """The calls that `PostgresStore` adds for many servers. This lets `server/` name them without importing psycopg."""

    async def join(self, address: str) -> PeerServer: ...

    async def beat(self, me: PeerServer, /) -> tuple[bool, set[str]]: ...

    async def resign(self) -> None: ...

    async def may_guess(self, address: str, wrong: bool, burst: int, every_s: int, /) -> bool: ...
