"""Compiles a kernel into the cache, at low priority: `python -m chieubai.engine.precompile chieubai.GAME.cpu`."""

import os
import sys
from contextlib import suppress
from importlib import import_module

if __name__ == "__main__":
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(5)
    import_module(sys.argv[1]).HARD.loaded()
