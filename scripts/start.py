"""Installs Chiếu Bài if need be, and runs it. `start-windows.bat` uses this, since Windows can't run ./play."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv-windows"
"""Not .venv, since this is emptied at each install, and that may be a developer's own."""
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed-start"


def install() -> None:
    """Makes the environment afresh and installs into it, unless that was done here for this pyproject.toml."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + sys.version.encode())
    if PYTHON.exists() and STAMP.is_file() and STAMP.read_text() == wanted.hexdigest():
        return
    print(f"Installing into {VENV.name}. This happens once, and takes a minute or two.", flush=True)
    venv.create(VENV, clear=True, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--only-binary", "numba,llvmlite", "--editable", str(ROOT)]):
        sys.exit("The install failed; pip says why above. Check the network, and try again.")
    STAMP.write_text(wanted.hexdigest())


def main() -> int:
    try:
        install()
        return subprocess.call([str(PYTHON), "-m", "chieubai", *sys.argv[1:]])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The install failed: {error}. If the game is running already, close it first.")
    except KeyboardInterrupt:  # the game has had it too, and is stopping
        return 0


if __name__ == "__main__":
    sys.exit(main())
