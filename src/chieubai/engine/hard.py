"""Hard as the rest of the program meets it: a bot, and what it expects of every legal move."""

import hashlib
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from chieubai.core.deal import View
from chieubai.engine.config import HardConfig

if TYPE_CHECKING:
    from chieubai.engine.engine import Engine
    from chieubai.engine.forecast import Forecast, Guess
    from chieubai.engine.kernel import Array
    from chieubai.engine.net import Weights
    from chieubai.engine.search import Opinion

PARTS = ("history", "beliefs", "solver")


@dataclass(frozen=True)
class Hard:
    config: HardConfig
    weights: "Path | Weights | None" = None
    """A file, or what was read from one. The shipped ones, if None."""
    without: frozenset[str] = frozenset()
    """Any of PARTS, left out to measure what it adds."""
    compiled: bool = True
    """Uncompiled, it plays the same moves with no wait for the compiler, but is too slow to search."""

    @cached_property
    def engine(self) -> "Engine":
        from chieubai.engine import net
        from chieubai.engine.engine import Engine

        if sys.platform != "emscripten":  # a browser has no threads
            from threadpoolctl import threadpool_limits

            threadpool_limits(1)  # these matrices are too small to share out, and other tables need the other cores
        config, weights = self.config, self.weights or self.config.folder / "weights.npz"
        uncompiled = config.uncompiled_kernel
        weights = net.load(weights, config.game.name, uncompiled.layouts) if isinstance(weights, Path) else weights
        return Engine(config.kernel if self.compiled else uncompiled, weights)

    def loaded(self) -> "Hard":
        """Loads the net and the kernel now, so that bad weights are refused before the first move."""
        assert self.engine
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Hard, (self.config, self.weights, self.without, self.compiled)  # a worker loads its own engine

    def __call__(self, view: View, chance: Random, effort: float) -> str:
        from chieubai.engine.search import best_move

        if len(view.legal) == 1:
            return view.legal[0]
        first = self._shortlist(view, solve=effort > 0 and "solver" not in self.without)
        search = self.config.search._replace(beliefs=float("beliefs" not in self.without))
        return best_move(self.engine, view, first, effort, search, chance.getrandbits(64))

    def pick(self, view: View, effort: float) -> str:
        """Its move, but with the solver even at effort 0. A view always gets the same."""
        return self(view, Random(_seed(view)), effort) if effort else self._shortlist(view, solve=True).moves[0]

    def forecasts(self, view: View, also: Iterable[str] = ()) -> "dict[str, Forecast]":
        from chieubai.engine.forecast import forecasts

        return forecasts(self.engine, view, also)

    def guesses(self, view: View, moves: Sequence[str]) -> "list[Guess]":
        """What might follow each of these moves. A view always gets the same."""
        from chieubai.engine.forecast import guesses

        return guesses(self.engine, view, moves, _seed(view))

    def values(self, view: View, effort: float = 1) -> dict[str, float]:
        """The coins that the seat can expect from here on, after each legal move."""
        return dict(zip(view.legal, self.trials(view, view.legal, effort).mean(axis=1).tolist(), strict=True))

    def trials(self, view: View, moves: Sequence[str], effort: float) -> "Array":
        """Those coins for each of these moves, in each of many guessed worlds. A view always gets the same."""
        import numpy as np

        from chieubai.engine.search import try_moves

        engine, search = self.engine, self.config.search
        worlds = max(16, round(effort * search.work / len(moves) / (search.plies + 2)))
        encoded, chance = [engine.kernel.encode(view, move) for move in moves], np.random.default_rng(_seed(view))
        return try_moves(engine, engine.kernel.from_view(view), encoded, worlds, search, chance)

    def _shortlist(self, view: View, solve: bool) -> "Opinion":
        from chieubai.engine.search import opinion

        wins = self.config.sure_wins(view) if solve and self.config.sure_wins else ()
        blunders = self.config.blunders(view) if self.config.blunders else ()
        first = opinion(self.engine, view, remember="history" not in self.without)
        return first.among(wins or [m for m in view.legal if m not in blunders] or view.legal)


def _seed(view: View) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(view.request()).encode()).digest()[:8])
