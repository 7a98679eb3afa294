"""These settings say how one game's nets are trained and how they search. Importing them loads no NumPy or numba."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from chieubai.core.deal import Game
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.kernel_cache import cache_folder, can_compile, is_intact
from chieubai.engine.net_sizes import LayerWidths

if TYPE_CHECKING:
    from chieubai.engine.kernel import Kernel


class SearchSettings(NamedTuple):
    """How much Hard searches, and how far it trusts the search over its policy net."""

    work: int
    """The positions evaluated for one move, at effort 1."""
    plies: int
    """The unforced moves that are played out before the critic values the position."""
    moves: int
    """The most moves that are tried."""
    margin: float
    """A move is tried only if it is within these log-odds of the policy's best."""
    coins_a_log_odd: float
    """The coins that one unit of the policy's log-odds is taken to be worth."""
    policy_error: float
    """How far that estimate is usually out, in coins."""
    beliefs: float = 1
    """The weight of the belief net in guessing the hidden hands. At 0 they are guessed evenly."""

    def guesses_a_move(self, moves: int, effort: float) -> int:
        """Returns the number of guessed deals that each of so many moves can be tried in."""
        return round(effort * self.work / moves / (self.plies + 2))


@dataclass(frozen=True)
class NetConfig:
    """Describes one game's nets and search, and loads its kernel."""

    game: Game
    package: str
    """The package that holds `HARD`, `kernel` and the shipped `weights.npz`."""
    outcomes: Sequence[str]
    """The names of the ways for a seat's deal to end, in the order in which the kernel reports them."""
    widths: LayerWidths
    search: SearchSettings
    usual_rules: Sequence[str]
    """Most deals in training use these, and the rest use random options."""
    entropy_bonus: float
    """What a unit of entropy is worth, in coins, when training begins."""
    sure_wins: Callable[[Any], Sequence[str]] | None = None
    """Returns a view's moves that are proved to win, if the game has an endgame solver."""
    blunders: Callable[[Any], Sequence[str]] | None = None
    """Returns a view's moves that house rules punish. Hard makes one only when it must, whatever the net says."""

    @property
    def folder(self) -> Path:
        return Path(str(import_module(self.package).__file__)).parent

    @property
    def needs_compiling(self) -> bool:
        """Whether `kernel` would have to be compiled, which takes about a minute."""
        return can_compile() and not ((cache := self.cache) and is_intact(cache))

    @property
    def slow_start(self) -> str | None:
        """A sentence that says why search is about to keep someone waiting, or None if it isn't."""
        if not can_compile():
            return "numba isn't installed, so Hard runs uncompiled. Its search is then hundreds of times slower."
        if self.needs_compiling:
            return f"Compiling Hard for {self.game.title}. This happens once, and takes about a minute."
        return None

    @property
    def cache(self) -> Path | None:
        """The folder for the compiled kernel, or None if none can be written."""
        return cache_folder(self.folder / "kernel")

    @property
    def kernel(self) -> "Kernel":
        """The kernel, which is compiled if numba is installed."""
        if not can_compile():
            return self.uncompiled_kernel
        try:
            from chieubai.engine.compiler import compile_kernel
        except ImportError as error:
            raise Refusal(
                RefusalCode.NO_SEARCH, f"numba can't be loaded ({error}): reinstall it, or uninstall it"
            ) from None
        return compile_kernel(self.package, self.game)

    @property
    def uncompiled_kernel(self) -> "Kernel":
        """The kernel as plain Python."""
        return cast("Kernel", import_module(f"{self.package}.kernel").make_kernel(lambda entry: entry))
