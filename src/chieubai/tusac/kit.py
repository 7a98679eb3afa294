from chieubai.kit import Kit
from chieubai.tusac.coach import COACH
from chieubai.tusac.cpu import HARD, easy, medium
from chieubai.tusac.cpu.spaces import SPACES
from chieubai.tusac.game import TUSAC

KIT = Kit(TUSAC, "chieubai.tusac", easy.choose, medium.ranked, HARD, COACH, SPACES)
