"""How weights follow their slopes: Muon for the hidden matrices, Adam for the rest. Its state is plain arrays."""

import numpy as np

from chieubai.bots.learned.kernel import Array

_MOMENTUM, _SQUARES = 0.9, 0.99
_DECAY = 0.02
_LEAST_SIDE = 16


def first_weights(shapes: dict[str, tuple[int, ...]], chance: np.random.Generator) -> dict[str, Array]:
    def spread(shape: tuple[int, ...]) -> float:
        return 0 if len(shape) == 1 else (1 if shape[1] >= _LEAST_SIDE else 0.05) / shape[0] ** 0.5

    return {name: (spread(shape) * chance.normal(size=shape)).astype(np.float32) for name, shape in shapes.items()}


def descend(weights: dict[str, Array], memory: dict[str, Array], slopes: dict[str, Array], rate: float) -> None:
    for name, slope in slopes.items():
        momentum = memory.setdefault(f"momentum/{name}", np.zeros_like(slope))
        momentum += (1 - _MOMENTUM) * (slope - momentum)
        if slope.ndim == 2 and min(slope.shape) >= _LEAST_SIDE:
            weights[name] *= 1 - rate * _DECAY
            weights[name] -= rate * 0.2 * max(slope.shape) ** 0.5 * _orthogonal(momentum + (1 - _MOMENTUM) * slope)
        else:
            squares = memory.setdefault(f"squares/{name}", slope**2)
            squares += (1 - _SQUARES) * (slope**2 - squares)
            weights[name] -= rate * momentum / (np.sqrt(squares) + 1e-9)


def _orthogonal(matrix: Array) -> Array:
    """The same directions, all at about unit length, by Newton–Schulz steps."""
    wide = matrix if matrix.shape[0] <= matrix.shape[1] else matrix.T
    wide = wide / (np.linalg.norm(wide) + 1e-12)
    wide[np.abs(wide) < 1e-12] = 0  # a dead unit's slope fades to denormal numbers, which are slow
    for _ in range(4):
        square = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * square @ square - 4.775 * square) @ wide
    return np.asarray(wide if matrix.shape[0] <= matrix.shape[1] else wide.T)
