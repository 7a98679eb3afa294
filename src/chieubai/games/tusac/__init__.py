"""Implements Tứ Sắc: the rules are here, then come `cpu/`, `coach/` and `web/`. `plugin.py` puts them together."""
