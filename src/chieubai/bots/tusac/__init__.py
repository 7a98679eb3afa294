"""The Tứ Sắc CPUs."""

from chieubai.bots.kit import Kit, Targets
from chieubai.bots.learned.hard import Hard
from chieubai.bots.learned.schooling import Schooling, Search, Widths
from chieubai.bots.tusac import easy, medium
from chieubai.bots.tusac.spaces import SPACES
from chieubai.bots.tusac.timing import time_afresh
from chieubai.tusac.game import TUSAC

SCHOOLING = Schooling(
    TUSAC.name,
    __name__,
    Widths(seen=48, move=96, choice=48, seat=64, table=128, value=48, clue=32),
    Search(work=16000, plies=3, moves=4, margin=7, coins_a_log_odd=0.12, doubt=0.7),
    usual_rules=("standard", "standard", "traditional"),
    curiosity=0.3,
)
TARGETS = Targets(replays_a_second=300, over_open_spiel=5, timed={"arrange": time_afresh})
KIT = Kit.of(TUSAC, easy.choose, medium.ranked, Hard(SCHOOLING), SPACES, TARGETS)
