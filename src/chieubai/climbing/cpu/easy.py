"""Easy plays like a beginner: it sheds low cards, keeps no plan and counts nothing."""

from random import Random
from typing import Any

from chieubai.climbing.cards import lowest
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet, SetKind

_OVERLOOKS = 0.2
"""How often it lets a turn go by, or leads less than it could."""


def choose(view: SeatKnowledge[Any], chance: Random, effort: float) -> str:
    """Returns Easy's move."""
    costly = blunders(view)
    sets = [held for held in view.playable if held.text not in costly]
    if not sets and not view.table:
        sets = view.playable
    if not sets:
        return PASS
    if last := [held for held in sets if held.cards == view.hand]:
        return last[0].text
    careless = chance.random() < _OVERLOOKS
    choice = _answer(view, sets, careless) if view.table else _lead(sets, careless)
    if choice and choice.kind is SetKind.SINGLE and view.counts[view.rivals[0]] == 1:
        choice = max(sets, key=lambda held: (held.kind is SetKind.SINGLE, held.top))
    return choice.text if choice else PASS


def blunders(view: SeatKnowledge[Any]) -> list[str]:
    """Returns the moves that the rules punish, which even a beginner avoids."""
    return [s.text for s in view.playable if view.ends_on_twos(s) or view.leaves_only_twos(s) or view.risks_blame(s)]


def _lead(sets: list[CardSet], careless: bool) -> CardSet:
    return min(sets, key=lambda held: (lowest(held.cards), careless and held.size > 3, -held.size, held.cards))


def _answer(view: SeatKnowledge[Any], sets: list[CardSet], careless: bool) -> CardSet | None:
    cheapest = min(sets, key=lambda held: (held.bomb, held.cards))
    pressed = min(view.counts[seat] for seat in view.rivals) <= 3
    return None if careless and not pressed and not cheapest.bomb and PASS in view.legal else cheapest
