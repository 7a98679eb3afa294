"""Line Up is a game that all seats play at once, in secret, with too many moves to list, as in Mậu binh.

Each seat has six of the cards 0 to 17, and a card's rank is its number divided by 6. A move is the whole hand in any
order. Every two seats then compare ranks, place by place, and each lower card pays the higher a coin. Whoever holds the
0 may `fold` instead, and neither pays nor is paid. Whoever gains most wins, unless two tie for that.
"""

from itertools import permutations

from chieubai.core.deal import SPECTATOR, Game, SeatOutcome, UnlistedMoves
from chieubai.core.events import DealEnded, Transfer, net_coins
from chieubai.core.record import Record
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.plugin import GamePlugin
from tests.table.games import drawthrow
from tests.table.games.drawthrow import RULEBOOK, read, write

DECK = list(range(18))
ANSWER_S = 90


class View(drawthrow.View):
    @property
    def default_move(self):
        return self.hand


class Deal:
    next_opener = None

    def __init__(self, rules, deck):
        self.rules, self.seats, self.deck = rules, rules.players, deck
        self.hands = [sorted(deck[6 * seat : 6 * seat + 6]) for seat in range(self.seats)]
        self.lines, self.transfers, self.happened, self.score = {}, [], [], {}
        self.over, self.winner = False, None

    @property
    def turn(self):
        return int(self.over)

    @property
    def sealed(self):
        return not self.over

    @property
    def due(self):
        return tuple(seat for seat in range(self.seats) if seat not in self.lines)

    def outcome(self, seat):
        coins = net_coins(self.transfers, self.seats)
        return SeatOutcome(1 + sum(other > coins[seat] for other in coins) if self.over else None, cards=6, prizes=0)

    def moves_by(self, seat):
        return int(seat in self.lines)

    def in_play(self, seat):
        return seat in self.due

    def apply(self, seat, move, pause=False):
        if seat not in self.due:
            raise Illegal(InputErrorCode.NOT_YOUR_TURN, f"seat {seat} has no line to hand in")
        if move not in self.view(seat).legal and sorted(move.split()) != sorted(map(str, self.hands[seat])):
            raise Illegal(InputErrorCode.NOT_HELD, f"that is not seat {seat}'s hand")
        self.lines[seat] = move
        if not (self.due or pause):
            self.advance()

    def advance(self):
        ranks = {seat: [card // 6 for card in read(line)] for seat, line in self.lines.items() if line != "fold"}
        for payer, payee in permutations(sorted(ranks), 2):
            if lost := sum(low < high for low, high in zip(ranks[payer], ranks[payee], strict=True)):
                self.transfers.append(Transfer(payer, payee, lost, "places"))
        coins = net_coins(self.transfers, self.seats)
        self.over, self.winner = True, coins.index(max(coins)) if coins.count(max(coins)) == 1 else None
        self.happened += [DealEnded(tuple(self.lines[seat] for seat in range(self.seats))), *self.transfers]

    def view(self, seat):
        hand = [] if seat == SPECTATOR else self.hands[seat]
        return View(self.rules.text, seat, write(hand), ["fold"] if seat in self.due and 0 in hand else [])

    def events(self, seat):
        return self.happened

    def record(self):
        return Record({"Game": "lineup", "Rules": self.rules.text, "Deck": write(self.deck)}, list(self.lines.items()))


def shuffle(rules, first, chance):
    return Deal(RULEBOOK.read(rules), chance.sample(DECK, len(DECK)))


def set_up(record):
    return Deal(record.read_rules(RULEBOOK.read), record.read_tag("Deck", read))


def allows(view, move):
    return move in view.legal or sorted(move.split()) == sorted(view.hand.split())


def any_order(view, chance, effort):
    return " ".join(chance.sample(view.hand.split(), 6))


def highest_first(view):
    return [write(read(view.hand)[::-1])]


GAME = Game(
    "lineup",
    "Line Up",
    RULEBOOK,
    shuffle,
    set_up,
    lambda request: View(**request),
    str.strip,
    repr,
    sealed=True,
    answer_seconds=ANSWER_S,
    shows_ready=True,
    unlisted=UnlistedMoves(allows, lambda hand, chance: " ".join(chance.sample(hand.split(), 6))),
)
PLUGIN = GamePlugin(GAME, __package__, easy=any_order, ranked=highest_first)


# What the conformance suite needs to know.

MOST_MOVES = 3


def cards(deal):
    return sorted([*(card for hand in deal.hands for card in hand), *deal.deck[6 * deal.seats :]])


def check_payments(deal):
    lines = {seat: read(line) for seat, line in deal.lines.items() if line != "fold"}
    owed = [0] * deal.seats
    for seat, line in lines.items():
        pairs = [(card // 6, other[place] // 6) for other in lines.values() for place, card in enumerate(line)]
        owed[seat] = sum((own > theirs) - (own < theirs) for own, theirs in pairs)
    assert net_coins(deal.transfers, deal.seats) == owed


def tempting_moves(deal, seat, chance):
    hand = chance.sample(deal.hands[seat], 6)
    return ["fold", "pass", *map(write, (hand, hand[1:], hand[:1] * 6, chance.sample(DECK, 6)))]


def is_allowed(deal, seat, move):
    hand = deal.hands[seat]
    return seat in deal.due and (move in map(write, permutations(hand)) or (move == "fold" and 0 in hand))


def twin(deal, seat, chance):
    """The same seats are ready, but the others have other cards and have handed in other lines."""
    own = [] if seat == SPECTATOR else deal.hands[seat]
    hidden = chance.sample([card for card in DECK if card not in own], len(DECK) - len(own))
    other = Deal(deal.rules, [card if card in own else hidden.pop() for card in deal.deck])
    for mover, line in deal.lines.items():
        other.apply(mover, line if mover == seat else any_order(other.view(mover), chance, 0))
    return other
