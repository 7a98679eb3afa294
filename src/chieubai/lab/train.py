"""This module trains a game's nets by self-play. In each step, the workers play fresh deals and return gradients."""

import json
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random

import numpy as np

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.rulebook import Rulebook
from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel import Array
from chieubai.engine.net_config import NetConfig
from chieubai.engine.net_sizes import LayerWidths
from chieubai.lab import value_net_gradient
from chieubai.lab.optimiser import Optimiser, first_weights, grown
from chieubai.lab.players import require_net
from chieubai.lab.policy_gradient import Gradient, find_device, gradient, prepare_process
from chieubai.lab.worker_pool import WorkerPool
from chieubai.plugin import GamePlugin

CHECKPOINT, WEIGHTS = "checkpoint.npz", "weights.npz"

Losses = dict[str, float]
GradientFunction = Callable[[BatchEngine, list[str], np.random.Generator, str], Gradient]

_RATE, _RATE_IF_TRAINED, _VALUE_NET_RATE = 4e-3, 1.6e-3, 3e-3
_WARM_UP_STEPS = 30
_VALUE_NET_WARM_UP = 0.02
"""The share of the value net's deals over which its learning rate rises."""
_USUAL_SHARE = 0.75
_LAST_ENTROPY_BONUS = 0.15
"""The entropy bonus at the end of a run, as a share of the first."""


@dataclass
class Checkpoint:
    """A training run so far. The fields' names are stored in its file."""

    game: str
    seed: int
    layout: int = 1
    """The feature layout of the weights. A file that names none has layout 1."""
    rate: float = _RATE
    deals: int = 0
    judged: int = 0
    """The deals played after `deals`, in which the value net learned."""
    steps: int = 0
    seconds: float = 0
    curve: list[dict[str, float]] = field(default_factory=list)
    weights: dict[str, Array] = field(default_factory=dict)
    optimiser: dict[str, Array] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        """Writes the checkpoint and the weights file into the folder, each whole or not at all."""
        facts = {name: value for name, value in vars(self).items() if name not in ("weights", "optimiser")}
        unfinished = folder / f"{CHECKPOINT}.part"
        with unfinished.open("wb") as file:
            np.savez(file, facts=json.dumps(facts), **self.weights, **self.optimiser)  # type: ignore[arg-type]
        unfinished.replace(folder / CHECKPOINT)
        net.save(folder / WEIGHTS, self.game, self.layout, self.weights)


def start_or_resume(config: NetConfig, folder: Path, seed: int, start: Path | None = None) -> Checkpoint:
    """Returns the folder's checkpoint, in the newest layout. If it has none, starts from `start` or at random."""
    layouts, path = config.uncompiled_kernel.layouts, folder / CHECKPOINT
    if not path.exists():
        old = net.load(start, config.game.name, layouts) if start else {}
        widths = LayerWidths(*map(max, config.widths, net.widths_of(old)))
        fresh = first_weights(net.shapes(layouts[max(layouts)], widths), np.random.default_rng(seed))
        weights = grown({name: old[name] for name in fresh if name in old}, fresh)
        return Checkpoint(config.game.name, seed, max(layouts), _RATE_IF_TRAINED if old else _RATE, weights=weights)
    try:
        with np.load(path, allow_pickle=False) as arrays:
            checkpoint = Checkpoint(**json.loads(str(arrays["facts"])))
            if checkpoint.game != config.game.name:
                raise ValueError(f"it is for {checkpoint.game}")
            shapes = net.shapes(layouts[checkpoint.layout], net.widths_of(arrays), net.has_value_net(arrays))
            weights = {name: arrays[name] for name in shapes}
            optimiser = {name: arrays[name] for name in arrays if "/" in name}
        if any(weights[name].shape != shape for name, shape in shapes.items()):
            raise ValueError("its nets have other sizes")
        checkpoint.weights, checkpoint.optimiser = (net.in_newest_layout(it, layouts) for it in (weights, optimiser))
        checkpoint.layout = max(layouts)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        message = f"can't go on from {path} ({error}). It was left as it is: choose another folder with --out."
        raise Refusal(RefusalCode.BAD_CHECKPOINT, message) from None
    return checkpoint


