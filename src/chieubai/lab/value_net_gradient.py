"""This module computes the value net's gradient, once the policy has finished learning.

The policy plays its best, but for a stray move now and then. The critic, which sees every hand, learns how such deals
end. It then values the state that each legal move leads to, and the value net learns those values from the mover's
view.
"""

from functools import partial

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine, best_of_each
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import COINS, MOST_SEATS, OVER, SEATS, TURN
from chieubai.lab.policy_gradient import Gradient, as_tensor
from chieubai.lab.selfplay import Experience, returns, self_play

_LAMBDA = 0.75
_TEMPERATURES, _TEMPERATURE_SHARES = (0, 3, 1000), (0.86, 0.09, 0.05)
"""Some moves are made at random, so that the nets meet the hands that a poor move leaves."""
_SAMPLE_RATE = 0.4
_LEVEL_WEIGHT, _OUTCOMES_WEIGHT = 0.1, 0.05
"""Most of the loss's weight goes to the gaps between moves: they are what is graded, and luck cancels in them."""


def gradient(engine: BatchEngine, rules: list[str], chance: np.random.Generator, device: str) -> Gradient:
    """Plays a deal for each rules text, and returns the gradient of the critic and the value net."""
    played = self_play(engine, rules, chance, lambda count: chance.choice(_TEMPERATURES, count, p=_TEMPERATURE_SHARES))
    weights = {name: as_tensor(device, array).requires_grad_() for name, array in engine.weights.items()}
    best = best_of_each(played.scores, played.starts, played.owners)
    sampled = chance.random(len(best)) < _SAMPLE_RATE
    sampled[0] = True
    losses = _critic_losses(engine, weights, played, played.chosen == best, device)
    losses |= _value_losses(engine, weights, played.states[sampled], played.moves[best[sampled]], device)
    total = (
        losses["critic"]
        + losses["gaps"]
        + _LEVEL_WEIGHT * losses["level"]
        + _OUTCOMES_WEIGHT * (losses["fates"] + losses["chances"])
    )
    torch.autograd.backward(total)
    gradients = {name: it.grad.cpu().numpy() for name, it in weights.items() if it.grad is not None}
    return Gradient(gradients, len(best), {name: loss.item() for name, loss in losses.items()})


def _critic_losses(
    engine: BatchEngine, weights: net.Weights, played: Experience, played_best: Array, device: str
) -> dict[str, torch.Tensor]:
    """Returns the critic's losses. What followed a stray move says nothing of the states before it, and is left out."""
    tensor = partial(as_tensor, device)
    coins, outcomes = net.critic_with_outcomes(weights, *map(tensor, engine.critic_features(played.states)))
    estimates = torch.cat([coins[..., None], outcomes.sigmoid()], dim=2).detach().cpu().numpy()
    gains, at_the_end = np.zeros_like(estimates), np.pad(engine.outcomes(played.ends), ((0, 0), (0, 0), (1, 0)))
    gains[..., 0] = played.won / net.COINS_A_UNIT
    wanted = tensor(returns(played, gains, at_the_end, estimates, _LAMBDA * played_best))
    counted = tensor((np.arange(MOST_SEATS) < played.states[:, [SEATS]]) & played_best[:, None])
    missed = binary_cross_entropy_with_logits(outcomes, wanted[..., 1:], reduction="none").sum(2)
    return {"critic": ((coins - wanted[..., 0]) ** 2 * counted).mean(), "fates": (missed * counted).mean()}


def _value_losses(
    engine: BatchEngine, weights: net.Weights, states: Array, best_moves: Array, device: str
) -> dict[str, torch.Tensor]:
    tensor = partial(as_tensor, device)
    batch = engine.observe(states, every=True)
    wanted = tensor(_move_targets(engine, states[batch.owners], batch.moves))
    found = net.move_values(weights, tensor(batch.view_features), tensor(batch.move_features), tensor(batch.owners))
    errors = found[:, 0] - wanted[:, 0]
    of_best = errors[tensor(np.flatnonzero(batch.moves == best_moves[batch.owners]))]
    missed = binary_cross_entropy_with_logits(found[:, 1:], wanted[:, 1:], reduction="none").sum(1)
    # A choice among many moves counts for more than one between two, but not in proportion.
    shares = tensor((np.bincount(batch.owners)[batch.owners] ** -0.5).astype(np.float32))
    return {
        "gaps": ((errors - of_best[tensor(batch.owners)]) ** 2 * shares).sum() / shares.sum(),
        "level": (of_best**2).mean(),
        "chances": (missed * shares).sum() / shares.sum(),
    }


def _move_targets(engine: BatchEngine, before: Array, moves: Array) -> Array:
    """Returns the mover's targets after each move: the units won and still to be won, and each outcome's chance."""
    after, movers = before.copy(), before[:, TURN]
    engine.kernel.step(after, moves)
    found = np.zeros((len(after), 1 + engine.sizes.outcomes), np.float32)
    found[:, 0] = (after - before)[np.arange(len(after)), COINS + movers] / net.COINS_A_UNIT
    over = after[:, OVER] != 0
    found[over, 1:] = engine.outcomes(after[over])[np.arange(over.sum()), movers[over]]
    live = after[~over]
    coins, outcomes = net.critic_with_outcomes(engine.weights, *engine.critic_features(live))
    own = np.arange(len(live)), (movers[~over] - live[:, TURN]) % live[:, SEATS]
    found[~over, 0] += coins[own]
    found[~over, 1:] = net.chances(outcomes[own])
    return found
