"""The Tiến lên CPUs. Each gets a View and nothing else."""

from chieubai.engine.config import HardConfig, Search, Widths
from chieubai.engine.hard import Hard
from chieubai.games.tienlen.cpu import easy, endings
from chieubai.games.tienlen.game import TIENLEN

HARD = Hard(
    HardConfig(
        TIENLEN,
        __name__,
        Widths(seen=192, move=160, choice=80, seat=80, table=192, value=64, clue=32),
        Search(work=16000, plies=7, moves=4, margin=7, coins_a_log_odd=0.25, doubt=1),
        usual_rules=("standard",),
        entropy_bonus=0.8,
        sure_wins=endings.sure_wins,
        blunders=easy.blunders,
    )
)
