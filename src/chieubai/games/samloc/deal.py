"""Referees a deal of Sâm lốc: holds the hands, takes moves as text, pays the coins, and writes the record."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from chieubai.climbing.cards import TWOS, Cards, gather, write
from chieubai.climbing.events import (
    EndedOnTwos,
    FailedToBlock,
    InstantWin,
    PlayerFrozen,
    PlayerPassed,
    PlayerWentOut,
    RoundStarted,
    SetPlayed,
)
from chieubai.climbing.move_parser import read_hands
from chieubai.climbing.sets import CardSet
from chieubai.core.deal import SPECTATOR, Json, SeatOutcome, require_turn
from chieubai.core.events import DealEnded, Event, Transfer
from chieubai.core.record import LEADER_TAG, Record, read_seat
from chieubai.games.samloc import events
from chieubai.games.samloc.board import Board, Cut
from chieubai.games.samloc.instant_wins import WAYS, instant_win
from chieubai.games.samloc.message_codes import PaymentReason
from chieubai.games.samloc.move_parser import CALL, parse_move, text_of
from chieubai.games.samloc.payments import CardsLeft, collect_from_each, pay_each, pay_for_block, settle
from chieubai.games.samloc.rules import HAND_SIZE, RULEBOOK, Rules
from chieubai.games.samloc.view import View


class Deal:
    """One deal of Sâm lốc. It implements `core.deal.Deal`, which documents the methods, on top of a Board."""

    sealed = False

    def __init__(self, rules: Rules, hands: Sequence[Cards], leader: int) -> None:
        self.rules = rules
        self.seats = rules.players
        self.dealt, self.hands = tuple(hands), list(hands)
        self.board = Board.new(rules, leader)
        self.winner: int | None = None
        self.transfers: list[Transfer] = []
        self._events: list[Event] = []
        self._fault: FailedToBlock | None = None
        """What was wrong with the last move, if it was a failure to block."""
        from_leader = [(leader + step) % self.seats for step in range(self.seats)]
        if ways := {seat: way for seat in from_leader if (way := instant_win(hands[seat], rules))}:
            seat = min(ways, key=lambda seat: list(WAYS).index(ways[seat]))
            self.board = replace(self.board, over=True)
            won = InstantWin(seat, ways[seat], write(hands[seat]))
            self._end(seat, [won], collect_from_each(rules, seat, PaymentReason.INSTANT))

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
    def next_opener(self) -> int:
        if self.winner is not None:
            return self.winner
        return self.board.next_seat if self.over else self.board.leader  # the last mover ended on 2s

    @property
    def score(self) -> Json:
        return {}

    def advance(self) -> None:
        raise AssertionError("Sâm lốc never pauses: some seat is always due")

    def outcome(self, seat: int) -> SeatOutcome:
        place = None if self.winner is None else int(seat == self.winner)
        return SeatOutcome(place, HAND_SIZE, (self.dealt[seat] & TWOS).bit_count())

    def moves_by(self, seat: int) -> int:
        return sum(mover == seat for mover, _ in self.board.history)

    def in_play(self, seat: int) -> bool:
        return not self.over and seat != SPECTATOR

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        require_turn(self, seat)
        before, hand = self.board, self.hands[seat]
        made = parse_move(move, hand)
        if refused := before.refusal(hand, made):
            raise refused
        self.board = before.after(made)
        if isinstance(made, CardSet):
            self._play(seat, made)
        elif before.asking:
            self._events.append(events.SamCalled(seat) if made == CALL else events.SamDeclined(seat))
        else:
            self._events.append(PlayerPassed(seat))
        if not (self.board.table or self.board.asking):
            self._pay_for_cut(before.cut)
            self._events.append(RoundStarted(self.board.turn))
        held_back = before.held_back(hand, made)
        self._fault = FailedToBlock(seat, write(held_back)) if held_back else None

    def view(self, seat: int) -> View:
        hand = 0 if seat == SPECTATOR else self.hands[seat]
        return View.of(self.board, seat, hand, self.board.legal_moves(hand) if seat in self.due else ())

    def events(self, seat: int) -> list[Event]:
        return self._events

    def record(self) -> Record:
        tags = {"Game": "samloc", "Rules": self.rules.text, "Leader": str(self.board.leader)}
        hands = {f"Hand{seat}": write(hand) for seat, hand in enumerate(self.dealt)}
        return Record(tags | hands, [(seat, text_of(move)) for seat, move in self.board.history])

    def _play(self, seat: int, played: CardSet) -> None:
        board, rules = self.board, self.rules
        self.hands[seat] ^= played.cards
        self._events.append(SetPlayed(seat, played.as_held, played.kind, played.length))
        if board.cut:
            self._events.append(events.SetCut(seat, board.cut.payer, board.cut.coins))
        if not board.over:
            self._events += [events.LastCardAnnounced(seat)] * (board.counts[seat] == 1)
            return
        self._pay_for_cut(board.cut)
        if board.caller is not None and board.caller != seat:
            self._end(seat, [events.SamBlocked(seat, board.caller)], pay_for_block(rules, board.caller, seat))
        elif played.twos:
            self._end(None, [EndedOnTwos(seat)], pay_each(rules, seat, PaymentReason.ENDED_ON_TWOS))
        elif board.caller == seat:
            self._end(seat, [events.SamMade(seat)], collect_from_each(rules, seat, PaymentReason.SAM))
        else:
            frozen = [PlayerFrozen(other) for other, count in enumerate(board.counts) if count == HAND_SIZE]
            payments = settle(
                rules, seat, list(map(CardsLeft.of, self.hands)), self._fault.seat if self._fault else None
            )
            self._end(seat, [PlayerWentOut(seat, 1), *frozen, *filter(None, [self._fault])], payments)

    def _pay_for_cut(self, cut: Cut | None) -> None:
        self._pay([Transfer(cut.payer, cut.cutter, cut.coins, PaymentReason.CUT, cut.cards)] if cut else [])

    def _end(self, winner: int | None, how: Iterable[Event], payments: Iterable[Transfer]) -> None:
        self.winner = winner
        self._events += [*how, DealEnded(tuple(map(write, self.hands)))]
        self._pay(list(payments))

    def _pay(self, payments: list[Transfer]) -> None:
        self.transfers += payments
        self._events += payments


def shuffle(rules_text: str, leader: int | None, chance: Random) -> Deal:
    """Start a deal from a shuffled deck. In a table's first deal, the leader is drawn by lot."""
    rules = RULEBOOK.read(rules_text)
    cards = chance.sample(range(52), HAND_SIZE * rules.players)
    hands = [gather(cards[seat :: rules.players]) for seat in range(rules.players)]
    return Deal(rules, hands, chance.randrange(rules.players) if leader is None else leader)


def set_up(record: Record) -> Deal:
    """Start the deal that a record's tags describe, before any of its moves."""
    record.declare_tags(LEADER_TAG)
    rules = record.read_rules(RULEBOOK.read)
    hands = read_hands(record, [HAND_SIZE] * rules.players)
    return Deal(rules, hands, record.read_tag("Leader", lambda text: read_seat(text, rules.players)))
