"""A table for trying things: any position, take-backs and open cards, and no coins."""

from dataclasses import replace

from chieubai.coach.review import choices
from chieubai.game.deal import Json, open_hands
from chieubai.game.record import Record
from chieubai.game.refusal import Refusal
from chieubai.game.replay import replay
from chieubai.tables.sitting import Sitting
from chieubai.tables.table import Table
from chieubai.tables.watcher import OWNER, Watcher


class PracticeTable(Table):
    async def set_up(self, game: str, record: Record, seat: int) -> None:
        if game != self._kit.game.plain_name:
            raise Refusal("no_game", "that deal is of another game")
        async with self._queue:
            await self._begin(record, seat)

    async def take_back(self, watcher: Watcher, deal: int) -> None:
        """To just before the player's last real choice."""
        async with self._queue:
            self._expect(deal)
            record, seat = self._sitting.deal.record(), watcher.seat(self._sitting)
            own = [choice.at for choice in choices(self._kit.game, record, seat)]
            own = own or [at for at, (mover, _) in enumerate(record.moves) if mover == seat][:1]
            if not own:
                raise Refusal("nothing_to_take_back", "you have made no move to take back")
            await self._begin(Record(record.tags, record.moves[: own[-1]]), seat)

    async def _begin(self, record: Record, seat: int) -> None:
        game = self._kit.game
        deal = replay(game, record)
        accounts = tuple((other - seat) % deal.seats for other in range(deal.seats))
        sitting = Sitting(self._sitting.number + 1, game, deal, {}, accounts)
        await self._save(sitting)
        self._current, self._rested_events = sitting, len(deal.events(seat))
        self._rest()
        self._tell()

    def _peoples_seats(self) -> list[int]:
        return [self._sitting.accounts.index(OWNER)]

    def _next_sitting(self, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        return replace(super()._next_sitting(number, opener, purses), brought={})

    def _shown_to_all(self) -> Json:
        return super()._shown_to_all() | {"hands": open_hands(self._sitting.deal)}
