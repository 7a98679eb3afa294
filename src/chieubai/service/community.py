"""Answers requests about the lobby and the leaderboard, and about a player's own name, blocks and data."""

from msgspec import Struct
from msgspec.structs import asdict

from chieubai.core.deal import Json
from chieubai.core.record_links import unpack
from chieubai.plugin import GamePlugins
from chieubai.service.requests import (
    MAX_ID,
    DealRequest,
    EmptyRequest,
    GameRequest,
    PlayerExportRequest,
    RenameRequest,
    UnblockRequest,
)
from chieubai.service.running_tables import RunningTables
from chieubai.store.models import BlockedPlayer, LeaderboardRow, LobbyTable, RatingChange
from chieubai.store.rating_model import ESTABLISHED
from chieubai.store.store import Store
from chieubai.table.change_settings import find_plugin
from chieubai.table.replies import Rating

TABLES_LISTED, LEADERS = 60, 50
_EXPORTED_AT_ONCE = 300


class Lobby(Struct):
    """The tables that a player can join."""

    tables: list[LobbyTable]


class OwnProfile(Struct):
    """What a player's profile page shows them."""

    name: str
    banned: bool
    ratings: dict[str, Rating]
    blocks: list[BlockedPlayer]
    established_after: int = ESTABLISHED


class Leaderboard(Struct):
    """One game's best players, and the profile of the player who asked."""

    leaders: list[LeaderboardRow]
    own: OwnProfile


class DealRating(Struct):
    """What a deal did to the player's rating, if it was rated."""

    rated: RatingChange | None


class PlayerExportPart(Struct):
    """One part of the export of all that is saved about a player. Each part adds rows under the same headings."""

    rows: dict[str, list[Json]]
    next: PlayerExportRequest | None


class CommunityService:
    """Handles the requests under `community/`."""

    def __init__(self, plugins: GamePlugins, store: Store, tables: RunningTables) -> None:
        self._tables = tables
        self._plugins = plugins
        self._store = store

    async def lobby(self, player: str, request: EmptyRequest) -> Lobby:
        """Lists the tables that the player can join."""
        return Lobby([it for it in await self._store.lobby_tables(player, TABLES_LISTED) if it.game in self._plugins])

    async def leaderboard(self, player: str, request: GameRequest) -> Leaderboard:
        """Returns a game's leaderboard."""
        game = find_plugin(self._plugins, request.game).game.name
        return Leaderboard(await self._store.leaderboard(game, LEADERS), await self.own(player, EmptyRequest()))

    async def own(self, player: str, request: EmptyRequest) -> OwnProfile:
        """Returns the player's own profile."""
        profile = await self._store.profile(player)
        return OwnProfile(
            profile.name, profile.banned, await self._store.player_ratings(player), await self._store.blocks(player)
        )

    async def rename(self, player: str, request: RenameRequest) -> OwnProfile:
        """Changes the player's public name, and tells the tables that they are at."""
        if not await self._store.has_player(player):  # a name is cleared away with its player's last table
            await self._store.open_own_table(player, next(iter(self._plugins)), "own")
        await self._store.rename(player, request.name)
        await self._tables.deliver_notices()
        return await self.own(player, EmptyRequest())

    async def unblock(self, player: str, request: UnblockRequest) -> OwnProfile:
        """Lifts one of the player's blocks, and tells the tables that they are at."""
        await self._store.unblock(player, request.block)
        await self._tables.deliver_notices()
        return await self.own(player, EmptyRequest())

    async def deal_rating(self, player: str, request: DealRequest) -> DealRating:
        """Says what one of the player's deals did to their rating."""
        past = await self._store.find_deal(player, unpack(request.deal), request.seat)
        return DealRating(past.rated if past else None)

    async def export(self, player: str, request: PlayerExportRequest) -> PlayerExportPart:
        """Returns one part of the player's data. Their profile comes first, then played deals, then imported ones."""
        if request.imported is not None:
            imported = await self._store.imported_deals(player, request.imported, _EXPORTED_AT_ONCE)
            following = PlayerExportRequest(imported=imported[-1].id) if len(imported) == _EXPORTED_AT_ONCE else None
            return PlayerExportPart({"imported_deals": [asdict(it) for it in imported]}, following)
        rows = await self._store.export_player(player) if request.before is None else {}
        deals = await self._store.export_deals(player, request.before or 0, _EXPORTED_AT_ONCE)
        more = len(deals) == _EXPORTED_AT_ONCE
        return PlayerExportPart(
            rows | {"deals": deals},
            PlayerExportRequest(before=deals[-1]["id"]) if more else PlayerExportRequest(imported=MAX_ID),
        )
