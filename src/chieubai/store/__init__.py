"""Saves all that lasts. `store.py` lists the calls, and `sqlite/` and `postgres/` run them with the same `sql/`."""
