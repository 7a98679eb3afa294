"""All that is kept. `interface.py` says what a store must do, and each folder here is one store."""
