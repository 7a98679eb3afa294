"""This module gives a climbing game's view as a flat observation, for PettingZoo."""

from typing import Any

from chieubai.climbing.cards import Cards
from chieubai.climbing.seat_knowledge import SeatKnowledge


def observe(view: SeatKnowledge[Any]) -> list[int]:
    """Returns the hand, the table, and each seat's played cards and standing, starting from the viewer's."""

    def bits(cards: Cards) -> list[int]:
        return [cards >> card & 1 for card in range(52)]

    seats = len(view.counts)
    numbers = bits(view.hand) + bits(view.table.cards if view.table else 0)
    for step in range(4):
        seat = (view.seat + step) % seats
        played = bits(sum(held.cards for player, held in view.plays if player == seat))
        facts = [view.counts[seat], int(seat in view.passed), int(bool(view.table) and seat == view.owner)]
        numbers += played + facts if step < seats else [0] * 55
    return numbers
