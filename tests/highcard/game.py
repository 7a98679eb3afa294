"""Each seat has three of the cards 1 to 12. In turn each shows one, and the highest is paid a coin by the others."""

from dataclasses import dataclass

from msgspec import Struct

from chieubai.core.deal import SPECTATOR, Game, SeatOutcome
from chieubai.core.events import DealEnded, Event, Transfer
from chieubai.core.record import Record, read_seat
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.core.rulebook import BilingualText, Rulebook, RuleOption, RuleSet

DECK = [str(number) for number in range(1, 13)]


class Rules(Struct, frozen=True):
    rule_set: str
    text: str
    players: int


RULEBOOK = Rulebook(
    Rules,
    [
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText("The highest wins.", "Lá lớn nhất ăn."),
        )
    ],
    [
        RuleOption(
            "players",
            BilingualText("Players", "Số người chơi"),
            {"3": BilingualText("Three", "Ba"), "2": BilingualText("Two", "Hai")},
        )
    ],
)


class Showed(Event, tag="showed"):
    seat: int
    cards: str


@dataclass
class View:
    rules: str
    seat: int
    hand: str
    shown: list
    legal: list
    may_count = False

    @property
    def default_move(self):
        return self.legal[0]

    def request(self):
        return {"game": "highcard", **vars(self)}

    def scene(self):
        return dict(vars(self))


class Deal:
    sealed = False

    def __init__(self, rules, hands, first):
        self.rules, self.seats, self.dealt, self.first = rules, rules.players, hands, first
        self.moves, self.transfers, self.happened, self.score = [], [], [], {}

    @property
    def turn(self):
        return len(self.moves)

    @property
    def over(self):
        return self.turn == 3 * self.seats

    @property
    def due(self):
        return () if self.over else ((self.first + self.turn) % self.seats,)

    @property
    def winner(self):
        """Of the last trick."""
        return self.transfers[-1].payee if self.over else None

    @property
    def next_opener(self):
        return self.first if self.winner is None else self.winner

    def hand(self, seat):
        return [] if seat == SPECTATOR else [card for card in self.dealt[seat] if (seat, card) not in self.moves]

    def outcome(self, seat):
        return SeatOutcome(int(seat == self.winner) if self.over else None, cards=3, prizes=0)

    def moves_by(self, seat):
        return sum(mover == seat for mover, _ in self.moves)

    def in_play(self, seat):
        return bool(self.hand(seat))

    def apply(self, seat, move, pause=False):
        if seat not in self.due:
            raise Illegal(InputErrorCode.NOT_YOUR_TURN, f"it is not seat {seat}'s turn")
        if move not in self.hand(seat):
            raise Illegal(InputErrorCode.NOT_HELD, f"seat {seat} does not hold {move}")
        self.moves.append((seat, move))
        self.happened.append(Showed(seat, move))
        if self.turn % self.seats == 0:
            best, _ = max(self.moves[-self.seats :], key=lambda shown: int(shown[1]))
            paid = [Transfer(other, best, 1, "trick") for other in range(self.seats) if other != best]
            self.transfers += paid
            self.happened += [*paid, *[DealEnded(("",) * self.seats)] * self.over]

    def view(self, seat):
        hand, shown = self.hand(seat), [list(move) for move in self.moves]
        return View(self.rules.text, seat, " ".join(hand), shown, hand if seat in self.due else [])

    def events(self, seat):
        return self.happened

    def record(self):
        hands = {f"Hand{seat}": " ".join(hand) for seat, hand in enumerate(self.dealt)}
        return Record({"Game": "highcard", "Rules": self.rules.text, "First": str(self.first)} | hands, self.moves[:])


def shuffle(text, first, chance):
    rules, deck = RULEBOOK.read(text), chance.sample(DECK, len(DECK))
    return Deal(rules, [sorted(deck[seat::4], key=int) for seat in range(rules.players)], first or 0)


def set_up(record):
    record.declare_tags({"First": []})
    rules = record.read_rules(RULEBOOK.read)
    hands = [record.read_tag(tag, str.split) for tag in record.hand_tags(rules.players)]
    return Deal(rules, hands, record.read_tag("First", lambda text: read_seat(text, rules.players)))


def read_request(request):
    return View(**{name: value for name, value in request.items() if name != "game"})


def describe(event):
    return f"seat {event.seat} shows {event.cards}"


HIGHCARD = Game("highcard", "High Card", RULEBOOK, shuffle, set_up, read_request, str.strip, describe)
