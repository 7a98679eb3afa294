"""This module holds one deal at a table, with the purses that it is played for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from chieubai.core.deal import SPECTATOR, Deal, Game, outcomes
from chieubai.core.events import net_coins
from chieubai.core.replay import resume
from chieubai.table.replies import InterruptedDeal
from chieubai.table.saved import AssistedMove, DealLevel, SavedDeal

STARTING_PURSE = 1000


@dataclass(frozen=True)
class CurrentDeal:
    """A CurrentDeal is a deal's referee, with all else that the table knows of that deal."""

    number: int
    game: Game
    deal: Deal
    accounts: tuple[int, ...]
    """Whose purse each seat plays for."""
    purses_before: dict[int, int]
    """Each account's purse before this deal. An account that has never played isn't in it."""
    level: DealLevel | None
    aids: tuple[AssistedMove, ...] | None = ()
    played: bool = False
    """Whether a person has made a move."""
    void: bool = False
    previous: InterruptedDeal | None = None
    """How the deal before ended, if New deal stopped it. Pages are sent this once, and it isn't saved."""

    @classmethod
    def resume(cls, game: Game, saved: SavedDeal, purses: dict[int, int]) -> "CurrentDeal":
        """Rebuild a saved deal. `purses` are as they were saved, with this deal's payments in them."""
        before = {account: coins - saved.refills.get(account, 0) for account, coins in purses.items()}
        for paid in saved.transfers:
            before[paid.payer] += paid.amount
            before[paid.payee] -= paid.amount
        deal = resume(game, saved.record)
        return cls(saved.number, game, deal, saved.accounts, before, saved.level, saved.aids, saved.played)

    def seat_of(self, account: int) -> int:
        """Return the account's seat, or SPECTATOR if it wasn't dealt in."""
        return self.accounts.index(account) if account in self.accounts else SPECTATOR

    @property
    def due_accounts(self) -> list[int]:
        """The accounts of the seats that must now move."""
        return [self.accounts[seat] for seat in self.deal.due]

    @property
    def offer_open(self) -> bool:
        """Whether the moves now due are sealed and even who is due is secret, as when a card is offered for claims."""
        return self.deal.sealed and not self.game.shows_ready

    @property
    def moves_made(self) -> list[int]:
        """How many moves each seat has made."""
        return list(map(self.deal.moves_by, range(self.deal.seats)))

    @property
    def refills(self) -> dict[int, int]:
        """The coins given to each account whose purse is empty. That waits for the end, so a purse may dip below 0."""
        if not (self.deal.over or self.void):
            return {}
        return {account: STARTING_PURSE - coins for account, coins in self._before_refills().items() if coins <= 0}

    @property
    def purses(self) -> dict[int, int]:
        """Each account's purse, with this deal's payments and refills so far."""
        return self._before_refills() | dict.fromkeys(self.refills, STARTING_PURSE)

    def as_interrupted(self, next_accounts: tuple[int, ...]) -> InterruptedDeal:
        """Sum this deal up for the players of the next one, which has these accounts in its seats."""
        coins = dict(zip(self.accounts, net_coins(self.deal.transfers, self.deal.seats), strict=True))
        refilled = [seat for seat, account in enumerate(next_accounts) if account in self.refills]
        return InterruptedDeal(self.void, list(map(coins.get, next_accounts)), refilled)

    def saved(self, names: Mapping[int, str]) -> SavedDeal:
        """Return this deal as the store keeps it. `names` gives people's names by seat, for the record's tags."""
        deal, accounts, record = self.deal, self.accounts, self.deal.record()
        record.tags |= {f"Player{seat}": name for seat, name in names.items()} | ({"Void": "yes"} if self.void else {})
        paid = [msgspec.structs.replace(t, payer=accounts[t.payer], payee=accounts[t.payee]) for t in deal.transfers]
        played, ended = self.played or deal.over or bool(paid), outcomes(deal) if deal.over or self.void else None
        return SavedDeal(
            self.number, record.text(), accounts, paid, self.refills, played, self.level, self.aids, ended, self.void
        )

    def after_cpu_moves(self, people: Collection[int], deal: Deal, moves_before: Sequence[int]) -> "CurrentDeal":
        """Return a copy that has `deal` as its referee, and notes the moves that CPUs have made there for `people`.

        `moves_before` is how many moves each seat had made before the CPUs took over.
        """
        seats = [seat for seat, account in enumerate(self.accounts) if account in people]
        made = [
            AssistedMove(seat, move, "cpu") for seat in seats for move in range(moves_before[seat], deal.moves_by(seat))
        ]
        return replace(self, deal=deal, aids=None if self.aids is None else (*self.aids, *made))

    def _before_refills(self) -> dict[int, int]:
        purses = dict.fromkeys(self.accounts, STARTING_PURSE) | self.purses_before
        for paid in self.deal.transfers:
            purses[self.accounts[paid.payer]] -= paid.amount
            purses[self.accounts[paid.payee]] += paid.amount
        return purses
