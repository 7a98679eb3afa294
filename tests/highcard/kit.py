from chieubai.kit import Kit, play_at_random
from tests.highcard.game import HIGHCARD


def ranked(view):
    return view.legal[::-1]


KIT = Kit(HIGHCARD, "tests.highcard", easy=play_at_random, ranked=ranked)
