"""What `bench` expects of this game."""

REPLAYS_A_SECOND = 1000
OVER_OPEN_SPIEL = 20
