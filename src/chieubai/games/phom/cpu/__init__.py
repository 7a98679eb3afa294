"""This package holds the Phỏm CPUs, and Hard's settings. Each CPU gets a View and nothing else."""

from chieubai.engine.net_config import NetConfig, SearchSettings
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.engine.net_sizes import LayerWidths
from chieubai.games.phom.cpu.last_turn import wasteful_moves
from chieubai.games.phom.game import PHOM

HARD = NetEvaluator(
    NetConfig(
        PHOM,
        __name__,
        outcomes=("first", "mom", "den"),
        widths=LayerWidths(seen=64, move=128, choice=64, seat=64, table=128, value=48, clue=32),
        # Search shows no gain in play, so it tries one move. Reviews and `--values` still use it.
        search=SearchSettings(work=16000, plies=3, moves=1, margin=7, coins_a_log_odd=0.15, policy_error=0.7),
        usual_rules=("standard",),
        entropy_bonus=0.5,
        blunders=wasteful_moves,
    )
)
