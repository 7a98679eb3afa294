"""Where compiled kernels are kept, and whether what is there can be trusted."""

import hashlib
import os
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_SEAL = "checksum"


def can_compile() -> bool:
    return find_spec("numba") is not None


@cache
def cache_folder(kernel: Path) -> Path | None:
    """Named for all of a kernel's sources, since numba notices changes only in the file that it is compiling."""
    from importlib.metadata import version  # a phone has no use for these

    import platformdirs

    game = kernel.parents[1]  # the kernel takes constants from its rules
    files = sorted([*Path(__file__).parent.glob("compile?.py"), *kernel.glob("*.py"), *game.glob("*.py")])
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


def is_whole(folder: Path) -> bool:
    """Whether a kernel was compiled into the folder, and is unchanged. numba would run damaged code unchecked."""
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def seal(folder: Path) -> None:
    if not is_whole(folder):
        (folder / _SEAL).write_bytes(_checksum(folder))


def clear(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)


def _checksum(folder: Path) -> bytes:
    checksum = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb[ic]")):
        checksum.update(file.name.encode() + file.read_bytes())
    return checksum.digest()
