"""This module puts Sâm lốc's rules, CPUs and coach together, for the registry."""

from chieubai.games.samloc.coach import COACH
from chieubai.games.samloc.cpu import HARD, easy, medium
from chieubai.games.samloc.cpu.env_spaces import SPACES
from chieubai.games.samloc.game import SAMLOC
from chieubai.plugin import GamePlugin

PLUGIN = GamePlugin(SAMLOC, "chieubai.games.samloc", easy.choose, medium.ranked, HARD, COACH, SPACES)
