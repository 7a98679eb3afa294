"""Compiles a kernel into the cache, at low priority: `python -m chieubai.engine.precompile chieubai.GAME.cpu`."""

import os
import sys
from contextlib import nullcontext, suppress
from importlib import import_module

from filelock import FileLock

if __name__ == "__main__":
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(5)
    hard = import_module(sys.argv[1]).HARD
    # A worker that is replaced leaves its compiler running, so the next waits for that one's work.
    with FileLock(f"{hard.config.cache}.lock") if hard.config.cache else nullcontext():
        hard.loaded()
