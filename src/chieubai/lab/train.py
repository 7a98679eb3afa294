"""Teach a net by self-play. Each step, the workers play fresh deals and send back how the weights should change."""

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
from chieubai.engine.config import HardConfig, Widths
from chieubai.engine.engine import Engine
from chieubai.engine.kernel import Array
from chieubai.kit import Kit
from chieubai.lab import judging
from chieubai.lab.gradient import Gradient, find_device, gradient, prepare_process
from chieubai.lab.optimiser import Optimiser, first_weights, grown
from chieubai.lab.pool import Pool

CHECKPOINT, WEIGHTS = "checkpoint.npz", "weights.npz"

Losses = dict[str, float]
Teach = Callable[[Engine, list[str], np.random.Generator, str], Gradient]

_RATE, _RATE_IF_TRAINED, _JUDGES_RATE = 4e-3, 1.6e-3, 3e-3
_WARM_UP_STEPS = 30
_JUDGES_WARM_UP = 0.02
"""As a share of its deals."""
_USUAL_SHARE = 0.75
_LAST_ENTROPY_BONUS = 0.15
"""As a share of the first."""


@dataclass
class Progress:
    """A training run so far: what a checkpoint holds."""

    game: str
    seed: int
    layout: int = 1
    """Of the features. A checkpoint that names none has the first."""
    rate: float = _RATE
    deals: int = 0
    judged: int = 0
    """The deals after those, in which the judge learned."""
    steps: int = 0
    seconds: float = 0
    curve: list[dict[str, float]] = field(default_factory=list)
    weights: dict[str, Array] = field(default_factory=dict)
    optimiser: dict[str, Array] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        facts = {name: value for name, value in vars(self).items() if name not in ("weights", "optimiser")}
        unfinished = folder / f"{CHECKPOINT}.part"
        with unfinished.open("wb") as file:
            np.savez(file, facts=json.dumps(facts), **self.weights, **self.optimiser)  # type: ignore[arg-type]
        unfinished.replace(folder / CHECKPOINT)
        net.save(folder / WEIGHTS, self.game, self.layout, self.weights)


def begin(config: HardConfig, folder: Path, seed: int, start: Path | None = None) -> Progress:
    """From the folder's checkpoint, if it has one. Otherwise from the weights in `start`, or from nothing."""
    layouts, path = config.uncompiled_kernel.layouts, folder / CHECKPOINT
    if not path.exists():
        old = net.load(start, config.game.name, layouts) if start else {}
        widths = Widths(*map(max, config.widths, net.widths_of(old)))
        fresh = first_weights(net.shapes(layouts[max(layouts)], widths), np.random.default_rng(seed))
        weights = grown({name: old[name] for name in fresh if name in old}, fresh)
        return Progress(config.game.name, seed, max(layouts), _RATE_IF_TRAINED if old else _RATE, weights=weights)
    try:
        with np.load(path, allow_pickle=False) as arrays:
            progress = Progress(**json.loads(str(arrays["facts"])))
            if progress.game != config.game.name:
                raise ValueError(f"it is for {progress.game}")
            shapes = net.shapes(layouts[progress.layout], net.widths_of(arrays), net.has_judge(arrays))
            progress.weights = {name: arrays[name] for name in shapes}
            progress.optimiser = {name: arrays[name] for name in arrays if "/" in name}
        if any(progress.weights[name].shape != shape for name, shape in shapes.items()):
            raise ValueError("its nets have other sizes")
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        message = f"can't go on from {path} ({error}). It was left as it is: choose another folder with --out."
        raise Refusal(RefusalCode.BAD_CHECKPOINT, message) from None
    return progress


