"""How one game's Hard is trained and how it searches. This is light to import: numba loads only with the kernel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from chieubai.core.deal import Game
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.cache import cache_folder, can_compile, is_whole

if TYPE_CHECKING:
    from chieubai.engine.kernel import Kernel


class Widths(NamedTuple):
    """Of the nets' hidden layers, by the layers' names."""

    seen: int
    move: int
    choice: int
    seat: int
    table: int
    value: int
    clue: int


class Search(NamedTuple):
    work: int
    """Positions judged for one move, at effort 1."""
    plies: int
    """Real choices played out before the critic judges."""
    moves: int
    margin: float
    """Only so many moves are tried, and only within these log-odds of the policy's best."""
    coins_a_log_odd: float
    doubt: float
    """How far the policy's opinion is usually out, in coins."""
    beliefs: float = 1
    """0 guesses the hidden hands evenly."""


@dataclass(frozen=True)
class HardConfig:
    game: Game
    package: str
    """Holds `HARD`, `kernel` and the shipped `weights.npz`."""
    widths: Widths
    search: Search
    usual_rules: Sequence[str]
    """Most deals in training use these, and the rest use random options."""
    entropy_bonus: float
    """What a unit of entropy is worth, in coins, when training begins."""
    sure_wins: Callable[[Any], Sequence[str]] | None = None
    blunders: Callable[[Any], Sequence[str]] | None = None
    """Moves that house rules punish. Hard makes one only when it must, whatever the net thinks."""

    @property
    def folder(self) -> Path:
        return Path(str(import_module(self.package).__file__)).parent

    @property
    def needs_compiling(self) -> bool:
        """Whether `kernel` would take a minute to get."""
        return can_compile() and not ((cache := self.cache) and is_whole(cache))

    @property
    def slow_start(self) -> str | None:
        """Why a Hard that wants its kernel compiled is about to keep someone waiting, if it is."""
        if not can_compile():
            return "numba isn't installed, so Hard runs uncompiled. Its search is then hundreds of times slower."
        if self.needs_compiling:
            return f"Compiling Hard for {self.game.title}. This happens once, and takes about a minute."
        return None

    @property
    def cache(self) -> Path | None:
        return cache_folder(self.folder / "kernel")

    @property
    def kernel(self) -> "Kernel":
        """Compiled, if numba is installed."""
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
        return cast("Kernel", import_module(f"{self.package}.kernel").make_kernel(lambda entry: entry))
