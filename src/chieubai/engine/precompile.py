"""This script compiles a kernel into the cache, at low priority.

Run it as `python -m chieubai.engine.precompile chieubai.games.GAME.cpu`. If another process is compiling the same
kernel, such as one left by a worker that was replaced, it waits for that one's work.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module

if __name__ == "__main__":
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(5)
    import_module(sys.argv[1]).HARD.loaded()