def train(kit: Kit, progress: Progress, deals: int, pool: Pool, device: str = "auto") -> Iterator[Losses]:
    """The policy, until so many deals have been played in all. Yields each step's losses."""
    config = kit.require_hard().config
    if progress.deals < deals:
        _keep(progress, config, judge=False)  # it would be the judge of another policy
    step = _stepper(kit, progress, pool, device)
    while progress.deals < deals:
        done = progress.deals / deals
        batch = min(deals - progress.deals, _batch(deals, done))
        entropy_bonus = config.entropy_bonus * (1 - (1 - _LAST_ENTROPY_BONUS) * done)
        teach = partial(gradient, entropy_bonus=entropy_bonus)
        losses = step(teach, batch, progress.rate * min((progress.steps + 1) / _WARM_UP_STEPS, 1 - done))
        progress.deals += batch
        yield losses


def train_judge(kit: Kit, progress: Progress, deals: int, pool: Pool, device: str = "auto") -> Iterator[Losses]:
    """The same for the judge. The policy stays as it is."""
    if progress.judged < deals:
        _keep(progress, kit.require_hard().config, judge=True)
    step = _stepper(kit, progress, pool, device)
    while progress.judged < deals:
        done = progress.judged / deals
        batch = min(deals - progress.judged, _batch(deals, done))
        losses = step(judging.gradient, batch, _JUDGES_RATE * min((done + batch / deals) / _JUDGES_WARM_UP, 1 - done))
        progress.judged += batch
        yield losses


def _keep(progress: Progress, config: HardConfig, judge: bool) -> None:
    """Adds a judge or drops it. A new one starts with the policy's hidden layers."""
    old = progress.weights
    shapes = net.shapes(config.uncompiled_kernel.layouts[progress.layout], net.widths_of(old), judge)
    fresh = first_weights(shapes, np.random.default_rng(progress.seed))
    for name in fresh:
        if (source := name.removeprefix(net.JUDGE)).removesuffix(".bias") in net.POLICY_LAYERS:
            fresh[name] = old[source].copy()
    progress.weights = {name: old.get(name, array) for name, array in fresh.items()}
    progress.optimiser = {name: it for name, it in progress.optimiser.items() if name.partition("/")[2] in shapes}
    progress.judged *= judge


def _stepper(kit: Kit, progress: Progress, pool: Pool, device: str) -> Callable[[Teach, int, float], Losses]:
    config = kit.require_hard().config
    prepare_process()
    optimiser = Optimiser(progress.weights, progress.optimiser, progress.steps)

    def step(teach: Teach, batch: int, rate: float) -> Losses:
        began, chance = time.monotonic(), Random(f"{progress.seed} {progress.steps}")
        rules = [_some_rules(config, kit.game.rulebook, chance) for _ in range(batch)]
        shares = min(batch, pool.workers)
        futures = [
            pool.executor.submit(
                _work, teach, config, progress.weights, rules[share::shares], chance.getrandbits(64), device
            )
            for share in range(shares)
        ]
        parts = [pool.result(future) for future in futures]
        choices = sum(part.choices for part in parts)
        gradients = {
            name: sum(part.gradients[name] * (part.choices / choices) for part in parts) for name in parts[0].gradients
        }
        optimiser.step(gradients, rate)  # type: ignore[arg-type]
        progress.steps, progress.seconds = progress.steps + 1, progress.seconds + time.monotonic() - began
        return parts[0].losses

    return step


def _batch(deals: int, done: float) -> int:
    """Larger in a long run and toward its end, where gradients are noisier."""
    return round(max(128, sqrt(deals) / 5) * (0.5 + done))


def _some_rules(config: HardConfig, rulebook: Rulebook[object], chance: Random) -> str:
    if chance.random() < _USUAL_SHARE:
        return chance.choice(config.usual_rules)
    options = [option for option in rulebook.options if chance.random() < 0.25]
    settings = [f"{option.name}={chance.choice([*option.values, *option.numbers[2:9]])}" for option in options]
    return " ".join([chance.choice(rulebook.rule_sets).name, *settings])


def _work(
    teach: Teach, config: HardConfig, weights: dict[str, Array], rules: list[str], seed: int, device: str
) -> Gradient:
    prepare_process()
    return teach(Engine(config.kernel, weights), rules, np.random.default_rng(seed), find_device(device))
