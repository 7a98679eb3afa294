"""What a player can ask about strangers and about themselves: open tables, ratings, their name, blocks and data."""

from msgspec import Struct
from msgspec.structs import asdict

from chieubai.core.deal import Json
from chieubai.core.links import unpack
from chieubai.kit import Kits
from chieubai.service.open_tables import OpenTables
from chieubai.service.question import MAX_ID, Question
from chieubai.store.interface import BlockedPlayer, Leader, OpenTable, Rated, Store
from chieubai.store.rating import ESTABLISHED
from chieubai.table.hosting import find_kit
from chieubai.table.replies import Rating

TABLES_LISTED, LEADERS = 60, 50
_EXPORTED_AT_ONCE = 300


class Lobby(Struct):
    tables: list[OpenTable]


class Own(Struct):
    name: str
    banned: bool
    ratings: dict[str, Rating]
    blocks: list[BlockedPlayer]
    established_after: int = ESTABLISHED


class Leaderboard(Struct):
    leaders: list[Leader]
    own: Own


class DealRating(Struct):
    rated: Rated | None


class Kept(Struct):
    """One part of a player's export. Each adds rows under the same headings."""

    rows: dict[str, list[Json]]
    next: Question | None


class Community:
    def __init__(self, kits: Kits, store: Store, tables: OpenTables) -> None:
        self._tables = tables
        self._kits = kits
        self._store = store

    async def lobby(self, player: str, question: Question) -> Lobby:
        return Lobby([it for it in await self._store.open_tables(player, TABLES_LISTED) if it.game in self._kits])

    async def leaderboard(self, player: str, question: Question) -> Leaderboard:
        game = find_kit(self._kits, question.game).game.name
        return Leaderboard(await self._store.leaders(game, LEADERS), await self.own(player, question))

    async def own(self, player: str, question: Question) -> Own:
        profile = await self._store.profile(player)
        return Own(profile.name, profile.banned, await self._store.ratings(player), await self._store.blocks(player))

    async def rename(self, player: str, question: Question) -> Own:
        if not await self._store.knows(player):  # a name is cleared away with its player's last table
            await self._store.open_own(player, next(iter(self._kits)), "own")
        await self._store.rename(player, question.name)
        await self._tables.deliver_notices()
        return await self.own(player, question)

    async def unblock(self, player: str, question: Question) -> Own:
        await self._store.unblock(player, question.block)
        await self._tables.deliver_notices()
        return await self.own(player, question)

    async def deal_rating(self, player: str, question: Question) -> DealRating:
        past = await self._store.find_deal(player, unpack(question.deal), question.seat)
        return DealRating(past.rated if past else None)

    async def export(self, player: str, question: Question) -> Kept:
        """Gives one part. `before` is the last played deal that has been given, and `imported` the last imported."""
        if question.imported is not None:
            imported = await self._store.imports(player, question.imported, _EXPORTED_AT_ONCE)
            following = Question(imported=imported[-1].id) if len(imported) == _EXPORTED_AT_ONCE else None
            return Kept({"imported_deals": [asdict(it) for it in imported]}, following)
        rows = await self._store.kept_about(player) if question.before is None else {}
        deals = await self._store.kept_deals(player, question.before or 0, _EXPORTED_AT_ONCE)
        more = len(deals) == _EXPORTED_AT_ONCE
        return Kept(rows | {"deals": deals}, Question(before=deals[-1]["id"]) if more else Question(imported=MAX_ID))
