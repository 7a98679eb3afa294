"""This module runs, saves and loads a game's four small nets, with NumPy alone.

The policy net scores each move from what the mover knows. The value net is shown the same, and gives each move's coins
and chances; the manual and `train --judge` call it the judge. The critic sees every hand, and says what each seat will
still win. The belief net says where the hidden cards probably are. Hard shows the critic only hands that it has
guessed.

The layers' names are those of the arrays in weights files, and so never change.
"""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.kernel import Array
from chieubai.engine.net_sizes import FeatureSizes, LayerWidths

FORMAT = 2
"""The version of the weights file. Format 1 names no `layout`, and is for layout 1."""
MAX_WEIGHTS_BYTES = 200_000_000
COINS_A_UNIT = 20
"""The critic and the value net count coins in units of this many."""

Weights = Mapping[str, Any]
"""Maps each layer's name to its matrix, and `name.bias` to its bias: NumPy's arrays, or PyTorch's in training."""


EXACT_STEP = 2.0**-20
"""Exact weights, and the inputs to their layers, are multiples of this."""
EXACT_LIMIT = 2.0**53 * EXACT_STEP**2
"""A float64 holds any sum of their products without rounding, up to this size."""


class ExactWeights(dict[str, Array]):
    """Weights that give the same answers, to the last bit, on every machine and in a batch of any size.

    A matrix product is added up in an order that depends on the CPU, and on where a row stands in its batch. Rounding
    makes that order show. With these weights no sum is rounded. They take about twice as long as float32.
    """

    def __init__(self, weights: Weights) -> None:
        super().__init__({name: _in_exact_steps(array) for name, array in weights.items()})


def _in_exact_steps(array: Array) -> Array:
    steps: Array = np.multiply(array, 1 / EXACT_STEP, dtype=np.float64)
    np.rint(steps, out=steps)
    steps *= EXACT_STEP
    return steps


VALUE_NET = "judge_"
"""The prefix of the value net's layers, which are otherwise named like the policy's. A file may have none."""
POLICY_LAYERS = ("seen", "context", "move", "choice")


def shapes(sizes: FeatureSizes, widths: LayerWidths, value_net: bool = False) -> dict[str, tuple[int, ...]]:
    """Returns the shape of each array in the weights, by name."""
    layers = {
        "seen": (sizes.view, widths.seen),
        "context": (widths.seen, widths.move),
        "move": (sizes.move, widths.move),
        "choice": (widths.move, widths.choice),
        "score": (widths.choice, 1),
        "seat": (sizes.seat, widths.seat),
        "seats": (4 * widths.seat, widths.table),
        "table": (sizes.table, widths.table),
        "value": (widths.table, widths.value),
        "coins": (widths.value, 4),
        "clue": (sizes.belief, widths.clue),
        "hunch": (widths.clue, widths.clue),
        "belief": (widths.clue, 1),
    }
    if value_net:
        layers |= {VALUE_NET + name: layers[name] for name in POLICY_LAYERS}
        layers |= {f"{VALUE_NET}score": (widths.choice, 1 + sizes.outcomes)}
        layers |= {"fate": (widths.table, widths.value), "fates": (widths.value, 4 * sizes.outcomes)}
    return {**layers, **{f"{name}.bias": shape[1:] for name, shape in layers.items()}}


def widths_of(weights: Weights) -> LayerWidths:
    """Returns the widths of these weights' hidden layers. A missing layer has a width of 0."""
    return LayerWidths(*(np.size(weights.get(f"{name}.bias", [])) for name in LayerWidths._fields))


def has_value_net(weights: Weights) -> bool:
    return f"{VALUE_NET}score" in weights


def policy(weights: Weights, views: Any, moves: Any, owners: Any) -> Any:
    """Returns a score for each move. `owners` gives each move's row of `views`, which is computed only once."""
    return _rate_moves(weights, "", views, moves, owners)[:, 0]


def move_values(weights: Weights, views: Any, moves: Any, owners: Any) -> Any:
    """Runs the value net. Returns for each move the units still to be won, and then the log-odds of each outcome."""
    return _rate_moves(weights, VALUE_NET, views, moves, owners)


def _rate_moves(weights: Weights, prefix: str, views: Any, moves: Any, owners: Any) -> Any:
    hidden = _layer(weights, f"{prefix}move", moves)
    hidden += _layer(weights, f"{prefix}context", _relu(_layer(weights, f"{prefix}seen", views)))[owners]
    return _layer(weights, f"{prefix}score", _relu(_layer(weights, f"{prefix}choice", _relu(hidden))))


def critic(weights: Weights, seats: Any, table: Any) -> Any:
    """Returns the units that each seat will still win, starting from the mover's seat."""
    return _coins(weights, _critic_hidden(weights, seats, table))


