from chieubai.kit import Kit
from chieubai.tienlen.coach import COACH
from chieubai.tienlen.cpu import HARD, easy, medium
from chieubai.tienlen.cpu.spaces import SPACES
from chieubai.tienlen.game import TIENLEN

KIT = Kit(TIENLEN, "chieubai.tienlen", easy.choose, medium.ranked, HARD, COACH, SPACES)
