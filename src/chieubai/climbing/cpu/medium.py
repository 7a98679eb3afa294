"""Medium plays low cards first, keeps long sets whole, saves 2s for the lead, and stops a rival near the end."""

from collections.abc import Callable, Sequence
from typing import Any

from chieubai.climbing.arrange import set_cost
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet


def ranked(view: SeatKnowledge[Any], house_rules: Callable[[Any, CardSet], float]) -> list[str]:
    """Returns the moves that differ in more than their lower suits, best first.

    `house_rules` gives what a play gains or loses under the game's own payments and penalties, in leads.
    """
    scores = {held: _score(view, held, house_rules) for held in view.playable}
    distinct: dict[object, CardSet] = {}
    for held in sorted(scores, key=lambda held: (-scores[held], held.cards)):
        distinct.setdefault((held.kind, held.size, held.top), held)
    moves = [held.text for held in distinct.values()]
    if PASS in view.legal:
        moves.insert(sum(scores[held] > 0 for held in distinct.values()), PASS)
    return moves


def _score(view: SeatKnowledge[Any], held: CardSet, house_rules: Callable[[Any, CardSet], float]) -> float:
    """Returns the leads that a play gains over passing. The weights were fitted in play, and then rounded."""
    rest, sets = view.hand ^ held.cards, view.sets
    if not rest:
        return -100 if view.ends_on_twos(held) else 100
    score = sets.hand_cost(view.hand) - sets.hand_cost(rest)
    score += 0.35 * (len(sets.arrange(view.hand)) - len(sets.arrange(rest)))
    score += _run_out_bonus(held, sets.arrange(rest)) + _blocking(view, held) - 0.2 * _strength(held)
    score += house_rules(view, held)
    if view.table:
        return score + _urgency(view, held) + 3 * sets.cuts(held, view.table) - 0.25 * _height(held)
    return score + 0.22 * held.size - 0.5 * _height(held)


def _height(held: CardSet) -> float:
    return held.top / 51


def _strength(held: CardSet) -> float:
    """Returns roughly the chance that nobody beats the set."""
    return min(1, max(0, 0.3 - 0.7 * set_cost(held)))


def _run_out_bonus(held: CardSet, plan: Sequence[CardSet]) -> float:
    """Returns the bonus for winning the lead when one weak set at most is left, since the lead then wins the deal."""
    if sum(_strength(other) < 0.5 for other in plan) > 1:
        return 0
    return (1.7 if len(plan) == 1 else 1.1) * _strength(held)


def _blocking(view: SeatKnowledge[Any], held: CardSet) -> float:
    """Returns the bonus for not giving a rival with one or two cards a set of that size that they can beat."""
    threats = [seat for seat in view.rivals if view.counts[seat] == held.size <= 2 and seat not in view.passed]
    if not threats:
        return 0
    weight = 0.5 if held.size == 2 else 3.5 if threats[0] == view.rivals[0] else 2.5
    return weight * (_height(held) if view.table else _height(held) - 1)


def _urgency(view: SeatKnowledge[Any], held: CardSet) -> float:
    """Returns what it is worth just to answer now."""
    late = 1 - min(view.counts[seat] for seat in view.rivals) / view.sets.hand_size
    urgency = 0.3 + 0.2 * late
    if 0 < view.counts[view.owner] <= 3:
        urgency += 0.7  # the lead would take them out
    if all(seat in view.passed or seat == view.owner for seat in view.rivals):
        urgency += 0.75  # only one player stands between this seat and the lead
    if held.twos:
        urgency += 0.4 * late - 0.15
    if view.counts[view.seat] == view.sets.hand_size:
        urgency += 1.1 * late  # or be frozen
    return urgency