def critic_with_outcomes(weights: Weights, seats: Any, table: Any) -> tuple[Any, Any]:
    """Returns what `critic` does, and the log-odds of each seat's outcomes. The value net learns from these."""
    hidden = _critic_hidden(weights, seats, table)
    outcomes = _layer(weights, "fates", _relu(_layer(weights, "fate", hidden)))
    return _coins(weights, hidden), outcomes.reshape(len(table), 4, weights["fates"].shape[1] // 4)


def _critic_hidden(weights: Weights, seats: Any, table: Any) -> Any:
    hands = _relu(_layer(weights, "seat", seats.reshape(-1, seats.shape[-1])))
    hidden = _layer(weights, "seats", hands.reshape(len(table), 4 * hands.shape[1]))
    hidden += _layer(weights, "table", table)
    return _relu(hidden)


def _coins(weights: Weights, hidden: Any) -> Any:
    return _layer(weights, "coins", _relu(_layer(weights, "value", hidden)))


def belief(weights: Weights, features: Any) -> Any:
    """Returns the log-odds of each belief."""
    return _layer(weights, "belief", _relu(_layer(weights, "hunch", _relu(_layer(weights, "clue", features)))))[:, 0]


def chances(log_odds: Array) -> Array:
    """Converts log-odds to chances."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _layer(weights: Weights, name: str, rows: Any) -> Any:
    if not isinstance(rows, np.ndarray):
        return weights[f"{name}.bias"].addmm(rows, weights[name])
    result = (_in_exact_steps(rows) if isinstance(weights, ExactWeights) else rows) @ weights[name]
    result += weights[f"{name}.bias"]
    return result


def _relu(rows: Any) -> Any:
    return np.maximum(rows, np.float32(0), out=rows) if isinstance(rows, np.ndarray) else rows.relu_()


def save(path: Path, game: str, layout: int, weights: Weights) -> None:
    """Writes a weights file, whole or not at all."""
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        halves = {name: array.astype(np.float16) for name, array in weights.items()}
        np.savez_compressed(file, game=game, format=FORMAT, layout=layout, **halves)
    unfinished.replace(path)


def load(path: Path, game: str, layouts: Mapping[int, FeatureSizes]) -> dict[str, Array]:
    """Reads a weights file, and converts it to the newest layout. Raises a Refusal that says what is wrong with it."""
    arrays = _read(path)
    if (found := str(arrays.pop("game", "no game"))) != game:
        raise Refusal(RefusalCode.BAD_WEIGHTS, f"{path} holds weights for {found[:20]}, not {game}")
    if (found := str(arrays.pop("format", "none"))) not in ("1", str(FORMAT)):
        raise Refusal(
            RefusalCode.BAD_WEIGHTS, f"{path} is in weights format {found[:20]}; this version reads 1 and {FORMAT}"
        )
    if (found := str(arrays.pop("layout", 1))) not in map(str, layouts):
        raise Refusal(
            RefusalCode.BAD_WEIGHTS, f"{path} is for feature layout {found[:20]}, which this version doesn't have"
        )
    wanted = shapes(layouts[int(found)], widths_of(arrays), has_value_net(arrays))
    for name, shape in wanted.items():
        array = arrays.get(name)
        if array is None or array.shape != shape or not array.size:
            what = "is missing" if array is None else f"has shape {array.shape}, not {shape}"
            raise Refusal(RefusalCode.BAD_WEIGHTS, f"{path} doesn't fit this version's {game} net: {name} {what}")
        if array.dtype.kind != "f" or not np.isfinite(array).all():
            raise Refusal(
                RefusalCode.BAD_WEIGHTS, f"{path} is damaged: {name} holds something other than finite numbers"
            )
    return in_newest_layout({name: arrays[name].astype(np.float32) for name in wanted}, layouts)


def in_newest_layout(arrays: Mapping[str, Array], layouts: Mapping[int, FeatureSizes]) -> dict[str, Array]:
    """Converts weights of any layout to the newest, without changing the nets' answers.

    A newer layout only adds features to the ends of rows, so those features are given weights of zero. The arrays may
    also be an optimiser's state, whose names are a prefix, a slash and a layer's name.
    """
    sizes = layouts[max(layouts)]
    inputs = {"seen": sizes.view, "move": sizes.move, "seat": sizes.seat, "table": sizes.table, "clue": sizes.belief}

    def padded(name: str, array: Array) -> Array:
        rows = inputs.get(name.rpartition("/")[2].removeprefix(VALUE_NET))
        return np.pad(array, ((0, rows - len(array)), (0, 0))) if rows else array

    return {name: padded(name, array) for name, array in arrays.items()}


def _read(path: Path) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WEIGHTS_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_WEIGHTS_BYTES // 1_000_000} MB")
        with np.load(path, allow_pickle=False) as arrays:
            return {name: np.asarray(array) for name, array in arrays.items()}
    except OSError as error:
        raise Refusal(RefusalCode.BAD_WEIGHTS, f"can't read {path}: {error.strerror or error}") from None
    except (ValueError, EOFError, MemoryError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
        raise Refusal(
            RefusalCode.BAD_WEIGHTS, f"{path} is not a weights file from `chieubai train` ({error})"
        ) from None
