"""This solver finds sure wins: moves after which a seat goes out first, whatever its rivals hold and play.

A pass proves nothing, so any rival may turn out to hold any of the unseen cards. The search therefore lets each of them
play from one shared pool, up to the number of cards that they have.
"""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

from chieubai.climbing.cards import TWO, Cards, each, gather, highest, of_rank, rank
from chieubai.climbing.cpu.sure_wins import leads_out, plays_out, unbeatable_ways_out
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.sets import CardSet, runs, strongest_first
from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.set_rules import set_rules, strongest
from chieubai.games.tienlen.sets import beats, cuts_late, open_to_late_cut, require_set, sets_in
from chieubai.games.tienlen.view import View

_MOST_RIVAL_CARDS, _MOST_OWN_CARDS = 12, 6
"""An ending is small if either side has this few."""
_MOST_POOL = 24
_MOST_POSITIONS = 3000
_ALLOWANCES = (100, 500, _MOST_POSITIONS)
"""The new positions that each move may use in each round, so that a hard move can't starve the easy ones."""


class _TooDeep(Exception):
    """The search has used up its allowance of positions."""


def sure_wins(view: View) -> list[str]:
    """Returns enough sure wins to play by: runs of unbeatable sets, or else those solved in a small ending."""
    return _unbeatable_ways_out(view) or [move for move, sure in proofs(view).items() if sure]


@bounded_cache(64)
def proofs(view: View) -> dict[str, bool]:
    """Returns whether each move is a sure win. A move that couldn't be proved either way is left out."""
    found = dict.fromkeys(_unbeatable_ways_out(view), True)
    pool, rival_cards = view.unseen, sum(view.counts[seat] for seat in view.rivals)
    # A small ending stays small, so whoever starts on a proved line can prove the rest of it.
    small = rival_cards <= _MOST_RIVAL_CARDS or view.hand.bit_count() <= _MOST_OWN_CARDS
    every_reply = small and pool.bit_count() <= _MOST_POOL
    if not found and not every_reply:
        return {}
    solver = _Solver(view.rules, view.seat, every_reply)
    now = _Position(view.hand, pool, view.counts, view.seat, view.table, view.owner, gather(set(view.passed)))
    for allowance, move in product(_ALLOWANCES, [*view.playable, *([None] if PASS in view.legal else [])]):
        if (text := move.text if move else PASS) not in found:
            solver.allow(allowance)
            with suppress(_TooDeep):
                if not (wins := solver.wins_after(now, move)) or every_reply:
                    found[text] = wins
    return found


def _unbeatable_ways_out(view: View) -> list[str]:
    return unbeatable_ways_out(view, view.rules.late_cut != "off")


def _goes_out(last: CardSet, rules: Rules) -> bool:
    return not (last.twos and rules.last_two == "loses")


def runs_out_against(hand: Cards, table: CardSet | None, other_hand: Cards, rules: Rules) -> bool:
    """Returns whether a hand that is to move can go out with none of its sets beaten by the other hand."""
    most = other_hand.bit_count()
    sets = (held for held in sets_in(hand, rules.northern) if not table or beats(held, table, rules))
    return any(plays_out(set_rules(rules), hand, held, other_hand, most, most) for held in sets)


@bounded_cache(4096)
def _sets_to_try(cards: Cards, northern: bool) -> list[CardSet]:
    """Returns the sets to search. In southern play the suits below a top card are the lowest, which is never worse."""
    if northern:
        return sorted(sets_in(cards, True), key=strongest_first)
    by_rank = [each(of_rank(cards, number)) for number in range(TWO + 1)]
    found = [gather(same[:size]) | 1 << top for same in by_rank for size in range(len(same)) for top in same[size:]]
    for width in (1, 2):
        for run in runs([[gather(same[:width])] if len(same) >= width else [] for same in by_rank[:TWO]]):
            top = highest(run)
            found += [run ^ 1 << top | 1 << other for other in by_rank[rank(top)] if other >= top]
    return sorted(map(require_set, found), key=strongest_first)


class _Position(NamedTuple):
    """A position in the search, with the rivals' cards in one pool."""

    hand: Cards
    pool: Cards
    counts: tuple[int, ...]
    turn: int
    table: CardSet | None
    owner: int
    passed: int
    """A bit for each seat."""


class _Solver:
    """Searches one ending for one seat, and remembers the positions that it has solved."""

    def __init__(self, rules: Rules, seat: int, every_reply: bool) -> None:
        """Without `every_reply`, rivals try only their strongest sets. That can refute a move, but not prove one."""
        self._every_reply = every_reply
        self._rules = rules
        self._seat = seat
        self._known: dict[_Position, bool] = {}
        self._most_known = 0

    def allow(self, positions: int) -> None:
        """Lets the search solve so many more, within the limit for the whole ending."""
        self._most_known = min(len(self._known) + positions, _MOST_POSITIONS)

    def wins_after(self, now: _Position, move: CardSet | None) -> bool:
        """Returns whether the seat is sure to go out first after the mover makes this move. None is a pass."""
        hand, pool, counts, turn, table, owner, passed = now
        if move is None:
            passed |= 1 << turn
        elif move.size == counts[turn] and (turn == self._seat or _goes_out(move, self._rules)):
            return turn == self._seat and _goes_out(move, self._rules)
        elif move.size == sum(counts) - counts[self._seat] and turn != self._seat:
            return True  # the last rival has ended on 2s
        else:
            counts = (*counts[:turn], counts[turn] - move.size, *counts[turn + 1 :])
            hand, pool, table, owner, passed = hand & ~move.cards, pool & ~move.cards, move, turn, passed & ~(1 << turn)
        assert table
        second_chance, seats = open_to_late_cut(table, self._rules), len(counts)
        while (turn := (turn + 1) % seats) != owner:
            if counts[turn] and (second_chance or not passed >> turn & 1):
                return self._wins(_Position(hand, pool, counts, turn, table, owner, passed))
        while not counts[turn]:
            turn = (turn + 1) % seats
        return self._wins(_Position(hand, pool, counts, turn, None, 0, 0))

    def _wins(self, now: _Position) -> bool:
        if now not in self._known:
            if len(self._known) > self._most_known:
                raise _TooDeep
            self._known[now] = self._solve(now)
        return self._known[now]

    def _solve(self, now: _Position) -> bool:
        rules, table, mine, late = self._rules, now.table, now.turn == self._seat, now.passed >> now.turn & 1
        own, opposing = (now.hand, now.pool) if mine else (now.pool, now.hand)
        if not table and (mine or now.counts[now.turn] == own.bit_count()):
            most = max(count for seat, count in enumerate(now.counts) if seat != now.turn)
            if leads_out(set_rules(rules), own, opposing, most):
                return mine
        sets = (_sets_to_try if mine or self._every_reply else strongest)(own, rules.northern)
        tried = set()
        for held in sets:
            if held.size > now.counts[now.turn] or (table and not beats(held, table, rules)):
                continue
            # Of two sets of a rank that the same opposing cards would beat, the higher gains nothing.
            alike = held if rules.northern else (held.kind, held.size, rank(held.top), opposing >> held.top << held.top)
            if alike not in tried and (not late or cuts_late(held, rules)):
                tried.add(alike)
                if self.wins_after(now, held) == mine:
                    return mine
        return self.wins_after(now, None) if table else not mine
