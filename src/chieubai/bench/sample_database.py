"""Fills a database with the deals of many players, for benchmarks."""

import asyncio
from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import replace

from chieubai.lab.arena import play_to_end
from chieubai.plugin import GamePlugin, GamePlugins
from chieubai.service.service import player_of
from chieubai.store.sqlite.file_checks import DATABASE
from chieubai.store.sqlite.store import SqliteStore
from chieubai.store.store import Store
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.room import Room
from chieubai.table.saved import SavedDeal, Settings, TableChange

DEALS_EACH = 20
_REGULARS_EVERY, _REGULARS_DEALS = 20, 5 * DEALS_EACH
"""One table in so many is of regulars, who play enough deals to reach the leaderboard."""
_AT_ONCE = 200


def fill_with_players(plugins: GamePlugins, folder: Path, url: str | None, players: int) -> None:
    """Fills the folder's database with players who have played in fours at public tables.

    With a `url`, that database is then restored into PostgreSQL there.
    """
    with closing(SqliteStore(folder / DATABASE, plugins)) as store:
        asyncio.run(_fill(store, next(iter(plugins.values())), players // 4))
    if url:
        from chieubai.store.postgres.backup import restore

        restore(folder / DATABASE, url, {name: plugin.game for name, plugin in plugins.items()})


def key_of(player: int) -> str:
    """Returns the cookie key of a sample player. Player 0 is a regular."""
    return f"{player:032}"


def finished_deal(plugin: GamePlugin, accounts: tuple[int, ...]) -> SavedDeal:
    """Returns a deal that Easy CPUs have played to its end, as it would be saved."""
    deal = plugin.game.shuffle("", 0, Random(0))
    play_to_end(deal, [lambda view, chance: plugin.easy(view, chance, 0)] * deal.seats, Random(0))
    return CurrentDeal(1, plugin.game, deal, accounts, {}, "easy").saved({})


async def _fill(store: Store, plugin: GamePlugin, tables: int) -> None:
    deal, chance = finished_deal(plugin, (4, 5, 6, 7)), Random(0)

    async def one_table(number: int) -> None:
        room = Room.new_public(plugin.game.name)
        for who in range(4 * number, 4 * number + 4):
            await store.rename(player := player_of(key_of(who)), f"Player {who}")
            room.admit(player, f"Player {who}", 4)
        table = await store.load_shared_table(await store.create_shared_table(Settings(), room))
        assert table
        for at in range(1, 1 + (DEALS_EACH if number % _REGULARS_EVERY else _REGULARS_DEALS)):
            seating = tuple(chance.sample(deal.accounts, 4))
            after = replace(
                table, deal=replace(deal, number=at, accounts=seating, record=f"{deal.record}# {number} {at}\n")
            )
            await store.save(TableChange(table, table := after))

    for first in range(0, tables, _AT_ONCE):
        await asyncio.gather(*map(one_table, range(first, min(first + _AT_ONCE, tables))))
