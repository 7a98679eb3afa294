"""The Tứ Sắc CPUs. Each gets a View and nothing else."""

from chieubai.engine.config import HardConfig, Search, Widths
from chieubai.engine.hard import Hard
from chieubai.games.tusac.game import TUSAC

HARD = Hard(
    HardConfig(
        TUSAC,
        __name__,
        Widths(seen=48, move=112, choice=64, seat=64, table=128, value=48, clue=32),
        # Search shows no gain in play, so it tries one move. Reviews and `--values` still use it.
        Search(work=16000, plies=3, moves=1, margin=7, coins_a_log_odd=0.12, doubt=0.7),
        usual_rules=("standard", "standard", "traditional"),
        entropy_bonus=0.3,
    )
)
