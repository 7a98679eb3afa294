"""Saves all that lasts. `interface.py` lists the calls, and `sqlite/` and `postgres/` run them with the same `sql/`."""
