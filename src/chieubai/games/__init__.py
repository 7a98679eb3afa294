"""Holds one package for each game, with its rules at the top and then `cpu/`, `coach/` and `web/`."""
