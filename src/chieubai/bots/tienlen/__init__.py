"""The Tiến lên CPUs."""

from chieubai.bots.kit import Kit, Targets
from chieubai.bots.learned.hard import Hard
from chieubai.bots.learned.schooling import Schooling, Search, Widths
from chieubai.bots.tienlen import easy, endings, medium
from chieubai.bots.tienlen.spaces import SPACES
from chieubai.tienlen.game import TIENLEN

SCHOOLING = Schooling(
    TIENLEN.name,
    __name__,
    Widths(seen=192, move=160, choice=64, seat=80, table=192, value=64, clue=32),
    Search(work=16000, plies=7, moves=4, margin=7, coins_a_log_odd=0.25, doubt=1),
    usual_rules=("standard",),
    curiosity=1.0,
    sure_wins=endings.sure_wins,
    blunders=easy.blunders,
)
KIT = Kit.of(
    TIENLEN, easy.choose, medium.ranked, Hard(SCHOOLING), SPACES, Targets(replays_a_second=1000, over_open_spiel=20)
)
