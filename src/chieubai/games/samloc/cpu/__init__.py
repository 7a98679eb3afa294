"""This package holds the Sâm lốc CPUs, and Hard's settings. Each CPU gets a View and nothing else."""

from chieubai.engine.net_config import NetConfig, SearchSettings
from chieubai.engine.net_sizes import LayerWidths
from chieubai.games.samloc.cpu.hard import SamLocEvaluator
from chieubai.games.samloc.game import SAMLOC

HARD = SamLocEvaluator(
    NetConfig(
        SAMLOC,
        __name__,
        outcomes=("first", "frozen", "stuck", "den"),
        widths=LayerWidths(seen=96, move=128, choice=64, seat=64, table=128, value=48, clue=32),
        search=SearchSettings(work=16000, plies=5, moves=4, margin=7, coins_a_log_odd=0.2, policy_error=0.8),
        usual_rules=("standard",),
        entropy_bonus=0.6,
    )
)
