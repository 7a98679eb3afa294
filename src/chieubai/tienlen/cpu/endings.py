"""Sure wins: moves after which a seat goes out before its rivals, whatever they hold and however they play.

A pass proves nothing, so any rival may turn out to hold any of the unseen cards. The search therefore lets each of
them play from one shared pool, up to the number of cards that they have.
"""

from typing import NamedTuple

from chieubai.game.caches import bounded_cache
from chieubai.tienlen.cards import TWO, Cards, each, gather, of_rank
from chieubai.tienlen.reading import PASS
from chieubai.tienlen.rules import Rules
from chieubai.tienlen.sets import CardSet, beats, cuts_late, open_to_late_cut, require_set, runs, sets_in
from chieubai.tienlen.view import View

_MOST_RIVAL_CARDS = 12
_MOST_POOL = 24
_MOST_POSITIONS = 3000


class _TooDeep(Exception):
    pass


@bounded_cache(16)
def sure_wins(view: View) -> list[str]:
    """Small endings are solved exactly; in the rest, only runs of unbeatable sets are found."""
    rules, pool = view.rules, view.unseen
    most = max(view.counts[seat] for seat in view.rivals)
    answering = [view.counts[seat] for seat in view.rivals if seat not in view.passed or rules.late_cut != "off"]
    wins = [
        held.text for held in view.playable if _runs_out(view.hand, held, pool, max(answering, default=0), most, rules)
    ]
    if wins or sum(view.counts[seat] for seat in view.rivals) > _MOST_RIVAL_CARDS or pool.bit_count() > _MOST_POOL:
        return wins
    ending = _Ending(rules, view.seat)
    now = _Moment(view.hand, pool, view.counts, view.seat, view.table, view.owner, gather(set(view.passed)))
    try:
        for move in [*view.playable, *([None] if PASS in view.legal else [])]:
            if ending.wins_after(now, move):
                wins.append(move.text if move else PASS)
    except _TooDeep:
        pass
    return wins


def can_be_beaten(held: CardSet, pool: Cards, most: int, rules: Rules) -> bool:
    """By any set in the pool with so many cards at most."""
    return any(best.size <= most and beats(best, held, rules) for best in _strongest(pool, rules.northern))


def _goes_out(last: CardSet, rules: Rules) -> bool:
    return not (last.twos and rules.last_two == "loses")


def _runs_out(hand: Cards, held: CardSet, pool: Cards, answering: int, most: int, rules: Rules) -> bool:
    """Whether this set and all after it but the last can't be beaten, by rivals with so many cards at most."""
    if held.cards == hand:
        return _goes_out(held, rules)
    return not can_be_beaten(held, pool, answering, rules) and _leads_out(hand ^ held.cards, pool, most, rules)


@bounded_cache(4096)
def _leads_out(hand: Cards, pool: Cards, most: int, rules: Rules) -> bool:
    return any(_runs_out(hand, held, pool, most, most, rules) for held in reversed(sets_in(hand, rules.northern)))


@bounded_cache(64)
def _strongest(pool: Cards, northern: bool) -> list[CardSet]:
    """The pool's highest set of each kind and size. With every choice of suits there could be millions."""
    held = [each(of_rank(pool, rank))[::-1] for rank in range(TWO + 1)]
    found = [gather(cards[: size + 1]) for cards in held for size in range(len(cards))]
    for width in (1, 2):
        found += runs([[gather(cards[:width])] if len(cards) >= width else [] for cards in held[:TWO]])
    sets = sorted(sets_in(pool, True) if northern else map(require_set, found), key=lambda best: best.top)
    return list({(best.kind, best.size, northern and best.follows): best for best in sets}.values())


class _Moment(NamedTuple):
    hand: Cards
    pool: Cards
    counts: tuple[int, ...]
    turn: int
    table: CardSet | None
    owner: int
    passed: int
    """A bit for each seat."""


class _Ending:
    def __init__(self, rules: Rules, seat: int) -> None:
        self._rules = rules
        self._seat = seat
        self._known: dict[_Moment, bool] = {}

    def wins_after(self, now: _Moment, move: CardSet | None) -> bool:
        hand, pool, counts, turn, table, owner, passed = now
        if move is None:
            passed |= 1 << turn
        elif move.size == counts[turn]:  # a rival's ending on 2s is counted against us too, which errs on the safe side
            return turn == self._seat and _goes_out(move, self._rules)
        else:
            counts = (*counts[:turn], counts[turn] - move.size, *counts[turn + 1 :])
            hand, pool, table, owner, passed = hand & ~move.cards, pool & ~move.cards, move, turn, passed & ~(1 << turn)
        assert table
        second_chance, seats = open_to_late_cut(table, self._rules), len(counts)
        while (turn := (turn + 1) % seats) != owner:
            if counts[turn] and (second_chance or not passed >> turn & 1):
                return self._wins(_Moment(hand, pool, counts, turn, table, owner, passed))
        while not counts[turn]:
            turn = (turn + 1) % seats
        return self._wins(_Moment(hand, pool, counts, turn, None, 0, 0))

    def _wins(self, now: _Moment) -> bool:
        if now not in self._known:
            if len(self._known) > _MOST_POSITIONS:
                raise _TooDeep
            rules, table, mine, late = self._rules, now.table, now.turn == self._seat, now.passed >> now.turn & 1
            sets = [
                held
                for held in sets_in(now.hand if mine else now.pool, rules.northern)
                if held.size <= now.counts[now.turn]
                and (not table or beats(held, table, rules))
                and (not late or cuts_late(held, rules))
            ]
            sets.sort(key=lambda held: (-held.size, -held.top))  # going out settles it soonest
            results = (self.wins_after(now, move) for move in [*sets, *([None] if table else [])])
            self._known[now] = any(results) if mine else all(results)
        return self._known[now]
