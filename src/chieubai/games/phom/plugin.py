"""This module puts Phỏm's rules, CPUs and coach together, for the registry."""

from chieubai.games.phom.coach import COACH
from chieubai.games.phom.cpu import HARD, easy, medium
from chieubai.games.phom.cpu.env_spaces import SPACES
from chieubai.games.phom.game import PHOM
from chieubai.plugin import GamePlugin

PLUGIN = GamePlugin(PHOM, "chieubai.games.phom", easy.choose, medium.ranked, HARD, COACH, SPACES)
