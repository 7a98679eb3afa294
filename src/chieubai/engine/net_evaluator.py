"""This evaluator values moves with a game's trained nets, and searches with its kernel.

NumPy and the modules that need it are imported on first use, because a phone opens a table before NumPy is unpacked.
"""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from chieubai.core.deal import View
from chieubai.engine.evaluator import Continuation, Evaluator, Forecast, seed_of
from chieubai.engine.kernel_cache import can_compile
from chieubai.engine.net_config import NetConfig

if TYPE_CHECKING:
    from chieubai.engine.batch_engine import BatchEngine
    from chieubai.engine.kernel import Array
    from chieubai.engine.net import Weights
    from chieubai.engine.search import PolicyRanking

OPTIONAL_PARTS = ("history", "beliefs", "solver")
"""The parts of Hard that the arena can leave out, to measure what each adds."""

_FEWEST_GUESSES = 16


@dataclass(frozen=True)
class NetEvaluator(Evaluator):
    """Plays the policy net's best move, which search may overrule, and forecasts with the value net."""

    config: NetConfig
    weights: "Path | Weights | None" = None
    """A weights file, or the arrays that were read from one. None means the shipped file."""
    without: frozenset[str] = frozenset()
    """Those of `OPTIONAL_PARTS` that are left out."""

    @property
    def engine(self) -> "BatchEngine":
        """The kernel and the weights, which are loaded on first use. The kernel is compiled only for search."""
        # Not a cached_property: Python 3.11 has one lock for all instances, so tables would wait for the compiler.
        if "_engine" not in vars(self):
            vars(self)["_engine"] = self._load_engine()
        engine: BatchEngine = vars(self)["_engine"]
        return engine

    def __reduce__(self) -> tuple[object, ...]:
        """Leaves the engine out of a pickle, so that each worker loads its own."""
        return partial(type(self), can_search=self.can_search), (self.config, self.weights, self.without)

    @property
    def outcomes(self) -> Sequence[str]:
        return self.config.outcomes

    @property
    def usual_rules(self) -> Sequence[str]:
        return self.config.usual_rules

    def __call__(self, view: View, chance: Random, effort: float) -> str:
        from chieubai.engine.search import searched_move

        if len(view.legal) == 1:
            return view.legal[0]
        ranking = self._shortlist(view, solve=effort > 0 and "solver" not in self.without)
        search = self.config.search._replace(beliefs=float("beliefs" not in self.without))
        return searched_move(self.engine, view, ranking, effort, search, chance.getrandbits(64))

    def best_move(self, view: View, effort: float) -> str:
        """Returns Hard's move, but uses the endgame solver even at effort 0."""
        return self(view, Random(seed_of(view)), effort) if effort else self._shortlist(view, solve=True).moves[0]

    def forecasts(self, view: View, also: Iterable[str] = ()) -> dict[str, Forecast]:
        from chieubai.engine.net_forecasts import forecasts

        return forecasts(self.engine, self.outcomes, view, also)

    def continuations(self, view: View, moves: Sequence[str]) -> list[Continuation]:
        from chieubai.engine.net_forecasts import continuations

        return continuations(self.engine, view, moves, seed_of(view))

    def sample_coins(self, view: View, moves: Sequence[str], effort: float) -> "Array":
        import numpy as np

        from chieubai.engine.search import try_moves

        engine, search = self.engine, self.config.search
        guesses = max(_FEWEST_GUESSES, search.guesses_a_move(len(moves), effort))
        encoded, chance = [engine.kernel.encode(view, move) for move in moves], np.random.default_rng(seed_of(view))
        return try_moves(engine, engine.kernel.from_view(view), encoded, guesses, search, chance)

    def loaded(self) -> Self:
        """Loads the weights and the kernel now, so that bad weights are refused before the first move."""
        assert self.engine
        return self

    @property
    def has_value_net(self) -> bool:
        """Whether the weights can give `forecasts`. Those that were trained with no judge can only play."""
        from chieubai.engine import net

        return net.has_value_net(self.engine.weights)

    @property
    def weights_file(self) -> Path:
        return self.config.folder / "weights.npz"

    @property
    def search_is_supported(self) -> bool:
        return can_compile()

    @property
    def needs_compiling(self) -> bool:
        return self.config.needs_compiling

    @property
    def compile_command(self) -> list[str] | None:
        if self.needs_compiling and self.config.cache:  # with no cache, the other process's work would be lost
            return [sys.executable, "-m", "chieubai.engine.precompile", self.config.package]
        return None

    @property
    def slow_start(self) -> str | None:
        return self.config.slow_start if self.can_search else None

    def _load_engine(self) -> "BatchEngine":
        from chieubai.engine import net
        from chieubai.engine.batch_engine import BatchEngine

        if sys.platform != "emscripten":  # a browser has no threads
            from threadpoolctl import threadpool_limits

            threadpool_limits(1)  # these matrices are too small to share out, and other tables need the other cores
        config, weights = self.config, self.weights or self.weights_file
        uncompiled = config.uncompiled_kernel
        weights = net.load(weights, config.game.name, uncompiled.layouts) if isinstance(weights, Path) else weights
        return BatchEngine(config.kernel if self.can_search else uncompiled, weights)

    def _shortlist(self, view: View, solve: bool) -> "PolicyRanking":
        """Ranks the sure wins if `solve` finds any, and otherwise the moves that no house rule punishes."""
        from chieubai.engine.search import rank_moves

        wins = self.config.sure_wins(view) if solve and self.config.sure_wins else ()
        blunders = self.config.blunders(view) if self.config.blunders else ()
        ranking = rank_moves(self.engine, view, use_history="history" not in self.without)
        return ranking.among(wins or [move for move in view.legal if move not in blunders] or view.legal)
