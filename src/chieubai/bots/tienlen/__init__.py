"""The Tiến lên CPUs."""

from chieubai.bots.kit import Kit
from chieubai.bots.tienlen import easy, hard, medium
from chieubai.tienlen.game import TIENLEN

KIT = Kit(TIENLEN, {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}, hard.hints, replay_target=1000)
