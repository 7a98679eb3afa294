"""All that is kept. `interface.py` says what a store must do; `sqlite/` and `postgres/` do it with the same `sql/`."""
