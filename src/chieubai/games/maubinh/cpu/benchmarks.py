"""Sets this game's speed targets for `chieubai bench`. They are here because shared code names no game."""

REPLAYS_A_SECOND = 1000
