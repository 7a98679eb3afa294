"""One deal at a table, with the purses that it is played for."""

from dataclasses import dataclass, field, replace

import msgspec

from chieubai.game.deal import Deal, Game, Json, outcomes
from chieubai.game.events import Transfer, net_coins
from chieubai.game.replay import replay, resume
from chieubai.tables.store import SavedDeal

STARTING_PURSE = 1000


@dataclass
class Sitting:
    number: int
    game: Game
    deal: Deal
    brought: dict[int, int]
    """Each account's purse before this deal. One that has never played isn't in it."""
    accounts: tuple[int, ...] = ()
    """Whose purse each seat plays for. Without them, the seat's own number."""
    names: dict[int, str] = field(default_factory=dict)
    """Of the seats that people have at a shared table."""
    void: bool = False

    def __post_init__(self) -> None:
        self.accounts = self.accounts or tuple(range(self.deal.seats))

    @classmethod
    def resume(cls, game: Game, saved: SavedDeal, purses: dict[int, int]) -> "Sitting":
        brought = {account: coins - saved.refills.get(account, 0) for account, coins in purses.items()}
        for paid in saved.transfers:
            brought[paid.payer] += paid.amount
            brought[paid.payee] -= paid.amount
        return cls(saved.number, game, resume(game, saved.record), brought, saved.accounts)

    @property
    def refills(self) -> dict[int, int]:
        """A purse may dip below zero during a deal. It is refilled only at the end."""
        if not (self.deal.over or self.void):
            return {}
        return {account: STARTING_PURSE - coins for account, coins in self._before_refills().items() if coins <= 0}

    @property
    def refilled_seats(self) -> list[int]:
        return [self.accounts.index(account) for account in self.refills]

    @property
    def purses(self) -> dict[int, int]:
        return self._before_refills() | dict.fromkeys(self.refills, STARTING_PURSE)

    @property
    def paused(self) -> bool:
        return not (self.deal.over or self.deal.due)

    def summary(self, accounts: tuple[int, ...]) -> Json:
        """How it ended, by the seats of the next deal. A seat whose player wasn't in it has no coins."""
        coins = dict(zip(self.accounts, net_coins(self.deal.transfers, self.deal.seats), strict=True))
        refilled = [seat for seat, account in enumerate(accounts) if account in self.refills]
        return {"void": self.void, "coins": list(map(coins.get, accounts)), "refilled": refilled}

    def saved(self) -> SavedDeal:
        record = self.deal.record()
        record.tags |= {f"Player{seat}": name for seat, name in self.names.items()} | (
            {"Void": "yes"} if self.void else {}
        )
        ended = outcomes(self.deal) if self.deal.over or self.void else None
        return SavedDeal(self.number, record.text(), self._transfers(), self.refills, self.accounts, ended)

    def settled(self) -> "Sitting":
        """As its record has it. A paused deal is behind that, only so that people can follow it."""
        return self.copy() if self.paused else self

    def copy(self) -> "Sitting":
        return replace(self, deal=replay(self.game, self.deal.record()))

    def _transfers(self) -> list[Transfer]:
        accounts = self.accounts
        return [
            msgspec.structs.replace(t, payer=accounts[t.payer], payee=accounts[t.payee]) for t in self.deal.transfers
        ]

    def _before_refills(self) -> dict[int, int]:
        purses = dict.fromkeys(self.accounts, STARTING_PURSE) | self.brought
        for paid in self.deal.transfers:
            purses[self.accounts[paid.payer]] -= paid.amount
            purses[self.accounts[paid.payee]] += paid.amount
        return purses
