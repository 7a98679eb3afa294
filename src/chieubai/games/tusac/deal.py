"""Referees a deal of Tứ Sắc: discards, offers, claims and going out."""

from collections.abc import Sequence
from functools import cached_property

from chieubai.core.deal import SPECTATOR, Json, SeatOutcome
from chieubai.core.events import DealEnded, Event, Transfer
from chieubai.core.record import Record
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.games.tusac import events
from chieubai.games.tusac.arrange import arrange
from chieubai.games.tusac.cards import (
    COPIES,
    GENERAL,
    NAMES,
    ONE,
    Card,
    Cards,
    count,
    each,
    kinds,
    piece,
    write,
    write_in_order,
)
from chieubai.games.tusac.groups import Group, describe_group, group
from chieubai.games.tusac.legal_moves import OfferedCard, SeatCards, claim_name, priority
from chieubai.games.tusac.message_codes import PaymentReason, RecordErrorCode
from chieubai.games.tusac.move_parser import OUT, PASS, Move, parse_move
from chieubai.games.tusac.rules import Rules
from chieubai.games.tusac.seat_knowledge import PublicStep
from chieubai.games.tusac.view import View

LEFT_UNTURNED = 7
"""In traditional play, the deal is drawn when the stock is down to this many cards."""

_DUTIES = {"khui": "can khui", "general": "turned this Tướng", "three": "can make three alike"}


