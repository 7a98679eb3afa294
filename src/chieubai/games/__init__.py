"""One package for each game: its rules at the top, then `cpu/`, `coach/` and `web/`."""
