"""A match: a set number of deals, after which whoever has won most coins is the winner."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.game.deal import Deal
from chieubai.game.events import net_coins

MatchLength = Literal[0, 5, 10, 20]
"""0 is endless play."""


class Match(Struct, frozen=True):
    length: MatchLength
    first: int
    """The number of its first deal, which may be yet to come."""
    played: int = 0
    coins: dict[int, int] = {}
    """By account. Like `played`, it leaves out the table's latest deal."""

    @property
    def over(self) -> bool:
        return self.played >= self.length

    def including(self, number: int, deal: Deal, accounts: tuple[int, ...]) -> "Match":
        """A deal that isn't over doesn't use up one of the match's, but what was paid in it stands."""
        if number < self.first:
            return self
        coins = Counter(self.coins)
        nets = zip(accounts, net_coins(deal.transfers, deal.seats), strict=True)
        coins.update({account: net for account, net in nets if net or deal.over})  # to be dealt in isn't to have played
        return replace(self, played=self.played + deal.over, coins=dict(coins))
