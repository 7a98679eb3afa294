"""Teach the judge, once the policy has finished learning.

The policy plays its best, but for a stray move now and then. The critic, which sees every hand, learns how such deals
end. It then rates the state that each legal move leads to, and the judge learns those ratings from the mover's view.
"""

from functools import partial

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from chieubai.engine import net
from chieubai.engine.compiled import COINS, MOST_SEATS, OVER, SEATS, TURN
from chieubai.engine.engine import Engine, best_of_each
from chieubai.engine.kernel import Array
from chieubai.lab.gradient import Gradient, as_tensor
from chieubai.lab.selfplay import Experience, returns, self_play

_TRACE = 0.75
_HEATS, _HEAT_SHARES = (0, 3, 1000), (0.86, 0.09, 0.05)
"""So that the nets meet the hands that a poor move leaves."""
_JUDGED_SHARE = 0.4
_LEVEL, _FATES = 0.1, 0.05
"""Weights in the loss. Most goes to the gaps between moves: they are what is graded, and luck cancels in them."""


def gradient(engine: Engine, rules: list[str], chance: np.random.Generator, device: str) -> Gradient:
    played = self_play(engine, rules, chance, lambda count: chance.choice(_HEATS, count, p=_HEAT_SHARES))
    weights = {name: as_tensor(device, array).requires_grad_() for name, array in engine.weights.items()}
    best = best_of_each(played.scores, played.starts, played.owners)
    judged = chance.random(len(best)) < _JUDGED_SHARE
    judged[0] = True
    losses = _critic_losses(engine, weights, played, played.chosen == best, device)
    losses |= _judge_losses(engine, weights, played.states[judged], played.moves[best[judged]], device)
    total = (
        losses["critic"] + losses["gaps"] + _LEVEL * losses["level"] + _FATES * (losses["fates"] + losses["chances"])
    )
    torch.autograd.backward(total)
    gradients = {name: it.grad.cpu().numpy() for name, it in weights.items() if it.grad is not None}
    return Gradient(gradients, len(best), {name: loss.item() for name, loss in losses.items()})


def _critic_losses(
    engine: Engine, weights: net.Weights, played: Experience, true_to_form: Array, device: str
) -> dict[str, torch.Tensor]:
    """What followed a stray move says nothing of the states before it."""
    tensor = partial(as_tensor, device)
    coins, fates = net.critic_with_fates(weights, *map(tensor, engine.reveal(played.states)))
    guessed = torch.cat([coins[..., None], fates.sigmoid()], dim=2).detach().cpu().numpy()
    gains, at_the_end = np.zeros_like(guessed), np.pad(engine.fates(played.ends), ((0, 0), (0, 0), (1, 0)))
    gains[..., 0] = played.won / net.COINS_A_UNIT
    wanted = tensor(returns(played, gains, at_the_end, guessed, _TRACE * true_to_form))
    counted = tensor((np.arange(MOST_SEATS) < played.states[:, [SEATS]]) & true_to_form[:, None])
    missed = binary_cross_entropy_with_logits(fates, wanted[..., 1:], reduction="none").sum(2)
    return {"critic": ((coins - wanted[..., 0]) ** 2 * counted).mean(), "fates": (missed * counted).mean()}


def _judge_losses(
    engine: Engine, weights: net.Weights, states: Array, best_moves: Array, device: str
) -> dict[str, torch.Tensor]:
    tensor = partial(as_tensor, device)
    choices = engine.observe(states, every=True)
    wanted = tensor(_outcomes(engine, states[choices.owners], choices.moves))
    found = net.judge(weights, tensor(choices.seen), tensor(choices.rows), tensor(choices.owners))
    errors = found[:, 0] - wanted[:, 0]
    of_best = errors[tensor(np.flatnonzero(choices.moves == best_moves[choices.owners]))]
    missed = binary_cross_entropy_with_logits(found[:, 1:], wanted[:, 1:], reduction="none").sum(1)
    # A choice among many moves counts for more than one between two, but not in proportion.
    shares = tensor((np.bincount(choices.owners)[choices.owners] ** -0.5).astype(np.float32))
    return {
        "gaps": ((errors - of_best[tensor(choices.owners)]) ** 2 * shares).sum() / shares.sum(),
        "level": (of_best**2).mean(),
        "chances": (missed * shares).sum() / shares.sum(),
    }


def _outcomes(engine: Engine, before: Array, moves: Array) -> Array:
    """For the mover, after each move: the units won and still to be won, and the chance of each fate."""
    after, movers = before.copy(), before[:, TURN]
    engine.kernel.step(after, moves)
    found = np.zeros((len(after), 1 + engine.sizes.fates), np.float32)
    found[:, 0] = (after - before)[np.arange(len(after)), COINS + movers] / net.COINS_A_UNIT
    over = after[:, OVER] != 0
    found[over, 1:] = engine.fates(after[over])[np.arange(over.sum()), movers[over]]
    live = after[~over]
    coins, fates = net.critic_with_fates(engine.weights, *engine.reveal(live))
    own = np.arange(len(live)), (movers[~over] - live[:, TURN]) % live[:, SEATS]
    found[~over, 0] += coins[own]
    found[~over, 1:] = net.chances(fates[own])
    return found
