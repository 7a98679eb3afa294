"""This module has a net play deals against itself, and keeps them as rows to learn from."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chieubai.engine.batch_engine import BatchEngine, best_of_each
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import COINS, MOST_SEATS, OVER, SEATS, TURN


class Experience(NamedTuple):
    """The unforced choices of some deals, ply by ply. Features aren't kept: they are bulky, and few are needed."""

    states: Array
    moves: Array
    """Every state's moves, end to end."""
    starts: Array
    owners: Array
    scores: Array
    chosen: Array
    """The index in `moves` of the move made in each state."""
    won: Array
    """The coins won by each seat between this choice and the deal's next."""
    deals: list[Array]
    """For each ply, which deals were still going."""
    ends: Array
    """Each deal's last state."""


def self_play(
    engine: BatchEngine, rules: list[str], chance: np.random.Generator, temperature: Callable[[int], Array] = np.ones
) -> Experience:
    """Plays one deal for each rules text.

    `temperature` returns one for each of so many movers. At 1 they draw their moves by the policy's odds.
    """
    ends = engine.kernel.deal(rules, chance)
    (going,) = np.nonzero(ends[:, OVER] == 0)
    plies, deals, moves_before = [], [], 0
    while len(going):
        before = ends[going]
        batch, after = engine.observe(before), before.copy()
        scores = engine.scores(batch)
        noise = chance.gumbel(size=len(scores)) * temperature(len(going))[batch.owners]
        picks = best_of_each(scores + noise, batch.starts, batch.owners)
        engine.kernel.step(after, batch.moves[picks])
        won = after[:, COINS : COINS + MOST_SEATS] - before[:, COINS : COINS + MOST_SEATS]
        plies.append((before, batch.moves, batch.starts + moves_before, scores, picks + moves_before, won))
        deals.append(going)
        ends[going], moves_before = after, moves_before + len(scores)
        going = going[after[:, OVER] == 0]
    states, moves, starts, scores, chosen, won = map(np.concatenate, zip(*plies, strict=True))
    owners = np.repeat(np.arange(len(states)), np.diff(starts, append=len(moves)))
    return Experience(states, moves, starts, owners, scores, chosen, won, deals, ends)


def returns(played: Experience, gains: Array, at_the_end: Array, estimates: Array, lambdas: Array) -> Array:
    """Computes λ-returns for each row, seat and quantity. A row's λ says how far the rows before it follow it.

    `gains` has a row for each choice and `at_the_end` for each deal, by seat. The critic's estimates start from the
    mover's seat, and so do the returns.
    """
    seats, places = played.states[:, [SEATS]], np.arange(MOST_SEATS)
    order = np.where(places < seats, (played.states[:, [TURN]] + places) % seats, places)[..., None]
    by_seat = np.empty_like(estimates)
    np.put_along_axis(by_seat, order, estimates, axis=1)
    found, to_come, end = gains.astype(np.float32), at_the_end.astype(np.float32), len(estimates)
    for deals in reversed(played.deals):
        rows = slice(end - len(deals), end)
        found[rows] += to_come[deals]
        to_come[deals] = by_seat[rows] + lambdas[rows, None, None] * (found[rows] - by_seat[rows])
        end = rows.start
    return np.take_along_axis(found, order, axis=1)
