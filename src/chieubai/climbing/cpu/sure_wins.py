"""This module finds the plainest sure wins: a hand of which every set but the last can't be beaten."""

from typing import Any

from chieubai.climbing.cards import Cards
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet, SetRules
from chieubai.core.caches import bounded_cache


@bounded_cache(64)
def unbeatable_ways_out(view: SeatKnowledge[Any], passers_may_answer: bool = False) -> list[str]:
    """Returns the moves that begin a series of unbeatable sets which empties the hand."""
    most = max(view.counts[seat] for seat in view.rivals)
    answering = [view.counts[seat] for seat in view.rivals if seat not in view.passed or passers_may_answer]
    return [
        held.text
        for held in view.playable
        if plays_out(view.sets, view.hand, held, view.unseen, max(answering, default=0), most)
    ]


def plays_out(sets: SetRules, hand: Cards, held: CardSet, pool: Cards, answering: int, most: int) -> bool:
    """Returns whether this set, and all after it but the last, can't be beaten from the pool.

    Rivals who may answer this set have `answering` cards at most, and any rival has `most`.
    """
    if held.cards == hand:
        return sets.may_end_on_twos or not held.twos
    return not sets.can_be_beaten(held, pool, answering) and leads_out(sets, hand ^ held.cards, pool, most)


@bounded_cache(4096)
def leads_out(sets: SetRules, hand: Cards, pool: Cards, most: int) -> bool:
    """Returns whether a hand that has the lead can be played out with no set beaten."""
    return any(plays_out(sets, hand, held, pool, most, most) for held in reversed(sets.sets_in(hand)))
