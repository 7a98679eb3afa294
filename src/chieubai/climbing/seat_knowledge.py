"""Holds what one seat may know in a deal of a climbing game, and works out what follows from it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from chieubai.climbing.cards import DECK, TWOS, Cards, write
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.sets import CardSet, SetRules
from chieubai.core.deal import Json, Rules

R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class SeatKnowledge(ABC, Generic[R]):
    """One seat's own hand and all that is public. Each game's View builds on it."""

    rules: R
    seat: int
    leader: int | None
    hand: Cards
    history: tuple[tuple[int, CardSet | None], ...]
    """Every play and pass so far, with its seat. None is a pass."""
    table: CardSet | None
    counts: tuple[int, ...]
    """The number of cards in each hand. It is 0 for a seat that is no longer playing."""
    passed: tuple[int, ...]
    turn: int | None
    """The seat to move; None once the deal is over."""
    legal: tuple[str, ...]

    @property
    @abstractmethod
    def sets(self) -> SetRules:
        """The sets that these rules allow, and which beats which."""

    @abstractmethod
    def risks_blame(self, held: CardSet) -> bool:
        """Return whether playing this could count as failing to block a player who has one card."""

    @cached_property
    def plays(self) -> list[tuple[int, CardSet]]:
        """The history without its passes."""
        return [(seat, played) for seat, played in self.history if played]

    @cached_property
    def playable(self) -> list[CardSet]:
        """The sets among the legal moves."""
        legal = set(self.legal)
        return [held for held in self.sets.sets_in(self.hand) if held.text in legal]

    @cached_property
    def unseen(self) -> Cards:
        """The cards that are neither in this hand nor played."""
        seen = self.hand | (self.table.cards if self.table else 0)
        for _, played in self.plays:
            seen |= played.cards
        return DECK & ~seen

    @cached_property
    def rivals(self) -> list[int]:
        """The other seats still playing, in turn order."""
        seats = len(self.counts)
        return [seat % seats for seat in range(self.seat + 1, self.seat + seats) if self.counts[seat % seats]]

    @property
    def owner(self) -> int:
        """The seat that played the set on the table."""
        return next((seat for seat, played in reversed(self.history) if played), (self.seat - 1) % len(self.counts))

    @property
    def next_player(self) -> int | None:
        """The first rival who is still in this round."""
        return next((seat for seat in self.rivals if seat not in self.passed), None)

    def ends_on_twos(self, held: CardSet) -> bool:
        """Return whether playing this would end the hand on 2s, where that loses."""
        return held.twos and held.cards == self.hand and not self.sets.may_end_on_twos

    def leaves_only_twos(self, held: CardSet) -> bool:
        """Return whether playing this would leave only 2s in hand, where ending on them loses."""
        rest = self.hand ^ held.cards
        return not self.sets.may_end_on_twos and rest != 0 and not rest & ~TWOS

    @property
    def default_move(self) -> str:
        return PASS if PASS in self.legal else self.legal[0]

    @property
    def may_count(self) -> bool:
        return False

    def request_for(self, game: str) -> Json:
        """Return this in the bot protocol, as a request in the named game."""
        return {
            "game": game,
            "rules": self.rules.text,
            "seat": self.seat,
            "leader": self.leader,
            "hand": write(self.hand),
            "history": [[seat, played.text if played else PASS] for seat, played in self.history],
            "table": self.table.text if self.table else "",
            "counts": list(self.counts),
            "passed": list(self.passed),
            "legal": list(self.legal),
        }
