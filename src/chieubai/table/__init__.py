"""A table over many deals, as a state machine with no I/O, threads or clock. Start at `table.py`."""
