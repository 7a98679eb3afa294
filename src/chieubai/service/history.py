"""Answers requests about a player's tables, past deals and progress. A deal in hand is never listed."""

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.progress import Progress, progress
from chieubai.core.deal import SeatOutcome, by_game_name
from chieubai.core.record_links import pack
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.requests import DealPageRequest, EmptyRequest, GameRequest
from chieubai.store.models import JoinedTable
from chieubai.table.current_deal import STARTING_PURSE
from chieubai.table.saved import OWNER, Mode, SavedTable, Settings

DEALS_A_PAGE = 30
EXPORTED_AT_ONCE = 500
TABLES_LISTED = 100


class OwnTable(Struct):
    """The table where the player plays one game against CPUs, as the home page shows it."""

    game: str
    settings: Settings
    purse: int
    in_hand: bool
    """Whether it has a deal that has been begun and not finished."""
    match: tuple[int, int] | None
    """The deals played and the match's length, if a match is under way."""


class TableList(Struct):
    """The player's shared tables, and their own."""

    tables: list[JoinedTable]
    own: list[OwnTable]


class ListedDeal(Struct):
    """One row in the list of past deals."""

    id: int
    game: str
    at: int
    deal: str
    """The record, packed as it is in a link."""
    seat: int
    outcome: SeatOutcome
    loss: float | None
    mode: Mode


class DealList(Struct):
    """One page of past deals."""

    deals: list[ListedDeal]
    more: bool


class RecordExportPart(Struct):
    """One part of the export of a player's records, oldest first. One large answer would hold up every table."""

    text: str
    next: DealPageRequest | None
    """The request for the part before this one, if there is one."""


class HistoryService:
    """Handles the requests about what a player has played."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs
        self._plugins, self._store = jobs.plugins, jobs.store

    async def tables(self, player: str, request: EmptyRequest) -> TableList:
        """Lists the player's tables."""
        own = [_own_table(table) for table in await self._store.own_tables(player) if table.game in self._plugins]
        return TableList(await self._store.shared_tables(player, TABLES_LISTED), own)

    async def deals(self, player: str, request: DealPageRequest) -> DealList:
        """Returns one page of the player's past deals."""
        found = await self._store.past_deals(player, request.before, DEALS_A_PAGE + 1)
        listed = [
            ListedDeal(it.id, it.game, it.dealt_at, pack(it.record), it.seat, it.outcome, it.loss, it.mode)
            for it in found[:DEALS_A_PAGE]
        ]
        return DealList(listed, more=len(found) > DEALS_A_PAGE)

    async def export(self, player: str, request: DealPageRequest) -> RecordExportPart:
        """Returns one part of the player's records, as text."""
        deals = await self._store.past_deals(player, request.before, EXPORTED_AT_ONCE)
        text = "\n".join(deal.record for deal in reversed(deals))
        return RecordExportPart(text, DealPageRequest(before=deals[-1].id) if len(deals) == EXPORTED_AT_ONCE else None)

    async def progress(self, player: str, request: GameRequest) -> Progress:
        """Sums up the player's results, skill and habits in one game."""
        plugin = by_game_name(self._plugins, request.game)
        coach, unreviewed = plugin.require_coach(), await self._jobs.catch_up(player)
        results = await self._store.results(player, plugin.game.name)
        found = await self._jobs.run_long(player, lambda: progress(coach, results, STARTING_PURSE))
        return replace(found, unreviewed=unreviewed)


def _own_table(table: SavedTable) -> OwnTable:
    deal, match = table.deal, table.match
    over = bool(deal and deal.outcomes)
    played = match.played + (over and match.counts(deal.number)) if match and deal else 0
    shown = match is not None and match.hidden_after is None
    under_way = (played, match.length) if match and shown and 0 < played < match.length else None
    purse, in_hand = table.purses.get(OWNER, STARTING_PURSE), bool(deal and deal.played and not over)
    return OwnTable(table.game, table.settings, purse, in_hand, under_way)
