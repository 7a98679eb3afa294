"""This package holds the Tứ Sắc CPUs, and Hard's settings. Each CPU gets a View and nothing else."""

from chieubai.engine.net_config import NetConfig, SearchSettings
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.engine.net_sizes import LayerWidths
from chieubai.games.tusac.game import TUSAC

HARD = NetEvaluator(
    NetConfig(
        TUSAC,
        __name__,
        outcomes=("first", "feeds"),
        widths=LayerWidths(seen=48, move=112, choice=64, seat=64, table=128, value=48, clue=32),
        # Search shows no gain in play, so it tries one move. Reviews and `--values` still use it.
        search=SearchSettings(work=16000, plies=3, moves=1, margin=7, coins_a_log_odd=0.12, policy_error=0.7),
        usual_rules=("standard", "standard", "traditional"),
        entropy_bonus=0.3,
    )
)
