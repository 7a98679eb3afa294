"""Tiến lên: the rules here, then `cpu/`, `coach/` and `web/`. `kit.py` puts them together."""
