"""One deal at a table, with the purses that it is played for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from chieubai.core.deal import SPECTATOR, Deal, Game, outcomes
from chieubai.core.events import net_coins
from chieubai.core.replay import resume
from chieubai.table.replies import CutShort
from chieubai.table.saved import Aid, DealLevel, SavedDeal

STARTING_PURSE = 1000


@dataclass(frozen=True)
class CurrentDeal:
    number: int
    game: Game
    deal: Deal
    accounts: tuple[int, ...]
    """Whose purse each seat plays for."""
    brought: dict[int, int]
    """Each account's purse before this deal. One that has never played isn't in it."""
    level: DealLevel | None
    aids: tuple[Aid, ...] | None = ()
    played: bool = False
    void: bool = False

    @classmethod
    def resume(cls, game: Game, saved: SavedDeal, purses: dict[int, int]) -> "CurrentDeal":
        brought = {account: coins - saved.refills.get(account, 0) for account, coins in purses.items()}
        for paid in saved.transfers:
            brought[paid.payer] += paid.amount
            brought[paid.payee] -= paid.amount
        deal = resume(game, saved.record)
        return cls(saved.number, game, deal, saved.accounts, brought, saved.level, saved.aids, saved.played)

    def seat_of(self, account: int) -> int:
        return self.accounts.index(account) if account in self.accounts else SPECTATOR

    @property
    def due_accounts(self) -> list[int]:
        return [self.accounts[seat] for seat in self.deal.due]

    @property
    def refills(self) -> dict[int, int]:
        """A purse may dip below zero during a deal. It is refilled only at the end."""
        if not (self.deal.over or self.void):
            return {}
        return {account: STARTING_PURSE - coins for account, coins in self._before_refills().items() if coins <= 0}

    @property
    def purses(self) -> dict[int, int]:
        return self._before_refills() | dict.fromkeys(self.refills, STARTING_PURSE)

    def cut_short(self, next_accounts: tuple[int, ...]) -> CutShort:
        coins = dict(zip(self.accounts, net_coins(self.deal.transfers, self.deal.seats), strict=True))
        refilled = [seat for seat, account in enumerate(next_accounts) if account in self.refills]
        return CutShort(self.void, list(map(coins.get, next_accounts)), refilled)

    def saved(self, names: Mapping[int, str]) -> SavedDeal:
        """`names` are by seat."""
        deal, accounts, record = self.deal, self.accounts, self.deal.record()
        record.tags |= {f"Player{seat}": name for seat, name in names.items()} | ({"Void": "yes"} if self.void else {})
        paid = [msgspec.structs.replace(t, payer=accounts[t.payer], payee=accounts[t.payee]) for t in deal.transfers]
        played, ended = self.played or deal.over or bool(paid), outcomes(deal) if deal.over or self.void else None
        return SavedDeal(
            self.number, record.text(), accounts, paid, self.refills, played, self.level, self.aids, ended, self.void
        )

    def played_for(self, people: Collection[int], deal: Deal, moves_before: Sequence[int]) -> "CurrentDeal":
        """With that deal, in which CPUs have made every move after so many of each seat's."""
        seats = [seat for seat, account in enumerate(self.accounts) if account in people]
        made = [Aid(seat, move, "cpu") for seat in seats for move in range(moves_before[seat], deal.moves_by(seat))]
        return replace(self, deal=deal, aids=None if self.aids is None else (*self.aids, *made))

    @property
    def moves_made(self) -> list[int]:
        return list(map(self.deal.moves_by, range(self.deal.seats)))

    def _before_refills(self) -> dict[int, int]:
        purses = dict.fromkeys(self.accounts, STARTING_PURSE) | self.brought
        for paid in self.deal.transfers:
            purses[self.accounts[paid.payer]] -= paid.amount
            purses[self.accounts[paid.payee]] += paid.amount
        return purses
