"""Defines the Board: all that everyone at a Phỏm table can see. It follows from the moves alone."""

from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.deck import Card, Cards, each, gather, lowest
from chieubai.games.phom.cards import HAND_SIZE, stock_size
from chieubai.games.phom.move_parser import Move
from chieubai.games.phom.rules import Rules

T = TypeVar("T")


class LaidMeld(NamedTuple):
    """A meld on the table, with any cards that have been sent to it."""

    seat: int
    cards: Cards


class Board(Struct, frozen=True):
    """The public state of a deal. `after` returns the next one, and doesn't check the move."""

    rules: Rules
    leader: int
    turn: int
    stock: int
    counts: tuple[int, ...]
    """How many cards each seat holds, with those that it has taken and not yet laid."""
    piles: tuple[tuple[Card, ...], ...]
    """Each seat's pile of discards, with the top card last. Cards move between piles after a take."""
    round_starter: int
    """The seat that begins each round of discards. Only the piles depend on it."""
    taken: tuple[Cards, ...]
    """Every card that each seat has taken, laid or not."""
    offered: Cards = 0
    """The card just discarded, until the next player has taken it or drawn."""
    melds: tuple[LaidMeld, ...] = ()
    chot_takers: tuple[int, ...] = ()
    laying_order: tuple[int, ...] = ()
    """The seats that have begun a laying turn, in the order of their first."""
    sent_to_others: frozenset[int] = frozenset()
    over: bool = False
    history: tuple[tuple[int, Move], ...] = ()

    @classmethod
    def new(cls, rules: Rules, leader: int) -> "Board":
        """Return the board before the leader's first move."""
        seats = rules.players
        counts = tuple(HAND_SIZE + (seat == leader) for seat in range(seats))
        return cls(rules, leader, leader, stock_size(seats), counts, ((),) * seats, leader, (0,) * seats)

    @property
    def laying(self) -> bool:
        """Whether the mover has drawn or taken, and this is a laying turn."""
        return not self.offered and self.stock < self.rules.players

    @property
    def take_is_chot(self) -> bool:
        """Whether a take before the next draw would be a chốt."""
        return 0 < self.stock <= self.rules.chot_stock

    @property
    def laid(self) -> Cards:
        """All the cards in melds on the table."""
        return sum(meld.cards for meld in self.melds)

    @property
    def showing(self) -> Cards:
        """All the cards that lie face up."""
        return self.laid | sum(self.taken) | sum(map(gather, self.piles))

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % self.rules.players

    def seat_before(self, seat: int) -> int:
        return (seat - 1) % self.rules.players

    def takes(self, seat: int) -> int:
        """Return how many cards the seat has taken."""
        return self.taken[seat].bit_count()

    def has_meld(self, seat: int) -> bool:
        """Return whether the seat has a meld of its own on the table."""
        return any(meld.seat == seat for meld in self.melds)

    def meld_holding(self, cards: Cards) -> LaidMeld | None:
        """Return the meld on the table that has all of these cards, if there is one."""
        return next((meld for meld in self.melds if not cards & ~meld.cards), None)

    def after(self, move: Move) -> "Board":
        """Return the board after the mover makes this move. A send must name its meld."""
        seat = self.turn
        gained = 1 if move.verb in ("draw", "take") else -move.cards.bit_count()
        counts = _with_item(self.counts, seat, self.counts[seat] + gained)
        board = replace(self, counts=counts, history=(*self.history, (seat, move)))
        match move.verb:
            case "draw":
                return replace(board, stock=self.stock - 1)._with_offer_closed()
            case "take":
                return board._after_take()._with_offer_closed()
            case "lay":
                return replace(board, melds=(*self.melds, LaidMeld(seat, move.cards)))
            case "send":
                return board._after_send(move)
            case "discard":
                piles = _with_item(self.piles, seat, (*self.piles[seat], lowest(move.cards)))
                if not self.stock:
                    return replace(board, piles=piles, over=True)
                return replace(board, piles=piles, offered=move.cards, turn=self.seat_after(seat))
        return replace(board, over=True)

    def _with_offer_closed(self) -> "Board":
        is_first_laying_turn = self.stock < self.rules.players and self.turn not in self.laying_order
        return replace(self, offered=0, laying_order=self.laying_order + (self.turn,) * is_first_laying_turn)

    def _after_take(self) -> "Board":
        """Move the taken card, and then fill its place from the pile of whoever began the round."""
        taker, robbed, starter = self.turn, self.seat_before(self.turn), self.round_starter
        piles = _with_item(self.piles, robbed, self.piles[robbed][:-1])
        if starter != robbed:
            piles = _with_item(piles, robbed, (*piles[robbed], piles[starter][-1]))
            piles = _with_item(piles, starter, piles[starter][:-1])
        return replace(
            self,
            piles=piles,
            round_starter=self.seat_after(starter),
            taken=_with_item(self.taken, taker, self.taken[taker] | self.offered),
            chot_takers=self.chot_takers + (taker,) * self.take_is_chot,
        )

    def _after_send(self, move: Move) -> "Board":
        at, meld = next((at, meld) for at, meld in enumerate(self.melds) if meld.cards & move.target)
        senders = self.sent_to_others if meld.seat == self.turn else self.sent_to_others | {self.turn}
        grown = LaidMeld(meld.seat, meld.cards | move.cards)
        return replace(self, melds=_with_item(self.melds, at, grown), sent_to_others=senders)

    def discarded_by(self, seat: int) -> list[Card]:
        """List the cards that the seat has discarded, in order, wherever they now lie."""
        return [
            card
            for mover, move in self.history
            if mover == seat and move.verb == "discard"
            for card in each(move.cards)
        ]


def _with_item(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])
