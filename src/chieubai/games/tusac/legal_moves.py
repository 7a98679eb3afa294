"""Works out a seat's legal moves in Tứ Sắc from its own cards, and which claim to an offered card has priority."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.games.tusac.arrange import arrange, completes, is_locked, may_use, rubbish
from chieubai.games.tusac.cards import (
    ALL,
    FAMILY_MASKS,
    FAMILY_OF,
    GENERAL,
    NAMES,
    ONE,
    Card,
    Cards,
    holds,
    kinds,
    piece,
    write,
)
from chieubai.games.tusac.groups import SHAPES_WITH, Group, GroupKind, as_group, group
from chieubai.games.tusac.message_codes import CardsErrorCode, MoveRefusalCode
from chieubai.games.tusac.move_parser import OUT, PASS, Move
from chieubai.games.tusac.rules import Rules

_PRIORITY = {False: ["out", "chan", "le"], True: ["out", "khui", "three", "pair", "mixed"]}


class OfferedCard(NamedTuple):
    """A card that is face up for the players to claim."""

    card: Card
    how: Literal["discarded", "turned", "passed_on"]
    """A turned card that nobody takes is passed on to the next player alone."""
    seat: int
    """The seat that discarded or turned it."""
    near: int
    """The near player, who has the first right to it."""

    def is_open_to(self, seat: int) -> bool:
        """Return whether the seat may claim the card."""
        return seat == self.near if self.how == "passed_on" else self.how == "turned" or seat != self.seat


class SeatCards(NamedTuple):
    """One seat's hand and laid groups, which are all that is needed to list its legal moves."""

    rules: Rules
    seat: int
    hand: Cards
    laid: Sequence[Group]

    def turn_moves(self) -> list[Move]:
        """List the legal moves with 21 cards: the discards, and going out if the hand is complete."""
        discards = [Move("discard", ONE[card]) for card in kinds(self.hand) if not self.discard_refusal(card)]
        return [*discards, OUT] if self.can_go_out() else discards

    def can_go_out(self) -> bool:
        """Return whether the seat can go out without taking a card."""
        return not rubbish(self.hand, self.rules) and arrange(self.hand, self.rules, self.laid).wins(self.rules)

    def discard_refusal(self, card: Card) -> Illegal | None:
        """Return the refusal for discarding this card, or None if it may be discarded."""
        if not holds(self.hand, ONE[card]):
            return Illegal(InputErrorCode.NOT_HELD, f"seat {self.seat} does not hold {NAMES[card]}")
        if not self.rules.traditional:
            return None
        if is_locked(self.hand, card, self.rules):
            if all(is_locked(self.hand, held, self.rules) for held in kinds(self.hand)) and not self.can_go_out():
                return None  # seven khạp below the minimum: something has to go
            return Illegal(MoveRefusalCode.LOCKED, f"{NAMES[card]} is in a khạp, which is locked")
        family = self.hand & FAMILY_MASKS[FAMILY_OF[card]]
        if rubbish(family - ONE[card], self.rules) < rubbish(family, self.rules):
            return None
        if not rubbish(self.hand, self.rules) and not self.can_go_out():
            return None  # complete, but below the minimum
        return Illegal(MoveRefusalCode.NOT_RUBBISH, f"discarding {NAMES[card]} would not lower the hand's rubbish")

    def claims(self, offer: OfferedCard) -> list[Move]:
        """List the legal answers to an offer. The list is empty if the seat could only pass."""
        if not offer.is_open_to(self.seat):
            return []
        card = offer.card
        parts = [shape - ONE[card] for shape in SHAPES_WITH[card] if holds(self.hand, shape - ONE[card])]
        if not parts:
            return []
        moves = [OUT] if completes(self.hand, card, self.rules, self.laid) else []
        moves += [Move("take", part) for part in parts if not self.take_refusal(part, offer)]
        return [*moves, PASS] if moves and not self.duty(offer) else moves

    def duty(self, offer: OfferedCard) -> Literal["khui", "general", "three"] | None:
        """Return the reason why the seat must take the offered card, or None if it may pass."""
        rules = self.rules
        if (rules.traditional or rules.khui == "forced") and self._could_take(3 * ONE[offer.card], offer):
            return "khui"
        if offer.how == "turned" and piece(offer.card) == GENERAL and self.seat == offer.near:
            parts = (shape - ONE[offer.card] for shape in SHAPES_WITH[offer.card])
            return "general" if any(self._could_take(part, offer) for part in parts) else None
        if rules.threes == "forced" and self._could_take(2 * ONE[offer.card], offer):
            return None if any(completes(self.hand, card, rules, self.laid) for card in ALL) else "three"
        return None

    def take_refusal(self, part: Cards, offer: OfferedCard) -> Illegal | None:
        """Return the refusal for taking the offered card with the cards `part` from the hand, or None if it may."""
        rules, rest = self.rules, self.hand - part
        if not holds(self.hand, part):
            return Illegal(InputErrorCode.NOT_HELD, f"seat {self.seat} does not hold {write(part)}")
        made = as_group(part + ONE[offer.card], True, rules.soldiers)
        if made is None:
            return Illegal(CardsErrorCode.NOT_A_GROUP, f"{write(part + ONE[offer.card])} is not a group")
        if not part and not (rules.traditional and offer.how == "turned"):
            return Illegal(MoveRefusalCode.NEEDS_CARDS, "a take needs at least one card from the hand")
        if rules.traditional and (refusal := self._traditional_refusal(part, made, offer)):
            return refusal
        if not rubbish(rest, rules) and completes(self.hand, offer.card, rules, self.laid):
            return Illegal(MoveRefusalCode.GOES_OUT, "that take completes the hand: write out")
        if rules.minimum and all(is_locked(rest, card, rules) for card in kinds(rest)):
            return Illegal(MoveRefusalCode.NOTHING_TO_DISCARD, "that take would leave no card to discard")
        if rules.khui == "forced" and made.kind is not GroupKind.KHUI and self._could_take(3 * ONE[offer.card], offer):
            return Illegal(
                MoveRefusalCode.MUST_KHUI, f"seat {self.seat} holds three {NAMES[offer.card]}: it must khui or go out"
            )
        return None

    def _traditional_refusal(self, part: Cards, made: Group, offer: OfferedCard) -> Illegal | None:
        near = self.seat == offer.near
        if not may_use(self.hand, part, self.rules):
            return Illegal(MoveRefusalCode.LOCKED, "a khạp is locked, and leaves the hand only to khui")
        if offer.how == "turned" and piece(offer.card) == GENERAL:
            if made.kind is not GroupKind.KHUI and not (near and made.kind in (GroupKind.GENERAL, GroupKind.RUN)):
                return Illegal(
                    MoveRefusalCode.TURNED_GENERAL, "only its turner takes a turned Tướng, alone or with Sĩ and Tượng"
                )
        elif not near and made.kind not in (GroupKind.KHUI, GroupKind.THREE):
            return Illegal(
                MoveRefusalCode.NOT_NEAR, f"only the near player, seat {offer.near}, may take it for that group"
            )
        if rubbish(self.hand - part, self.rules) > rubbish(self.hand, self.rules):
            return Illegal(MoveRefusalCode.MORE_RUBBISH, "that take would leave more rubbish in hand than before")
        return None

    def _could_take(self, part: Cards, offer: OfferedCard) -> bool:
        """Return whether the take is legal, or is refused only because it must be played as going out."""
        refusal = self.take_refusal(part, offer)
        return refusal is None or refusal.code == MoveRefusalCode.GOES_OUT


def claim_name(move: Move, offer: OfferedCard, rules: Rules) -> str:
    """Name the kind of claim that a move makes, which decides its priority."""
    if move.verb == "out":
        return "out"
    kind = group(move.cards + ONE[offer.card], True, rules).kind
    if rules.traditional:
        return kind.value if kind in (GroupKind.KHUI, GroupKind.THREE, GroupKind.PAIR) else "mixed"
    return "le" if kind is GroupKind.RUN else "chan"


def priority(seat: int, move: Move, offer: OfferedCard, rules: Rules) -> tuple[int, int]:
    """Return a sort key for a claim. The claim with the lowest key gets the card."""
    return _PRIORITY[rules.traditional].index(claim_name(move, offer, rules)), (seat - offer.near) % rules.players
