"""A player's tables, past deals and progress. A deal in hand is never among their deals."""

from msgspec import Struct
from msgspec.structs import replace

from chieubai.coach.progress import Progress, progress
from chieubai.core.deal import Outcome, by_game_name
from chieubai.core.links import pack
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.question import Question
from chieubai.store.interface import SharedTable
from chieubai.table.current_deal import STARTING_PURSE
from chieubai.table.saved import OWNER, Mode, SavedTable, Settings

DEALS_A_PAGE = 30
EXPORTED_AT_ONCE = 500
TABLES_LISTED = 100


class OwnTable(Struct):
    game: str
    settings: Settings
    purse: int
    in_hand: bool
    """Whether it has a deal that has been begun and not finished."""
    match: tuple[int, int] | None
    """Of one under way: the deals played, and its length."""


class TableList(Struct):
    tables: list[SharedTable]
    own: list[OwnTable]


class ListedDeal(Struct):
    id: int
    game: str
    at: int
    deal: str
    """As it goes in a link."""
    seat: int
    outcome: Outcome
    loss: float | None
    mode: Mode


class DealList(Struct):
    deals: list[ListedDeal]
    more: bool


class Export(Struct):
    """Some of the player's records, oldest first. One large answer would hold up every table."""

    text: str
    next: Question | None
    """Asks for the part before it."""


class History:
    def __init__(self, desk: CoachJobs) -> None:
        self._desk = desk
        self._kits, self._store = desk.kits, desk.store

    async def tables(self, player: str, question: Question) -> TableList:
        own = [_own_table(table) for table in await self._store.own_tables(player) if table.game in self._kits]
        return TableList(await self._store.shared_tables(player, TABLES_LISTED), own)

    async def deals(self, player: str, question: Question) -> DealList:
        found = await self._store.past_deals(player, question.before, DEALS_A_PAGE + 1)
        listed = [
            ListedDeal(it.id, it.game, it.dealt_at, pack(it.record), it.seat, it.outcome, it.loss, it.mode)
            for it in found[:DEALS_A_PAGE]
        ]
        return DealList(listed, more=len(found) > DEALS_A_PAGE)

    async def export(self, player: str, question: Question) -> Export:
        deals = await self._store.past_deals(player, question.before, EXPORTED_AT_ONCE)
        text = "\n".join(deal.record for deal in reversed(deals))
        return Export(text, Question(before=deals[-1].id) if len(deals) == EXPORTED_AT_ONCE else None)

    async def progress(self, player: str, question: Question) -> Progress:
        kit = by_game_name(self._kits, question.game)
        coach, unreviewed = kit.require_coach(), await self._desk.catch_up(player)
        results = await self._store.results(player, kit.game.name)
        found = await self._desk.crunch(player, lambda: progress(coach, results, STARTING_PURSE))
        return replace(found, unreviewed=unreviewed)


def _own_table(table: SavedTable) -> OwnTable:
    deal, match = table.deal, table.match
    over = bool(deal and deal.outcomes)
    played = match.played + (over and match.counts(deal.number)) if match and deal else 0
    shown = match is not None and match.hidden_after is None
    under_way = (played, match.length) if match and shown and 0 < played < match.length else None
    purse, in_hand = table.purses.get(OWNER, STARTING_PURSE), bool(deal and deal.played and not over)
    return OwnTable(table.game, table.settings, purse, in_hand, under_way)
