"""One deal at a table, with the purses that it is played for."""

from dataclasses import dataclass

from chieubai.game.deal import Deal, Game
from chieubai.game.events import net_coins
from chieubai.game.replay import resume
from chieubai.tables.store import SavedDeal

STARTING_PURSE = 1000


@dataclass
class Sitting:
    number: int
    deal: Deal
    brought: dict[int, int]
    """Each seat's purse before this deal. A seat that has never played isn't in it."""
    void: bool = False

    @classmethod
    def resume(cls, game: Game, saved: SavedDeal, purses: dict[int, int]) -> "Sitting":
        deal = resume(game, saved.record)
        won = dict(enumerate(net_coins(saved.transfers, deal.seats)))
        brought = {seat: coins - won.get(seat, 0) - saved.refills.get(seat, 0) for seat, coins in purses.items()}
        return cls(saved.number, deal, brought)

    @property
    def refills(self) -> dict[int, int]:
        """A purse may dip below zero during a deal. It is refilled only at the end."""
        if not (self.deal.over or self.void):
            return {}
        return {seat: STARTING_PURSE - coins for seat, coins in self._before_refills().items() if coins <= 0}

    @property
    def purses(self) -> dict[int, int]:
        return self._before_refills() | dict.fromkeys(self.refills, STARTING_PURSE)

    def saved(self) -> SavedDeal:
        record = self.deal.record()
        if self.void:
            record.tags["Void"] = "yes"
        return SavedDeal(self.number, record.text(), list(self.deal.transfers), self.refills)

    @property
    def paused(self) -> bool:
        return not (self.deal.over or self.deal.due)

    def settled(self, game: Game) -> "Sitting":
        """As its record has it. A paused deal is behind that, only so that people can follow it."""
        return self.copy(game) if self.paused else self

    def copy(self, game: Game) -> "Sitting":
        return Sitting(self.number, resume(game, self.deal.record().text()), self.brought)

    def _before_refills(self) -> dict[int, int]:
        won = net_coins(self.deal.transfers, self.deal.seats)
        return self.brought | {seat: self.brought.get(seat, STARTING_PURSE) + net for seat, net in enumerate(won)}
