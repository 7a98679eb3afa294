"""Sets this game's speed targets for `chieubai bench`. They are here because shared code names no game."""

REPLAYS_A_SECOND = 1000
OVER_OPEN_SPIEL = 10
"""The kernel should make random moves this many times as fast as OpenSpiel's Dou Dizhu."""
