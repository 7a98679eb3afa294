"""A second referee for Phỏm, written from the rules as plainly as possible. It shares no code with the real one.

Cards are their names. It tries every subset and every move, and keeps the piles as players do: it knows a laying turn
and a chốt by the cards in the piles, where the real one counts the stock.
"""

from itertools import combinations

RANKS, SUITS = "A23456789TJQK", "SCDH"
DEFAULTS = {"takes": "rising", "chot": "last_turn", "den": "latest", "khan": "on", "tron": "double", "send": "on"}


def value(card):
    return RANKS.index(card[0]) + 1


def in_order(cards):
    return sorted(cards, key=lambda card: (value(card), SUITS.index(card[1])))


def is_meld(cards):
    values = sorted(map(value, cards))
    in_a_row = values == list(range(values[0], values[0] + len(values))) and len({card[1] for card in cards}) == 1
    return len(cards) >= 3 and (in_a_row or len(set(values)) == 1)


def is_ca(one, other):
    return value(one) == value(other) or (one[1] == other[1] and abs(value(one) - value(other)) <= 2)


def melds_in(cards):
    groups = [[card for card in cards if mark in card] for mark in RANKS + SUITS]
    subsets = (some for group in groups for size in range(3, len(group) + 1) for some in combinations(group, size))
    return [set(some) for some in subsets if is_meld(some)]


def leftovers(hand, taken):
    """Yield what is left of the hand by each way of melding it in which every taken card has a meld of its own."""
    if not hand & taken:
        yield hand
    for meld in melds_in(hand):
        if len(meld & taken) <= 1:
            yield from leftovers(hand - meld, taken)


def is_sound(hand, taken):
    return any(True for _ in leftovers(hand, taken))


class NaiveDeal:
    def __init__(self, tags):
        self.options = DEFAULTS | dict(word.split("=") for word in tags["Rules"].split()[1:])
        self.seats = int(self.options.get("players", 4))
        self.hands = [set(tags[f"Hand{seat}"].split()) for seat in range(self.seats)]
        self.stock = tags["Stock"].split()
        self.turn = self.starter = int(tags["Leader"])
        self.piles, self.taken = [[] for _ in self.hands], [set() for _ in self.hands]
        self.melds, self.chot_takers, self.laid_down, self.senders = [], [], [], set()
        self.coins, self.winner, self.has_card = [0] * self.seats, None, True
        for seat in [(self.turn + step) % self.seats for step in range(self.seats)]:
            no_ca = not any(is_ca(*pair) for pair in combinations(self.hands[seat], 2))
            if no_ca and self.options["khan"] == "on" and self.winner is None:
                self.go_out(seat, 5)

    @property
    def is_laying(self):
        return len(self.piles[self.turn]) == 3

    def legal(self):
        if self.winner is not None:
            return []
        hand, taken = self.hands[self.turn], self.taken[self.turn]
        if not self.has_card:
            card = self.piles[self.turn - 1][-1]
            return ["draw", *["take"] * is_sound(hand | {card}, taken | {card})]
        moves = ["out"] * any(len(left) <= 1 for left in leftovers(hand, taken))
        for card in hand - taken if len(hand) > 1 and len(taken) < 3 else ():
            rest = hand - {card}
            if (not rest & taken and not melds_in(rest)) if self.is_laying else is_sound(rest, taken):
                moves.append(f"discard {card}")
        for meld in melds_in(hand) if self.is_laying else ():
            if len(meld & taken) <= 1 and is_sound(hand - meld, taken):
                moves.append(f"lay {' '.join(in_order(meld))}")
        has_meld = any(owner == self.turn for owner, _ in self.melds)
        if self.is_laying and has_meld and not hand & taken and self.options["send"] == "on":
            fits = [(card, meld) for card in hand for _, meld in self.melds if is_meld(meld | {card})]
            moves += [f"send {card} to {in_order(meld)[0]}" for card, meld in fits]
        return sorted(moves)

    def apply(self, move):
        seat, (verb, *cards) = self.turn, move.split()
        hand = self.hands[seat]
        if verb in ("draw", "take"):
            hand.add(self.stock.pop(0) if verb == "draw" else self.take())
            self.has_card = True
            if self.is_laying and seat not in self.laid_down:
                self.laid_down.append(seat)
        elif verb == "lay":
            hand -= set(cards)
            self.melds.append((seat, set(cards)))
        elif verb == "send":
            owner, meld = next((owner, meld) for owner, meld in self.melds if cards[2] in meld)
            hand.remove(cards[0])
            meld.add(cards[0])
            self.senders |= {seat} - {owner}
        elif verb == "discard":
            hand.remove(cards[0])
            self.piles[seat].append(cards[0])
            self.turn, self.has_card = (seat + 1) % self.seats, False
            if all(len(pile) == 4 for pile in self.piles):
                self.count_hands()
        else:
            is_tron = set() in leftovers(hand, self.taken[seat]) and seat not in self.senders
            self.go_out(seat, 10 if is_tron and self.options["tron"] == "double" else 5)

    def take(self):
        seat, robbed = self.turn, (self.turn - 1) % self.seats
        is_fourth = len(self.piles[robbed]) == 4
        is_chot = is_fourth or (self.options["chot"] == "last_turn" and len(self.piles[seat]) == 3)
        prices = {"rising": [1, 2, 0], "flat": [1, 1, 1], "free": [0, 0, 0]}[self.options["takes"]]
        self.pay(robbed, seat, 4 if is_chot else prices[len(self.taken[seat])])
        self.chot_takers += [seat] * is_chot
        card = self.piles[robbed].pop()
        self.taken[seat].add(card)
        if self.starter != robbed:
            self.piles[robbed].append(self.piles[self.starter].pop())
        self.starter = (self.starter + 1) % self.seats
        return card

    def pay(self, payer, payee, stakes):
        self.coins[payer] -= 5 * stakes
        self.coins[payee] += 5 * stakes

    def go_out(self, seat, stakes):
        self.winner, payer = seat, seat
        if len(self.taken[seat]) == 3:
            payer = (seat - 1) % self.seats
        elif self.chot_takers and self.options["den"] != "off":
            payer = self.chot_takers[0 if self.options["den"] == "first" else -1]
        for other in set(range(self.seats)) - {seat}:
            self.pay(other if payer == seat else payer, seat, stakes)

    def count_hands(self):
        with_meld = [seat for seat in self.laid_down if any(owner == seat for owner, _ in self.melds)]
        with_meld.sort(key=lambda seat: sum(map(value, self.hands[seat])))
        self.winner, *losers = with_meld + [seat for seat in self.laid_down if seat not in with_meld]
        for place, seat in enumerate(losers, 1):
            self.pay(seat, self.winner, place if seat in with_meld else 4)
