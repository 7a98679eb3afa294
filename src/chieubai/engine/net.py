"""Four small nets, run with NumPy alone.

The policy scores each choice from what the mover knows. The judge is shown the same, and gives each move's coins and
chances. The critic sees every hand, and says what each seat will still win. The belief says where the hidden cards
probably are. Hard shows the critic only hands that it has guessed.
"""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.config import Widths
from chieubai.engine.kernel import Array, Sizes

FORMAT = 2
"""Format 1 has no `layout`: it is for layout 1."""
MAX_WEIGHTS_BYTES = 200_000_000
COINS_A_UNIT = 20
"""The critic's outputs are in these."""

Weights = Mapping[str, Any]
"""Each layer's matrix, and its bias under `name.bias`. They are NumPy's arrays, or PyTorch's while training."""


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


JUDGE = "judge_"
"""Begins the names of the judge's layers, which are otherwise the policy's. Weights may have none."""
POLICY_LAYERS = ("seen", "context", "move", "choice")


def shapes(sizes: Sizes, widths: Widths, judge: bool = False) -> dict[str, tuple[int, ...]]:
    layers = {
        "seen": (sizes.seen, widths.seen),
        "context": (widths.seen, widths.move),
        "move": (sizes.move, widths.move),
        "choice": (widths.move, widths.choice),
        "score": (widths.choice, 1),
        "seat": (sizes.seat, widths.seat),
        "seats": (4 * widths.seat, widths.table),
        "table": (sizes.table, widths.table),
        "value": (widths.table, widths.value),
        "coins": (widths.value, 4),
        "clue": (sizes.clue, widths.clue),
        "hunch": (widths.clue, widths.clue),
        "belief": (widths.clue, 1),
    }
    if judge:
        layers |= {JUDGE + name: layers[name] for name in POLICY_LAYERS}
        layers |= {f"{JUDGE}score": (widths.choice, 1 + sizes.fates)}
        layers |= {"fate": (widths.table, widths.value), "fates": (widths.value, 4 * sizes.fates)}
    return {**layers, **{f"{name}.bias": shape[1:] for name, shape in layers.items()}}


def widths_of(weights: Weights) -> Widths:
    return Widths(*(np.size(weights.get(f"{name}.bias", [])) for name in Widths._fields))


def layout_of(weights: Weights, layouts: Mapping[int, Sizes]) -> int:
    return next(number for number, sizes in layouts.items() if sizes.move == len(weights["move"]))


def has_judge(weights: Weights) -> bool:
    return f"{JUDGE}score" in weights


def policy(weights: Weights, seen: Any, moves: Any, owners: Any) -> Any:
    """A score for each move. `owners` says which row of `seen` it belongs to: that part is worked out only once."""
    return _rate_moves(weights, "", seen, moves, owners)[:, 0]


def judge(weights: Weights, seen: Any, moves: Any, owners: Any) -> Any:
    """For each move: the units still to be won, and then the log-odds of each fate."""
    return _rate_moves(weights, JUDGE, seen, moves, owners)


def _rate_moves(weights: Weights, whose: str, seen: Any, moves: Any, owners: Any) -> Any:
    hidden = _layer(weights, f"{whose}move", moves)
    hidden += _layer(weights, f"{whose}context", _relu(_layer(weights, f"{whose}seen", seen)))[owners]
    return _layer(weights, f"{whose}score", _relu(_layer(weights, f"{whose}choice", _relu(hidden))))


def critic(weights: Weights, seats: Any, table: Any) -> Any:
    return _coins(weights, _whole_table(weights, seats, table))


def critic_with_fates(weights: Weights, seats: Any, table: Any) -> tuple[Any, Any]:
    """Also the log-odds of each seat's fates. Only the judge's training asks for these."""
    hidden = _whole_table(weights, seats, table)
    fates = _layer(weights, "fates", _relu(_layer(weights, "fate", hidden)))
    return _coins(weights, hidden), fates.reshape(len(table), 4, weights["fates"].shape[1] // 4)


def _whole_table(weights: Weights, seats: Any, table: Any) -> Any:
    hands = _relu(_layer(weights, "seat", seats.reshape(-1, seats.shape[-1])))
    hidden = _layer(weights, "seats", hands.reshape(len(table), 4 * hands.shape[1]))
    hidden += _layer(weights, "table", table)
    return _relu(hidden)


def _coins(weights: Weights, whole_table: Any) -> Any:
    return _layer(weights, "coins", _relu(_layer(weights, "value", whole_table)))


def belief(weights: Weights, clues: Any) -> Any:
    return _layer(weights, "belief", _relu(_layer(weights, "hunch", _relu(_layer(weights, "clue", clues)))))[:, 0]


def chances(log_odds: Array) -> Array:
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
    """Writes the file whole or not at all."""
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        halves = {name: array.astype(np.float16) for name, array in weights.items()}
        np.savez_compressed(file, game=game, format=FORMAT, layout=layout, **halves)
    unfinished.replace(path)


def load(path: Path, game: str, layouts: Mapping[int, Sizes]) -> dict[str, Array]:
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
    wanted = shapes(layouts[int(found)], widths_of(arrays), has_judge(arrays))
    for name, shape in wanted.items():
        array = arrays.get(name)
        if array is None or array.shape != shape or not array.size:
            what = "is missing" if array is None else f"has shape {array.shape}, not {shape}"
            raise Refusal(RefusalCode.BAD_WEIGHTS, f"{path} doesn't fit this version's {game} net: {name} {what}")
        if array.dtype.kind != "f" or not np.isfinite(array).all():
            raise Refusal(
                RefusalCode.BAD_WEIGHTS, f"{path} is damaged: {name} holds something other than finite numbers"
            )
    return {name: arrays[name].astype(np.float32) for name in wanted}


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
