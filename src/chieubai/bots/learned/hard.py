"""Hard as the rest of the program meets it: a bot, a list of hints, and a value for every legal move."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from chieubai.bots.learned.schooling import Schooling
from chieubai.game.deal import View

if TYPE_CHECKING:
    from chieubai.bots.learned.engine import Engine
    from chieubai.bots.learned.search import Opinion

_HINT_EFFORT = 0.5


@dataclass(frozen=True)
class Hard:
    schooling: Schooling
    weights: Path | None = None
    """The shipped ones, if None."""

    @cached_property
    def engine(self) -> "Engine":
        from threadpoolctl import threadpool_limits

        from chieubai.bots.learned import net
        from chieubai.bots.learned.engine import Engine

        threadpool_limits(1)  # these matrices are too small to share out, and other tables need the other cores
        kernel, path = self.schooling.kernel, self.weights or self.schooling.folder / "weights.npz"
        return Engine(kernel, net.load(path, self.schooling.game, kernel.sizes))

    def loaded(self) -> "Hard":
        """Bad weights are refused now, and not at the first move."""
        assert self.engine
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Hard, (self.schooling, self.weights)  # a worker loads its own engine

    def __call__(self, view: View, chance: Random, effort: float) -> str:
        from chieubai.bots.learned.search import best_move

        if len(view.legal) == 1:
            return view.legal[0]
        first = self._opinion(view, solve=effort > 0)
        return best_move(self.engine, view, first, effort, self.schooling.search, chance.getrandbits(64))

    def hints(self, view: View) -> list[str]:
        """The moves worth a thought, best first. A pass is among them only where it is the best."""
        best = self(view, Random(_seed(view)), _HINT_EFFORT)
        return [best, *(move for move in self._opinion(view, solve=False).moves if move not in (best, "pass"))]

    def values(self, view: View, effort: float = 1) -> dict[str, float]:
        """The coins that the seat can expect from here on, after each legal move. A view always gets the same."""
        import numpy as np

        from chieubai.bots.learned.search import try_moves

        engine, search = self.engine, self.schooling.search
        worlds = max(16, round(effort * search.work / len(view.legal) / (search.plies + 2)))
        moves = [engine.kernel.encode(view, move) for move in view.legal]
        chance = np.random.default_rng(_seed(view))
        results = try_moves(engine, engine.kernel.from_view(view), moves, worlds, search, chance)
        return dict(zip(view.legal, results.mean(axis=1).tolist(), strict=True))

    def _opinion(self, view: View, solve: bool) -> "Opinion":
        import numpy as np

        from chieubai.bots.learned.search import opinion

        first = opinion(self.engine, view)
        wins = self.schooling.sure_wins(view) if solve and self.schooling.sure_wins else ()
        if kept := [index for index, move in enumerate(first.moves) if not wins or move in wins]:
            return first._replace(moves=[first.moves[index] for index in kept], log_odds=first.log_odds[kept])
        moves = list(wins or view.legal)  # in suits or from a request's list that the kernel wouldn't have chosen
        return first._replace(moves=moves, log_odds=np.zeros(len(moves)))


def _seed(view: View) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(view.request()).encode()).digest()[:8])