def train(
    plugin: GamePlugin, checkpoint: Checkpoint, deals: int, pool: WorkerPool, device: str = "auto"
) -> Iterator[Losses]:
    """Trains the policy until so many deals have been played in all. Yields each step's losses."""
    config = require_net(plugin).config
    if checkpoint.deals < deals:
        _set_value_net(checkpoint, config, value_net=False)  # it would value the moves of another policy
    step = _step_function(plugin, checkpoint, pool, device)
    while checkpoint.deals < deals:
        done = checkpoint.deals / deals
        batch = min(deals - checkpoint.deals, _batch_size(deals, done))
        entropy_bonus = config.entropy_bonus * (1 - (1 - _LAST_ENTROPY_BONUS) * done)
        find_gradient = partial(gradient, entropy_bonus=entropy_bonus)
        losses = step(find_gradient, batch, checkpoint.rate * min((checkpoint.steps + 1) / _WARM_UP_STEPS, 1 - done))
        checkpoint.deals += batch
        yield losses


def train_value_net(
    plugin: GamePlugin, checkpoint: Checkpoint, deals: int, pool: WorkerPool, device: str = "auto"
) -> Iterator[Losses]:
    """Trains the value net in the same way. The policy stays as it is."""
    if checkpoint.judged < deals:
        _set_value_net(checkpoint, require_net(plugin).config, value_net=True)
    step = _step_function(plugin, checkpoint, pool, device)
    while checkpoint.judged < deals:
        done = checkpoint.judged / deals
        batch = min(deals - checkpoint.judged, _batch_size(deals, done))
        losses = step(
            value_net_gradient.gradient,
            batch,
            _VALUE_NET_RATE * min((done + batch / deals) / _VALUE_NET_WARM_UP, 1 - done),
        )
        checkpoint.judged += batch
        yield losses


def _set_value_net(checkpoint: Checkpoint, config: NetConfig, value_net: bool) -> None:
    """Adds a value net to the weights, or drops it. A new one starts with the policy's hidden layers."""
    old = checkpoint.weights
    shapes = net.shapes(config.uncompiled_kernel.layouts[checkpoint.layout], net.widths_of(old), value_net)
    fresh = first_weights(shapes, np.random.default_rng(checkpoint.seed))
    for name in fresh:
        if (source := name.removeprefix(net.VALUE_NET)).removesuffix(".bias") in net.POLICY_LAYERS:
            fresh[name] = old[source].copy()
    checkpoint.weights = {name: old.get(name, array) for name, array in fresh.items()}
    checkpoint.optimiser = {name: it for name, it in checkpoint.optimiser.items() if name.partition("/")[2] in shapes}
    checkpoint.judged *= value_net


def _step_function(
    plugin: GamePlugin, checkpoint: Checkpoint, pool: WorkerPool, device: str
) -> Callable[[GradientFunction, int, float], Losses]:
    """Returns a function that shares a batch of deals among the workers, and applies their mean gradient."""
    config = require_net(plugin).config
    prepare_process()
    optimiser = Optimiser(checkpoint.weights, checkpoint.optimiser, checkpoint.steps)

    def step(find_gradient: GradientFunction, batch: int, rate: float) -> Losses:
        began, chance = time.monotonic(), Random(f"{checkpoint.seed} {checkpoint.steps}")
        rules = [_random_rules(config, plugin.game.rulebook, chance) for _ in range(batch)]
        shares = min(batch, pool.workers)
        futures = [
            pool.executor.submit(
                _worker_gradient,
                find_gradient,
                config,
                checkpoint.weights,
                rules[share::shares],
                chance.getrandbits(64),
                device,
            )
            for share in range(shares)
        ]
        parts = [pool.result(future) for future in futures]
        choices = sum(part.choices for part in parts)
        gradients = {
            name: sum(part.gradients[name] * (part.choices / choices) for part in parts) for name in parts[0].gradients
        }
        optimiser.step(gradients, rate)  # type: ignore[arg-type]
        checkpoint.steps, checkpoint.seconds = checkpoint.steps + 1, checkpoint.seconds + time.monotonic() - began
        return parts[0].losses

    return step


def _batch_size(deals: int, done: float) -> int:
    """Returns the deals in a step: more in a long run and toward its end, where gradients are noisier."""
    return round(max(128, sqrt(deals) / 5) * (0.5 + done))


def _random_rules(config: NetConfig, rulebook: Rulebook[object], chance: Random) -> str:
    if chance.random() < _USUAL_SHARE:
        return chance.choice(config.usual_rules)
    options = [option for option in rulebook.options if chance.random() < 0.25]
    settings = [f"{option.name}={chance.choice([*option.values, *option.numbers[2:9]])}" for option in options]
    return " ".join([chance.choice(rulebook.rule_sets).name, *settings])


def _worker_gradient(
    find_gradient: GradientFunction,
    config: NetConfig,
    weights: dict[str, Array],
    rules: list[str],
    seed: int,
    device: str,
) -> Gradient:
    prepare_process()
    return find_gradient(BatchEngine(config.kernel, weights), rules, np.random.default_rng(seed), find_device(device))
