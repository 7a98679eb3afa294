"""This module puts Tứ Sắc's rules, CPUs and coach together, for the registry."""

from chieubai.games.tusac.coach import COACH
from chieubai.games.tusac.cpu import HARD, easy, medium
from chieubai.games.tusac.cpu.env_spaces import SPACES
from chieubai.games.tusac.game import TUSAC
from chieubai.plugin import GamePlugin

PLUGIN = GamePlugin(TUSAC, "chieubai.games.tusac", easy.choose, medium.ranked, HARD, COACH, SPACES)
