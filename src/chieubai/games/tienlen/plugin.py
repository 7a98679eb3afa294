"""This module puts Tiến lên's rules, CPUs and coach together, for the registry."""

from chieubai.climbing.cpu import easy
from chieubai.games.tienlen.coach import COACH
from chieubai.games.tienlen.cpu import HARD, medium
from chieubai.games.tienlen.cpu.env_spaces import SPACES
from chieubai.games.tienlen.game import TIENLEN
from chieubai.plugin import GamePlugin

PLUGIN = GamePlugin(TIENLEN, "chieubai.games.tienlen", easy.choose, medium.ranked, HARD, COACH, SPACES)
