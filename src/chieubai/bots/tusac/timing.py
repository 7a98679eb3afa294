import time
from random import Random

from chieubai.tusac.arrange import arrange, forget
from chieubai.tusac.cards import DECK, HAND_SIZE, each, gather
from chieubai.tusac.rules import STANDARD


def time_afresh(chance: Random) -> float:
    """The best arrangement of 21 random cards, with no earlier one remembered."""
    hand = gather(chance.sample(each(DECK), HAND_SIZE + 1))
    forget()
    began = time.perf_counter()
    arrange(hand, STANDARD)
    return time.perf_counter() - began
