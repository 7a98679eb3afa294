"""The optimiser uses Muon for the hidden matrices, and Adam for the rest.

The weights and its state stay in NumPy arrays, whose memory PyTorch shares.
"""

import numpy as np
import torch

from chieubai.engine.kernel import Array

_MOMENTUM, _SQUARES = 0.9, 0.99
_WEIGHT_DECAY = 0.02
_LEAST_SIDE = 16


def first_weights(shapes: dict[str, tuple[int, ...]], chance: np.random.Generator) -> dict[str, Array]:
    """Returns random weights of these shapes, with biases of zero."""

    def spread(shape: tuple[int, ...]) -> float:
        return 0 if len(shape) == 1 else (1 if shape[1] >= _LEAST_SIDE else 0.05) / shape[0] ** 0.5

    return {name: (spread(shape) * chance.normal(size=shape)).astype(np.float32) for name, shape in shapes.items()}


def grown(old: dict[str, Array], fresh: dict[str, Array]) -> dict[str, Array]:
    """Copies the old nets into fresh, larger ones, which then give the old answers: new units feed nothing yet."""
    for name, array in old.items():
        if name == "seats":  # its inputs are four hands, end to end
            array, new = (it.reshape(4, -1, it.shape[1]) for it in (array, fresh[name]))
        else:
            new = fresh[name]
        new[..., : array.shape[-1]] = 0
        new[tuple(map(slice, array.shape))] = array
    return fresh


class _Gradient(torch.Tensor):
    """A tensor that stays in float32 inside Muon."""

    def bfloat16(self, *args: object, **options: object) -> torch.Tensor:
        """Muon calls this before its matrix products. Most CPUs take three times as long over those in bfloat16."""
        plain = self.as_subclass(torch.Tensor)
        return plain * (plain.abs() > 1e-16)  # a dead unit's gradient fades to denormal numbers, which are slow too


class Optimiser:
    """Applies gradients to the weights, in place."""

    def __init__(self, weights: dict[str, Array], state: dict[str, Array], steps: int) -> None:
        """Each step changes both in place. `state` is by the names in a checkpoint, and starts empty."""
        self._tensors = {name: torch.from_numpy(array) for name, array in weights.items()}
        hidden = [name for name, array in weights.items() if array.ndim == 2 and min(array.shape) >= _LEAST_SIDE]
        rest = [name for name in weights if name not in hidden]
        self._muon = torch.optim.Muon(
            [self._tensors[name] for name in hidden],
            weight_decay=_WEIGHT_DECAY,
            momentum=_MOMENTUM,
            ns_steps=4,
            eps=1e-12,
            adjust_lr_fn="match_rms_adamw",
        )
        self._adam = torch.optim.Adam([self._tensors[name] for name in rest], betas=(_MOMENTUM, _SQUARES), eps=1e-9)

        def kept(kind: str, name: str) -> torch.Tensor:
            return torch.from_numpy(state.setdefault(f"{kind}/{name}", np.zeros_like(weights[name])))

        for name in hidden:
            self._muon.state[self._tensors[name]] = {"momentum_buffer": kept("momentum", name)}
        for name in rest:
            averages = {"exp_avg": kept("momentum", name), "exp_avg_sq": kept("squares", name)}
            self._adam.state[self._tensors[name]] = averages | {"step": torch.tensor(float(steps))}

    def step(self, gradients: dict[str, Array], rate: float) -> None:
        """Takes one step at that learning rate."""
        for name, gradient in gradients.items():
            self._tensors[name].grad = torch.from_numpy(gradient).as_subclass(_Gradient)
        optimisers: list[torch.optim.Optimizer] = [self._muon, self._adam]
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
