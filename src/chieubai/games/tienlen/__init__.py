"""Implements Tiến lên: the rules are here, then come `cpu/`, `coach/` and `web/`. `kit.py` puts them together."""
