"""This plugin gives High Card Hard and the coach, from rollouts. `guess_deal` is all the code that they need.

The puzzles are from `python -m tests.highcard.coached puzzles highcard FILE --count 6 --seed 1`. The level losses
are only nominal, since this game's Medium is no better than its Easy.
"""

from dataclasses import replace
from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.engine.rollouts import RolloutEvaluator
from tests.highcard import plugin as bare
from tests.highcard.game import DECK, HIGHCARD, RULEBOOK, Deal


def guess_deal(view, chance):
    """Returns a deal in which the seat has this view, with the cards that it can't see dealt at random."""
    rules, own = RULEBOOK.read(view.rules), view.hand.split()
    hidden = [card for card in DECK if card not in own and all(card != shown for _, shown in view.shown)]
    chance.shuffle(hidden)
    hands = []
    for seat in range(rules.players):
        shown = [card for mover, card in view.shown if mover == seat]
        held = own if seat == view.seat else [hidden.pop() for _ in range(3 - len(shown))]
        hands.append(sorted(shown + held, key=int))
    deal = Deal(rules, hands, view.shown[0][0] if view.shown else view.seat)
    for seat, card in view.shown:
        deal.apply(seat, card)
    return deal


HARD = RolloutEvaluator(HIGHCARD, guess_deal, bare.ranked)
COACH = Coach(HARD, small_loss=0.2, level_losses=(1.5, 1.1), puzzles=Path(__file__).with_name("puzzles.jsonl"))
PLUGIN = replace(bare.PLUGIN, hard=HARD, coach=COACH)