class Deal:
    """One deal of Tứ Sắc. It implements `core.deal.Deal`, which documents the methods."""

    def __init__(self, rules: Rules, hands: Sequence[Cards], stock: Sequence[Card], dealer: int) -> None:
        """`stock` lists its top card first. Any dealt quằn is laid at once."""
        self.rules = rules
        self.seats = rules.players
        self.dealer = dealer
        self.hands = list(hands)
        self.laid: list[tuple[Group, ...]] = [() for _ in hands]
        self.stock = list(stock)
        self.dead: list[Card] = []
        self.offer: OfferedCard | None = None
        self.history: list[PublicStep] = []
        self.turn = 0
        self.over = False
        self.winner: int | None = None
        self.transfers: list[Transfer] = []
        self._lenh: int | None = None
        self._dealt = tuple(hands), tuple(stock)
        self._moves: list[tuple[int, str]] = []
        self._moved = [0] * self.seats
        self._events: dict[int, list[Event]] = {seat: [] for seat in (*range(self.seats), SPECTATOR)}
        self._to_discard = dealer
        self._unanswered: dict[int, list[Move]] = {}
        self._claims: dict[int, Move] = {}
        for seat, hand in enumerate(hands):
            for card in kinds(hand):
                if count(hand, card) == COPIES:
                    self._lay_quan(seat, card)

    @property
    def due(self) -> tuple[int, ...]:
        return () if self.over else tuple(self._unanswered) if self.offer else (self._to_discard,)

    @property
    def sealed(self) -> bool:
        return self.offer is not None

    @property
    def next_opener(self) -> int:
        return self.dealer if self.winner is None else self.winner

    @property
    def score(self) -> Json:
        return {"lenh": self._lenh}

    def outcome(self, seat: int) -> SeatOutcome:
        dealt = each(self._dealt[0][seat])
        place = None if self.winner is None else int(seat == self.winner)
        return SeatOutcome(place, len(dealt), sum(piece(card) == GENERAL for card in dealt))

    def moves_by(self, seat: int) -> int:
        return self._moved[seat] if seat != SPECTATOR else 0

    def in_play(self, seat: int) -> bool:
        return not self.over

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        if self.over:
            raise Illegal(InputErrorCode.DEAL_OVER, "the deal is over")
        if seat not in self.due:
            raise self._not_due(seat)
        made = parse_move(move)
        if made.declared is not None and self.rules.count != "self":
            raise Illegal(RecordErrorCode.NO_DECLARING, "the winner declares a count only under count=self")
        if self.offer:
            self._answer(seat, made, self.offer)
        else:
            self._play_turn(seat, made)
        self._moves.append((seat, made.text))
        self._moved[seat] += 1
        while not (pause or self.over or self.due):
            self.advance()

    def advance(self) -> None:
        """Close an offer that every seat has answered."""
        offer, claims = self.offer, self._claims
        assert offer
        assert not self._unanswered
        self.offer, self._claims = None, {}
        self.turn += 1
        if claims:
            self._award(offer, claims)
        elif offer.how == "turned":
            self._announce(events.CardPassedOn(self._after(offer.seat), NAMES[offer.card]))
            self._open(OfferedCard(offer.card, "passed_on", offer.seat, self._after(offer.seat)))
        else:
            self.dead.append(offer.card)
            self._announce(events.CardUnclaimed(NAMES[offer.card], offer.near))
            self._go_to_stock(offer.near)

    def view(self, seat: int) -> View:
        legal = [] if seat not in self.due else self._unanswered.get(seat) or self._holding(seat).turn_moves()
        return View(
            rules=self.rules,
            seat=seat,
            dealer=self.dealer,
            hand=0 if seat == SPECTATOR else self.hands[seat],
            history=tuple(self.history),
            laid=tuple(self.laid),
            dead=tuple(self.dead),
            offer=self.offer,
            stock=len(self.stock),
            legal=tuple(move.text for move in legal),
        )

    def events(self, seat: int) -> list[Event]:
        return self._events[seat]

    def record(self) -> Record:
        return Record(dict(self._tags), list(self._moves))

    @cached_property
    def _tags(self) -> dict[str, str]:
        hands, stock = self._dealt
        tags = {"Game": "tusac", "Rules": self.rules.text, "Dealer": str(self.dealer)}
        return tags | {f"Hand{seat}": write(hand) for seat, hand in enumerate(hands)} | {"Stock": write_in_order(stock)}

    def _lay_quan(self, seat: int, card: Card) -> None:
        self.hands[seat] -= COPIES * ONE[card]
        self.laid[seat] += (group(COPIES * ONE[card], False, self.rules),)
        self.history.append(PublicStep(seat, "quan", ONE[card]))
        self._announce(events.QuanLaid(seat, write(COPIES * ONE[card])))

    def _play_turn(self, seat: int, move: Move) -> None:
        holding = self._holding(seat)
        if move.verb == "out":
            if not holding.can_go_out():
                raise self._cannot_go_out(seat, None)
            self._go_out(seat, None, move.declared)
        elif move.verb == "discard":
            (card,) = each(move.cards)
            if refusal := holding.discard_refusal(card):
                raise refusal
            self.hands[seat] -= move.cards
            self.history.append(PublicStep(seat, "discard", move.cards))
            self._announce(events.CardDiscarded(seat, NAMES[card]))
            self._open(OfferedCard(card, "discarded", seat, self._after(seat)))
        else:
            raise Illegal(RecordErrorCode.MUST_DISCARD, f"no card is on offer: seat {seat} must discard")
        self.turn += 1

    def _open(self, offer: OfferedCard) -> None:
        """Offer a card, and wait for an answer from each seat that could claim it."""
        self.offer = offer
        claims = {seat: self._holding(seat).claims(offer) for seat in range(self.seats)}
        self._unanswered = {seat: moves for seat, moves in claims.items() if moves}

    def _answer(self, seat: int, move: Move, offer: OfferedCard) -> None:
        if (OUT if move.verb == "out" else move) not in self._unanswered[seat]:
            raise self._refuse_answer(seat, move, offer)
        del self._unanswered[seat]
        if move != PASS:
            self._claims[seat] = move

    def _award(self, offer: OfferedCard, claims: dict[int, Move]) -> None:
        """Give the offered card to the claim with priority, and tell each other claimant in private."""
        seat = min(claims, key=lambda seat: priority(seat, claims[seat], offer, self.rules))
        move = claims.pop(seat)
        for other, lost in claims.items():
            theirs, yours = claim_name(move, offer, self.rules), claim_name(lost, offer, self.rules)
            self._events[other].append(events.ClaimOutranked(seat, theirs, yours))
        if move.verb == "out":
            self._go_out(seat, offer.card, move.declared)
            return
        made = group(move.cards + ONE[offer.card], True, self.rules)
        self.hands[seat] -= move.cards
        self.laid[seat] += (made,)
        self._to_discard = seat
        self.history.append(PublicStep(seat, "take", move.cards))
        self._announce(events.CardTaken(seat, write(made.cards), made.kind, made.lenh))

    def _go_to_stock(self, seat: int) -> None:
        """Draw the stock's top card for the seat, or turn it in traditional play. End the deal if none is left."""
        if len(self.stock) <= (LEFT_UNTURNED if self.rules.traditional else 0):
            self._end([])
        elif self.rules.traditional:
            card = self.stock.pop(0)
            self.history.append(PublicStep(seat, "turn", ONE[card]))
            self._announce(events.StockCardTurned(seat, NAMES[card]))
            self._open(OfferedCard(card, "turned", seat, seat))
        else:
            card = self.stock.pop(0)
            self.hands[seat] += ONE[card]
            self._to_discard = seat
            self.history.append(PublicStep(seat, "draw", 0))
            for other, seen in self._events.items():
                seen.append(events.CardDrawn(seat, NAMES[card] if other == seat else ""))

    def _go_out(self, seat: int, taken: Card | None, declared: int | None) -> None:
        best = arrange(self.hands[seat], self.rules, self.laid[seat], taken)
        amount, stands = best.payment(self.rules), declared is None or declared % 2 == 1
        card, groups = "" if taken is None else NAMES[taken], list(map(describe_group, best.groups))
        self._announce(events.PlayerWentOut(seat, card, groups, best.lenh, best.doubled, amount, declared, stands))
        self.hands[seat], self.laid[seat] = 0, best.groups
        if stands:
            self.winner, self._lenh = seat, best.lenh
        self._end(pay_going_out(self.seats, seat, amount, stands))

    def _end(self, transfers: list[Transfer]) -> None:
        self.over, self.transfers = True, transfers
        for event in [DealEnded(tuple(map(write, self.hands))), *transfers]:
            self._announce(event)

    def _announce(self, event: Event) -> None:
        for seen in self._events.values():
            seen.append(event)

    def _holding(self, seat: int) -> SeatCards:
        return SeatCards(self.rules, seat, self.hands[seat], self.laid[seat])

    def _after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def _not_due(self, seat: int) -> Illegal:
        if self.offer:
            return Illegal(
                InputErrorCode.NOT_YOUR_TURN, f"seat {seat} has no claim left to make on {NAMES[self.offer.card]}"
            )
        return Illegal(
            InputErrorCode.NOT_YOUR_TURN, f"it is seat {self._to_discard}'s turn to discard, not seat {seat}'s"
        )

    def _refuse_answer(self, seat: int, move: Move, offer: OfferedCard) -> Illegal:
        holding = self._holding(seat)
        if move.verb == "out":
            return self._cannot_go_out(seat, offer.card)
        if move.verb == "take" and (refusal := holding.take_refusal(move.cards, offer)):
            return refusal
        if move.verb == "pass":
            return Illegal(
                RecordErrorCode.MUST_TAKE, f"seat {seat} {_DUTIES[str(holding.duty(offer))]}, and may not pass"
            )
        return Illegal(
            RecordErrorCode.MUST_ANSWER, f"{NAMES[offer.card]} is on offer: seat {seat} must take, go out or pass"
        )

    def _cannot_go_out(self, seat: int, taken: Card | None) -> Illegal:
        best = arrange(self.hands[seat], self.rules, self.laid[seat], taken)
        if best.loose:
            return Illegal(
                RecordErrorCode.NOT_COMPLETE, f"seat {seat}'s hand is not complete: {write(best.loose)} is rubbish"
            )
        return Illegal(
            RecordErrorCode.BELOW_MINIMUM, f"{best.lenh} lệnh is below this table's minimum of {self.rules.minimum}"
        )


def pay_going_out(seats: int, seat: int, amount: int, stands: bool) -> list[Transfer]:
    """Return the payments when a seat goes out. If the win doesn't stand, that seat pays each of the others instead."""
    others = [other for other in range(seats) if other != seat]
    if stands:
        return [Transfer(other, seat, amount, PaymentReason.WENT_OUT) for other in others]
    return [Transfer(seat, other, amount, PaymentReason.MISCOUNT) for other in others]
