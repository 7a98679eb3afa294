"""This module plays some deals, and computes the gradient of the policy, critic and belief nets from them."""

import ctypes
import platform
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch.nn.functional import binary_cross_entropy_with_logits

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import MOST_SEATS, SEATS, TURN
from chieubai.lab.selfplay import Experience, returns, self_play

_POLICY_LAMBDA, _CRITIC_LAMBDA = 0.7, 0.8
"""λ for each ply says how far a return follows what really happened, and not the critic."""
_CRITIC_SHARE = 0.5
"""How far the policy learns from the critic's value of every move, and not from what followed the one played."""
_RULED_OUT = 7
"""A move that is this many log-odds below the best is not learned from."""
_SAMPLE_RATE = 0.7
"""The chance that a choice is learned from, if its gradient is of the mean size."""
_STATES_A_BELIEF = 100
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


class Gradient(NamedTuple):
    """One worker's share of a training step: each array's gradient, the choices that it is from, and the losses."""

    gradients: dict[str, Array]
    choices: int
    losses: dict[str, float]


@cache
def prepare_process() -> None:
    """Sets this process up for training: one thread, and an allocator that keeps its memory."""
    threadpool_limits(1)
    torch.set_num_threads(1)
    if platform.libc_ver()[0] == "glibc":  # keep freed memory: handing it back and faulting it in again costs a fifth
        for setting, size in ((_MMAP_THRESHOLD, 1 << 25), (_TRIM_THRESHOLD, 1 << 30)):
            ctypes.CDLL(None).mallopt(setting, size)


def find_device(wanted: str) -> str:
    """Returns PyTorch's name for the device that was asked for. `auto` is a GPU where there is one."""
    if wanted == "cpu":
        return wanted
    if wanted == "cuda" and not torch.cuda.is_available():
        raise Refusal(RefusalCode.NO_GPU, "PyTorch finds no CUDA GPU here; leave out --device, or give --device cpu")
    return "cuda" if torch.cuda.is_available() else "cpu"


def gradient(
    engine: BatchEngine, rules: list[str], chance: np.random.Generator, device: str, entropy_bonus: float
) -> Gradient:
    """Plays a deal for each rules text, and returns the actor-critic gradient. `entropy_bonus` is in coins."""
    tensor = partial(as_tensor, device)
    played = self_play(engine, rules, chance)
    weights = {name: tensor(array).requires_grad_() for name, array in engine.weights.items()}

    values = net.critic(weights, *map(tensor, engine.critic_features(played.states)))
    estimates = values.detach().cpu().numpy()
    seated = tensor(np.arange(MOST_SEATS) < played.states[:, [SEATS]])
    critic_loss = (((values - tensor(_returns(played, estimates, _CRITIC_LAMBDA))) * seated) ** 2).mean()

    advantages = (_returns(played, estimates, _POLICY_LAMBDA) - estimates)[:, 0]
    slopes, entropy = _score_slopes(engine, played, advantages, entropy_bonus / net.COINS_A_UNIT)
    policy_loss = _policy_loss(engine, weights, played, slopes, chance)

    features, truths = engine.belief_features(
        played.states[chance.integers(len(estimates), size=len(estimates) // _STATES_A_BELIEF + 1)]
    )
    beliefs = net.belief(weights, tensor(features[truths >= 0]))
    belief_loss = binary_cross_entropy_with_logits(beliefs, tensor(truths[truths >= 0]))

    gradients = torch.autograd.grad(policy_loss + critic_loss + belief_loss, list(weights.values()))
    losses = {"critic": critic_loss.item(), "entropy": entropy, "belief": belief_loss.item()}
    return Gradient({name: s.cpu().numpy() for name, s in zip(weights, gradients, strict=True)}, len(estimates), losses)


def _score_slopes(engine: BatchEngine, played: Experience, advantages: Array, bonus: float) -> tuple[Array, float]:
    """Returns how far each move's score should rise, and the mean entropy. Moves that are ruled out get 0."""

    def total(values: Array) -> Array:
        return np.asarray(np.add.reduceat(values, played.starts)[played.owners])

    gaps = played.scores - np.maximum.reduceat(played.scores, played.starts)[played.owners]
    live = gaps > -_RULED_OUT
    live[played.chosen] = True
    odds = np.exp(gaps) * live
    odds /= total(odds)
    worths, tried = -bonus * gaps, live & (total(live) > 1)
    after = played.states[played.owners[tried]]
    movers = after[:, TURN].copy()
    engine.kernel.step(after, played.moves[tried])
    worths[tried] += _CRITIC_SHARE * engine.expected_coins(after, movers) / net.COINS_A_UNIT
    surprises = -odds
    surprises[played.chosen] += 1
    slopes = odds * (worths - total(odds * worths)) + (1 - _CRITIC_SHARE) * advantages[played.owners] * surprises
    return slopes, float(-(odds * np.log(odds + 1e-9)).sum() / len(advantages))


def _policy_loss(
    engine: BatchEngine, weights: net.Weights, played: Experience, slopes: Array, chance: np.random.Generator
) -> torch.Tensor:
    """Returns the policy's loss on a sample of the choices.

    Most choices have a tiny gradient. So each is sampled by the size of its gradient, and weighted to make up for that.
    """
    tensor = partial(as_tensor, weights["score"].device)
    strengths = np.add.reduceat(np.abs(slopes), played.starts)
    shares = np.minimum(1, _SAMPLE_RATE * strengths / (strengths.mean() + 1e-12))
    kept = chance.random(len(shares)) < shares
    choices = engine.observe(played.states[kept])
    slopes = slopes[kept[played.owners]] / shares[kept][choices.owners]
    live = slopes != 0
    scores = net.policy(
        weights, tensor(choices.view_features), tensor(choices.move_features[live]), tensor(choices.owners[live])
    )
    return -torch.sum(scores * tensor(slopes[live].astype(np.float32))) / len(shares)


def _returns(played: Experience, estimates: Array, lambda_: float) -> Array:
    """Returns the λ-returns of the coins still to come."""
    gains = played.won[..., None] / net.COINS_A_UNIT
    at_the_end = np.zeros((len(played.ends), MOST_SEATS, 1))
    return returns(played, gains, at_the_end, estimates[..., None], np.full(len(estimates), lambda_))[..., 0]


def as_tensor(device: str | torch.device, array: Array) -> torch.Tensor:
    """Wraps an array as a tensor on that device."""
    return torch.from_numpy(array if array.flags.writeable else array.copy()).to(device)
