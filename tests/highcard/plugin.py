"""This plugin gives High Card only what every game must have: Easy and Medium."""

from chieubai.plugin import GamePlugin
from tests.highcard.game import HIGHCARD


def ranked(view):
    """Returns Medium's order of the moves: the highest card first."""
    return view.legal[::-1]


def play_at_random(view, chance, effort):
    return chance.choice(view.legal)


PLUGIN = GamePlugin(HIGHCARD, "tests.highcard", easy=play_at_random, ranked=ranked)
