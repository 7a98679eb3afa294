"""Where compiled kernels are kept."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs


@cache
def cache_folder(kernel: Path) -> Path | None:
    """Named for all of a kernel's sources, since numba notices changes only in the file that it is compiling."""
    files = [Path(__file__).with_name("compiled.py"), *sorted(kernel.glob("[!_]*.py"))]  # __init__ compiles nothing
    stamp = hashlib.sha256(f"{kernel} {sys.version} {version('numba')}".encode())
    for file in files:
        stamp.update(file.read_bytes() + str(file.stat().st_mtime).encode())
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("chieubai", appauthor=False))
    folder = root / f"{kernel.parent.name}-{stamp.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
