"""What one seat may know."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from chieubai.core.deal import Json
from chieubai.games.tusac.cards import DECK, HAND_SIZE, NAMES, ONE, Card, Cards, gather, size, write, write_in_order
from chieubai.games.tusac.groups import Group
from chieubai.games.tusac.moves import Holding, Offer
from chieubai.games.tusac.reading import Move, parse_move
from chieubai.games.tusac.rules import Rules
from chieubai.games.tusac.scene import Scene, scene


class Seen(NamedTuple):
    """A step that the whole table saw."""

    seat: int
    verb: Literal["quan", "discard", "take", "draw", "turn"]
    cards: Cards


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int
    dealer: int
    hand: Cards
    history: tuple[Seen, ...]
    laid: tuple[tuple[Group, ...], ...]
    dead: tuple[Card, ...]
    offer: Offer | None
    stock: int
    legal: tuple[str, ...]

    @cached_property
    def moves(self) -> list[Move]:
        return list(map(parse_move, self.legal))

    @property
    def holding(self) -> Holding:
        return Holding(self.rules, self.seat, self.hand, self.laid[self.seat])

    @cached_property
    def showing(self) -> Cards:
        laid = sum(group.cards for groups in self.laid for group in groups)
        return laid + gather(self.dead) + (ONE[self.offer.card] if self.offer else 0)

    @cached_property
    def unseen(self) -> Cards:
        return DECK - self.hand - self.showing

    @property
    def to_discard(self) -> int | None:
        """The seat that holds 21 cards."""
        if self.offer:
            return None
        last = self.history[-1] if self.history else None
        if last is None or last.verb == "quan":
            return self.dealer
        return last.seat if last.verb in ("take", "draw") else None

    @cached_property
    def counts(self) -> list[int]:
        """The cards in each seat's hand."""
        return [
            max(0, HAND_SIZE + (seat == self.to_discard) - sum(size(group.cards) for group in groups))
            for seat, groups in enumerate(self.laid)
        ]

    @property
    def default_move(self) -> str:
        """Go out if it can; else pass if it may; else the compulsory take that lays most."""
        return next((move for move in ("out", "pass") if move in self.legal), None) or max(self.legal, key=len)

    @property
    def may_count(self) -> bool:
        return "out" in self.legal

    def request(self) -> Json:
        return {
            "game": "tusac",
            "rules": self.rules.text,
            "seat": self.seat,
            "dealer": self.dealer,
            "hand": write(self.hand),
            "history": [[seat, f"{verb} {write(cards)}".strip()] for seat, verb, cards in self.history],
            "laid": [[write(group.cards) for group in groups] for groups in self.laid],
            "dead": write_in_order(self.dead),
            "offer": NAMES[self.offer.card] if self.offer else "",
            "near": self.offer.near if self.offer else None,
            "stock": self.stock,
            "legal": list(self.legal),
        }

    def scene(self) -> Scene:
        return scene(self)
