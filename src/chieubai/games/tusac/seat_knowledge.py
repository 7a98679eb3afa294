"""Holds what one seat may know in a Tứ Sắc deal, and works out what follows from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from chieubai.games.tusac.cards import DECK, HAND_SIZE, ONE, Card, Cards, gather, size
from chieubai.games.tusac.groups import Group
from chieubai.games.tusac.legal_moves import OfferedCard, SeatCards
from chieubai.games.tusac.move_parser import Move, parse_move
from chieubai.games.tusac.rules import Rules


class PublicStep(NamedTuple):
    """One step of the deal that the whole table saw. A draw shows no card."""

    seat: int
    verb: Literal["quan", "discard", "take", "draw", "turn"]
    cards: Cards


@dataclass(frozen=True)
class SeatKnowledge:
    """One seat's own hand and all that is public. `View` adds the forms in which others are given it."""

    rules: Rules
    seat: int
    dealer: int
    hand: Cards
    history: tuple[PublicStep, ...]
    laid: tuple[tuple[Group, ...], ...]
    dead: tuple[Card, ...]
    """The offered cards that nobody took."""
    offer: OfferedCard | None
    stock: int
    """The number of cards left in the stock."""
    legal: tuple[str, ...]

    @cached_property
    def moves(self) -> list[Move]:
        """The legal moves, parsed."""
        return list(map(parse_move, self.legal))

    @property
    def holding(self) -> SeatCards:
        return SeatCards(self.rules, self.seat, self.hand, self.laid[self.seat])

    @cached_property
    def showing(self) -> Cards:
        """Every card that is face up."""
        laid = sum(group.cards for groups in self.laid for group in groups)
        return laid + gather(self.dead) + (ONE[self.offer.card] if self.offer else 0)

    @cached_property
    def unseen(self) -> Cards:
        """The cards that are in the stock or in other hands."""
        return DECK - self.hand - self.showing

    @property
    def to_discard(self) -> int | None:
        """The seat that holds 21 cards, if any does."""
        if self.offer:
            return None
        last = self.history[-1] if self.history else None
        if last is None or last.verb == "quan":
            return self.dealer
        return last.seat if last.verb in ("take", "draw") else None

    @cached_property
    def counts(self) -> list[int]:
        """The number of cards in each seat's hand."""
        return [
            max(0, HAND_SIZE + (seat == self.to_discard) - sum(size(group.cards) for group in groups))
            for seat, groups in enumerate(self.laid)
        ]
