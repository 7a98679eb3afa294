from chieubai.game.deal import Game
from chieubai.tienlen.deal import set_up, shuffle
from chieubai.tienlen.events import describe
from chieubai.tienlen.reading import read_move
from chieubai.tienlen.request import read_request
from chieubai.tienlen.rules import RULEBOOK

TIENLEN = Game("tienlen", "Tiến lên", RULEBOOK, shuffle, set_up, read_request, read_move, describe)
