"""This module keeps a match's standings. A match is a set number of deals, and whoever gains most coins wins it."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.deal import Deal
from chieubai.core.events import net_coins

MatchLength = Literal[0, 5, 10, 20]
"""How many deals a match has. 0 means endless play."""


class Match(Struct, frozen=True):
    """A Match is the length and standings of a table's match. The store keeps its fields as JSON."""

    length: MatchLength
    first: int
    """The number of its first deal, or of the first since it was last hidden. That deal may be yet to come."""
    played: int = 0
    coins: dict[int, int] = {}
    """The net coins by account. Like `played`, it leaves out the table's latest deal."""
    hidden_after: int | None = None
    """While play is endless, the standings are put aside: this is the number of the last deal that counts."""

    def counts(self, number: int) -> bool:
        """Return whether the deal with that number is one of the match's."""
        return number >= self.first and (self.hidden_after is None or number <= self.hidden_after)

    def including(self, number: int, deal: Deal, accounts: tuple[int, ...]) -> "Match":
        """Return the match with a deal added. An unfinished one isn't counted as played, but its payments stand."""
        if not self.counts(number):
            return self
        coins = Counter(self.coins)
        nets = zip(accounts, net_coins(deal.transfers, deal.seats), strict=True)
        coins.update({account: net for account, net in nets if net or deal.over})  # to be dealt in isn't to have played
        return replace(self, played=self.played + deal.over, coins=dict(coins))

    def ends_with(self, number: int, deal: Deal) -> bool:
        """Return whether this deal, which is not in `played` yet, has ended the match."""
        return self.hidden_after is None and self.counts(number) and deal.over and self.played + 1 >= self.length


def with_length(match: Match | None, length: MatchLength, latest: int, begun: bool, over: bool) -> Match | None:
    """Return the match after a length is chosen. The standings are kept, whatever the length.

    `latest` is the number of the table's latest deal, which a person may have `begun` to play, and which may be `over`.
    """
    first_unplayed = latest + (begun or over)
    if match is None:
        return Match(length, first_unplayed) if length else None
    if not length:
        if not (match.played or match.coins or match.first < first_unplayed):
            return None
        return match if match.hidden_after is not None else replace(match, hidden_after=first_unplayed - 1)
    if match.hidden_after is None or match.counts(latest):
        return replace(match, length=length, hidden_after=None)
    if match.played >= max(length, match.length):  # it had ended before play went on, and isn't being lengthened
        return Match(length, first_unplayed)
    return replace(match, length=length, first=first_unplayed, hidden_after=None)
