"""Draw and Throw is a game whose turn is several moves, as in Phỏm.

Each seat has three of the cards 1 to 20. In a turn it draws a card, lays down any even cards that it likes, and throws
one away. After two turns each, the lowest hand is paid a coin by each other seat. If two tie for that, nobody is.
"""

from dataclasses import dataclass

from msgspec import Struct

from chieubai.core.deal import SPECTATOR, Game, SeatOutcome
from chieubai.core.events import Event, Transfer, net_coins
from chieubai.core.record import Record
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.core.rulebook import BilingualText, Rulebook, RuleOption, RuleSet
from chieubai.plugin import GamePlugin
from tests.highcard.plugin import play_at_random

DECK = list(range(1, 21))


class Rules(Struct, frozen=True):
    rule_set: str
    text: str
    players: int


RULEBOOK = Rulebook(
    Rules,
    [RuleSet("standard", BilingualText("Standard rules", "Luật phổ thông"), BilingualText("For tests.", "Để thử."))],
    [
        RuleOption(
            "players",
            BilingualText("Players", "Số người chơi"),
            {"3": BilingualText("Three", "Ba"), "2": BilingualText("Two", "Hai")},
        )
    ],
)


class Moved(Event, tag="moved"):
    seat: int
    move: str


@dataclass
class View:
    rules: str
    seat: int
    hand: str
    legal: list
    may_count = False

    @property
    def default_move(self):
        return self.legal[0]

    def request(self):
        return dict(vars(self))

    scene = request


def write(cards):
    return " ".join(map(str, cards))


def read(text):
    return [int(card) for card in text.split()]


class Deal:
    sealed = False

    def __init__(self, rules, deck, first):
        self.rules, self.seats, self.deck, self.first = rules, rules.players, deck, first
        self.hands = [deck[3 * seat : 3 * seat + 3] for seat in range(self.seats)]
        self.stock, self.face_up = deck[3 * self.seats :], []
        self.moves, self.transfers, self.happened, self.score = [], [], [], {}
        self.turns_ended, self.has_drawn, self.winner = 0, False, None

    @property
    def turn(self):
        return len(self.moves)

    @property
    def over(self):
        return self.turns_ended == 2 * self.seats

    @property
    def due(self):
        return () if self.over else ((self.first + self.turns_ended) % self.seats,)

    @property
    def next_opener(self):
        return self.first if self.winner is None else self.winner

    def outcome(self, seat):
        return SeatOutcome(None if self.winner is None else int(seat == self.winner), cards=3, prizes=0)

    def moves_by(self, seat):
        return sum(mover == seat for mover, _ in self.moves)

    def in_play(self, seat):
        return not self.over

    def legal(self, seat):
        if seat not in self.due:
            return []
        if not self.has_drawn:
            return ["draw"]
        hand = sorted(self.hands[seat], reverse=True)
        lays = [f"lay {card}" for card in hand if card % 2 == 0 and len(hand) > 1]
        return lays + [f"throw {card}" for card in hand]

    def apply(self, seat, move, pause=False):
        if move not in self.legal(seat):
            raise Illegal(InputErrorCode.NOT_HELD, f"seat {seat} may not {move}")
        self.moves.append((seat, move))
        self.happened.append(Moved(seat, move))
        verb, _, card = move.partition(" ")
        if verb == "draw":
            self.hands[seat].append(self.stock.pop(0))
        else:
            self.hands[seat].remove(int(card))
            self.face_up.append(int(card))
        self.has_drawn = verb != "throw"
        self.turns_ended += verb == "throw"
        points = list(map(sum, self.hands))
        if self.over and points.count(min(points)) == 1:
            self.winner = points.index(min(points))
            self.transfers = [Transfer(other, self.winner, 1, "low") for other in range(self.seats)]
            del self.transfers[self.winner]
            self.happened += self.transfers

    def view(self, seat):
        return View(self.rules.text, seat, "" if seat == SPECTATOR else write(self.hands[seat]), self.legal(seat))

    def events(self, seat):
        return self.happened

    def record(self):
        tags = {"Game": "drawthrow", "Rules": self.rules.text, "Deck": write(self.deck), "First": str(self.first)}
        return Record(tags, self.moves[:])


def shuffle(rules, first, chance):
    return Deal(RULEBOOK.read(rules), chance.sample(DECK, len(DECK)), first or 0)


def set_up(record):
    return Deal(record.read_rules(RULEBOOK.read), record.read_tag("Deck", read), record.read_tag("First", int))


GAME = Game(
    "drawthrow",
    "Draw and Throw",
    RULEBOOK,
    shuffle,
    set_up,
    lambda request: View(**request),
    str.strip,
    repr,
    mid_turn=lambda deal: deal.has_drawn,
)
PLUGIN = GamePlugin(GAME, __package__, easy=play_at_random, ranked=lambda view: view.legal)


# What the conformance suite needs to know.

MOST_MOVES = 3 * 2 * 5


def cards(deal):
    return sorted([*(card for hand in deal.hands for card in hand), *deal.stock, *deal.face_up])


def check_payments(deal):
    lowest = [seat for seat, hand in enumerate(deal.hands) if sum(hand) == min(map(sum, deal.hands))]
    owed = [deal.seats * (seat in lowest) - 1 if len(lowest) == 1 else 0 for seat in range(deal.seats)]
    assert net_coins(deal.transfers, deal.seats) == owed


def tempting_moves(deal, seat, chance):
    return ["draw", "pass", *(f"{verb} {card}" for verb in ("lay", "throw") for card in DECK)]


def twin(deal, seat, chance):
    seen = deal.face_up + ([] if seat == SPECTATOR else deal.hands[seat])
    hidden = [card for card in deal.deck if card not in seen]
    chance.shuffle(hidden)
    other = Deal(deal.rules, [card if card in seen else hidden.pop() for card in deal.deck], deal.first)
    for move in deal.moves:
        other.apply(*move)
    return other
