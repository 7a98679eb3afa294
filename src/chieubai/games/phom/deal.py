"""Referees a deal of Phỏm: holds the hidden cards, takes moves as text, pays the coins, and writes the record."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from msgspec.structs import replace

from chieubai.core.card_reader import CardsErrorCode
from chieubai.core.deal import SPECTATOR, Json, SeatOutcome, require_turn
from chieubai.core.deck import DECK, Card, Cards, gather
from chieubai.core.events import DealEnded, Event, Transfer
from chieubai.core.record import LEADER_TAG, BadRecord, Record, read_seat
from chieubai.games.phom import events
from chieubai.games.phom.board import Board
from chieubai.games.phom.cards import RANKED_DECK, points, write
from chieubai.games.phom.laying_down import way_out
from chieubai.games.phom.legal_moves import as_recorded, legal_moves, refusal
from chieubai.games.phom.melds import Melds, cas_in, most_melded
from chieubai.games.phom.move_parser import Move, parse_move, read_hands, read_in_order
from chieubai.games.phom.payments import Way, den_on, next_take_price, pay_going_out, pay_places, pay_take
from chieubai.games.phom.rules import RULEBOOK, Rules
from chieubai.games.phom.view import View


class Deal:
    """One deal of Phỏm. It implements `core.deal.Deal`, which documents the methods, on top of a Board."""

    sealed = False

    def __init__(self, rules: Rules, hands: Sequence[Cards], stock: Sequence[Card], leader: int) -> None:
        """`stock` has its top card first."""
        self.rules = rules
        self.seats = rules.players
        self.dealt, self.stock = tuple(hands), tuple(stock)
        self.hands = list(hands)
        self.board = Board.new(rules, leader)
        self.transfers: list[Transfer] = []
        self._order: list[int] = []
        """The seats from the winner down, once the deal is over. After an ù it has only the winner."""
        self._events: dict[int, list[Event]] = {seat: [] for seat in (SPECTATOR, *range(self.seats))}
        from_leader = [(leader + step) % self.seats for step in range(self.seats)]
        khan = next((seat for seat in from_leader if not cas_in(hands[seat])), None)
        if khan is not None and rules.khan == "on":
            self.board = replace(self.board, over=True)
            self._go_out(khan, "khan", ())

    @property
    def turn(self) -> int:
        return len(self.board.history)

    @property
    def due(self) -> tuple[int, ...]:
        return () if self.over else (self.board.turn,)

    @property
    def over(self) -> bool:
        return self.board.over

    @property
    def winner(self) -> int | None:
        return self._order[0] if self._order else None

    @property
    def next_opener(self) -> int:
        return self.board.leader if self.winner is None else self.winner

    @property
    def score(self) -> Json:
        return {}

    def advance(self) -> None:
        raise AssertionError("Phỏm never pauses: some seat is always due")

    def outcome(self, seat: int) -> SeatOutcome:
        place = self._order.index(seat) + 1 if seat in self._order else 0
        return SeatOutcome(place if self.over else None, self.dealt[seat].bit_count(), prizes=0)

    def moves_by(self, seat: int) -> int:
        return sum(mover == seat for mover, _ in self.board.history)

    def in_play(self, seat: int) -> bool:
        """Return whether the seat may move again. One that has laid down may, if takes bring the turn round."""
        return not self.over and seat != SPECTATOR

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        require_turn(self, seat)
        before = self.board
        made = as_recorded(before, parse_move(move, self.hands[seat], before.laid, before.offered or DECK))
        if refused := refusal(before, self.hands[seat], made):
            raise refused
        self.board = before.after(made)
        self.hands[seat] ^= made.cards
        match made.verb:
            case "draw":
                self._draw(seat, self.stock[-before.stock])
            case "take":
                self._take(seat, before)
            case "lay":
                self._tell(events.MeldLaid(seat, write(made.cards)))
            case "send":
                owner = next(meld.seat for meld in before.melds if meld.cards & made.target)
                self._tell(events.CardSent(seat, write(made.cards), owner))
            case "discard":
                self._discard(seat, made, before)
            case "out":
                hand = self.hands[seat]
                self._go_out(seat, way_out(before, hand), most_melded(hand, hand & before.taken[seat]))

    def view(self, seat: int) -> View:
        hand = 0 if seat == SPECTATOR else self.hands[seat]
        legal = tuple(move.text for move in legal_moves(self.board, hand)) if seat in self.due else ()
        return View(self.board, seat, hand, legal)

    def events(self, seat: int) -> list[Event]:
        return self._events[seat]

    def record(self) -> Record:
        return Record(dict(self._tags), [(seat, move.text) for seat, move in self.board.history])

    @cached_property
    def _tags(self) -> dict[str, str]:
        tags = {"Game": "phom", "Rules": self.rules.text, "Leader": str(self.board.leader)}
        hands = {f"Hand{seat}": write(hand) for seat, hand in enumerate(self.dealt)}
        return tags | hands | {"Stock": RANKED_DECK.write_in_order(self.stock)}

    def _draw(self, seat: int, card: Card) -> None:
        self.hands[seat] |= 1 << card
        for viewer, seen in self._events.items():
            seen.append(events.CardDrawn(seat, write(1 << card) if viewer == seat else ""))

    def _take(self, seat: int, before: Board) -> None:
        robbed, starter, card = before.seat_before(seat), before.round_starter, write(before.offered)
        self.hands[seat] |= before.offered
        self._tell(events.CardTaken(seat, card, self.board.takes(seat), before.take_is_chot))
        self._pay(pay_take(robbed, seat, next_take_price(before, seat), before.take_is_chot, card))
        if starter != robbed:
            self._tell(events.CardMoved(starter, write(1 << before.piles[starter][-1]), robbed))

    def _discard(self, seat: int, made: Move, before: Board) -> None:
        self._tell(events.CardDiscarded(seat, write(made.cards)))
        if before.laying and not before.has_meld(seat):
            self._tell(events.LeftWithoutMeld(seat))
        if self.over:
            self._count_hands()

    def _count_hands(self) -> None:
        totals = [points(hand) for hand in self.hands]
        mom = [seat for seat in range(self.seats) if not self.board.has_meld(seat)]
        # The sort is stable, so ties go to whoever had a laying turn first.
        self._order = sorted(self.board.laying_order, key=lambda seat: (1, 0) if seat in mom else (0, totals[seat]))
        self._tell(events.HandsCounted(self._order, totals, mom))
        self._end(pay_places(self._order, mom))

    def _go_out(self, seat: int, way: Way, melds: Melds) -> None:
        den, loose = den_on(self.board, seat), self.hands[seat] & ~sum(melds)
        self._order = [seat]
        self._tell(events.PlayerWentOut(seat, way, list(map(write, melds)), write(loose), den.seat if den else None))
        self._end(pay_going_out(self.rules, seat, way, den))

    def _end(self, payments: list[Transfer]) -> None:
        self._pay(payments)
        self._tell(DealEnded(tuple(map(write, self.hands))))

    def _pay(self, payments: list[Transfer]) -> None:
        self.transfers += payments
        for payment in payments:
            self._tell(payment)

    def _tell(self, event: Event) -> None:
        for seen in self._events.values():
            seen.append(event)


def shuffle(rules_text: str, leader: int | None, chance: Random) -> Deal:
    """Start a deal from a shuffled deck. In a table's first deal, the leader is drawn by lot."""
    rules, deck = RULEBOOK.read(rules_text), list(range(52))
    chance.shuffle(deck)
    board = Board.new(rules, chance.randrange(rules.players) if leader is None else leader)
    hands = [gather(deck.pop() for _ in range(count)) for count in board.counts]
    return Deal(rules, hands, deck[: board.stock], board.leader)


def set_up(record: Record) -> Deal:
    """Start the deal that a record's tags describe, before any of its moves."""
    record.declare_tags(LEADER_TAG | {"Stock": ["noc", "deck", "drawpile"]})
    rules = record.read_rules(RULEBOOK.read)
    board = Board.new(rules, record.read_tag("Leader", lambda text: read_seat(text, rules.players)))
    hands, stock = read_hands(record, board.counts), record.read_tag("Stock", read_in_order)
    if len(stock) != board.stock:
        raise record.wrong_size("Stock", len(stock), board.stock)
    for seat, hand in enumerate(hands):
        if twice := write(hand & gather(stock)):
            message = f"{twice} is in both Hand{seat} and Stock"
            raise BadRecord(CardsErrorCode.NAMED_TWICE, message, record.line_of("Stock"), cards=twice)
    return Deal(rules, hands, stock, board.leader)


def is_mid_turn(deal: Deal) -> bool:
    """Return whether the mover has drawn or taken, and has yet to discard."""
    return bool(deal.board.history) and not deal.board.offered
