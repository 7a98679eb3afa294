"""Runs the command line, but reshuffles any deal that is won as it is dealt.

One deal in thirty is, which would fail tests at random.
"""

from functools import partial

from chieubai.cli.main import main as run
from chieubai.registry import GAMES


def playable(shuffle, *args):
    while (deal := shuffle(*args)).over:
        pass
    return deal


def main():
    for plugin in GAMES.values():
        object.__setattr__(plugin.game, "shuffle", partial(playable, plugin.game.shuffle))
    run()


if __name__ == "__main__":
    main()
