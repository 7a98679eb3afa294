"""This package holds the Tiến lên CPUs, and Hard's settings. Each CPU gets a View and nothing else."""

from chieubai.climbing.cpu import easy
from chieubai.engine.net_config import NetConfig, SearchSettings
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.engine.net_sizes import LayerWidths
from chieubai.games.tienlen.cpu import endgame_solver
from chieubai.games.tienlen.game import TIENLEN

HARD = NetEvaluator(
    NetConfig(
        TIENLEN,
        __name__,
        outcomes=("first", "last", "frozen", "stuck"),
        widths=LayerWidths(seen=192, move=160, choice=80, seat=80, table=192, value=64, clue=32),
        search=SearchSettings(work=16000, plies=7, moves=4, margin=7, coins_a_log_odd=0.25, policy_error=1),
        usual_rules=("standard",),
        entropy_bonus=0.8,
        sure_wins=endgame_solver.sure_wins,
        blunders=easy.blunders,
    )
)
