"""This module puts Mậu binh's rules, CPUs and coach together, for the registry."""

from chieubai.games.maubinh.coach import COACH
from chieubai.games.maubinh.cpu import HARD, easy, medium
from chieubai.games.maubinh.game import MAUBINH
from chieubai.plugin import GamePlugin

PLUGIN = GamePlugin(MAUBINH, "chieubai.games.maubinh", easy.choose, medium.ranked, HARD, COACH)
