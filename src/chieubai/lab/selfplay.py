"""Deals that a net plays against itself, kept as rows to learn from."""

from typing import NamedTuple

import numpy as np

from chieubai.engine.compiled import COINS, MOST_SEATS, OVER
from chieubai.engine.engine import Choices, Engine, best_of_each
from chieubai.engine.kernel import Array


class Experience(NamedTuple):
    """A row for each real choice, ply by ply."""

    states: Array
    choices: Choices
    scores: Array
    chosen: Array
    """Indexes into `choices`."""
    won: Array
    """By each seat, between this choice and the deal's next."""
    deals: list[Array]
    """For each ply, which deals were still going."""


def self_play(engine: Engine, rules: list[str], chance: np.random.Generator) -> Experience:
    """One deal for each rules text. Moves are drawn by the policy's own odds."""
    states, going = engine.kernel.deal(rules, chance), np.arange(len(rules))
    befores, plies, scores, chosen, won, deals = [], [], [], [], [], []
    while len(states := states[alive := states[:, OVER] == 0]):
        going = going[alive]
        choices = engine.observe(states)
        scores.append(engine.scores(choices))
        picks = best_of_each(scores[-1] + chance.gumbel(size=len(choices.moves)), choices)
        befores.append(states.copy())
        engine.kernel.step(states, choices.moves[picks])
        won.append((states - befores[-1])[:, COINS : COINS + MOST_SEATS])
        plies.append(choices)
        chosen.append(picks)
        deals.append(going)
    rows_before = np.cumsum([0, *(len(ply.seen) for ply in plies)])
    moves_before = np.cumsum([0, *(len(ply.moves) for ply in plies)])
    joined = Choices(
        seen=np.concatenate([ply.seen for ply in plies]),
        moves=np.concatenate([ply.moves for ply in plies]),
        rows=np.concatenate([ply.rows for ply in plies]),
        starts=np.concatenate([ply.starts + before for ply, before in zip(plies, moves_before, strict=False)]),
        owners=np.concatenate([ply.owners + before for ply, before in zip(plies, rows_before, strict=False)]),
    )
    picked = np.concatenate([picks + before for picks, before in zip(chosen, moves_before, strict=False)])
    return Experience(np.concatenate(befores), joined, np.concatenate(scores), picked, np.concatenate(won), deals)
