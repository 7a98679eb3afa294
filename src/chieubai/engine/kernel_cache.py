"""This module finds the folder in which a compiled kernel is cached, and checks that the cache isn't damaged."""

import hashlib
import os
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_CHECKSUM_FILE = "checksum"
_SHARED_SOURCES = (
    "core/deck.py",
    "climbing/cards.py",
    "engine/kernel_cards.py",
    "engine/kernel_helpers.py",
    "engine/compiler.py",
)
"""The files outside a game's package that its compiled code is made from."""


def can_compile() -> bool:
    """Returns whether numba is installed."""
    return find_spec("numba") is not None


@cache
def cache_folder(kernel: Path) -> Path | None:
    """Makes and returns the cache folder for the kernel in that folder. Returns None if it can't be written.

    Its name has a hash of all the kernel's sources, since numba notices changes only in the file that it is compiling.
    """
    from importlib.metadata import version  # a phone has no use for these

    import platformdirs

    game = kernel.parents[1]  # the kernel takes constants from its rules
    shared = [Path(__file__).parents[1] / name for name in _SHARED_SOURCES]
    files = sorted([*shared, *kernel.glob("*.py"), *game.glob("*.py")])
    stamp = hashlib.sha256(f"{kernel} {sys.version} {version('numba')}".encode())
    for file in files:
        stamp.update(file.read_bytes() + str(file.stat().st_mtime).encode())
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("chieubai", appauthor=False))
    folder = root / f"{game.name}-{stamp.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(root, os.W_OK) and os.access(folder, os.W_OK) else None


def is_intact(folder: Path) -> bool:
    """Returns whether the folder holds a whole, unchanged kernel. numba would run damaged code unchecked."""
    try:
        return (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder)
    except OSError:
        return False


def write_checksum(folder: Path) -> None:
    """Records the folder's contents as intact."""
    if not is_intact(folder):
        (folder / _CHECKSUM_FILE).write_bytes(_checksum(folder))


def clear(folder: Path) -> None:
    """Empties the folder."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)


def _checksum(folder: Path) -> bytes:
    checksum = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb[ic]")):
        checksum.update(file.name.encode() + file.read_bytes())
    return checksum.digest()
