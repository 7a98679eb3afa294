"""Tests how ./play makes its environment, with a stand-in for the package so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pip
import pytest

ROOT = Path(__file__).parents[1]
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

FILES = {
    "standin.py": "import sys\\ndef main(): print(sys.prefix)",
    "chieubai/__main__.py": "import standin; standin.main()",
    "standin-1.dist-info/METADATA": "Metadata-Version: 2.1\\nName: standin\\nVersion: 1",
    "standin-1.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any",
    "standin-1.dist-info/entry_points.txt": "[console_scripts]\\nchieubai = standin:main",
    "standin-1.dist-info/RECORD": "",
}

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/standin-1-py3-none-any.whl", "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(name, text)
    return "standin-1-py3-none-any.whl"
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Makes a small checkout. Its environments borrow this one's pip, since installing their own would be slow."""
    (tools := tmp_path / "tools").mkdir()
    (tools / "pip").symlink_to(Path(pip.__file__).parent)
    (tools / "python3").write_text(
        f'#!/bin/sh\n[ "$2" = venv ] && set -- "$@" --without-pip\nexec "{sys.executable}" "$@"'
    )
    (tools / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(tools))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_REQUIRE_VIRTUALENV", "1")  # so that even a failure can't touch the system's Python
    (folder := tmp_path.resolve() / "a checkout" / "scripts").mkdir(parents=True)
    for name in ("play", "scripts/venv.sh", "scripts/start.py", "start-mac.command"):
        shutil.copy(ROOT / name, folder.parent / name)
    (folder.parent / "pyproject.toml").write_text(PYPROJECT)
    (folder.parent / "backend.py").write_text(BACKEND)
    return folder.parent


def play(checkout):
    """Checks that it ran in the checkout's own environment, and returns whether it installed."""
    done = subprocess.run([checkout / "play"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{checkout}/.venv\n"), done.stderr
    return "Installing" in done.stderr


def test_first_runs_at_once_install_once_and_a_venv_without_its_config_is_made_again(checkout):
    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(play, [checkout] * 3)) == [False, False, True]
    (checkout / ".venv/pyvenv.cfg").unlink()
    assert (play(checkout), play(checkout)) == (True, False)


@pytest.mark.full
def test_a_first_install_that_was_killed_starts_afresh_and_a_later_one_keeps_what_is_there(checkout):
    (checkout / "backend.py").write_text("import os; os.killpg(0, 9)")
    assert subprocess.run([checkout / "play"], start_new_session=True).returncode == -9
    (leftover := checkout / ".venv/leftover").touch()
    (checkout / "backend.py").write_text(BACKEND)
    assert (play(checkout), leftover.exists()) == (True, False)
    leftover.touch()
    (checkout / "pyproject.toml").write_text(f"{PYPROJECT}# changed\n")
    assert (play(checkout), leftover.exists()) == (True, True)


def test_the_macs_starter_works_from_any_folder(checkout):
    done = subprocess.run([checkout / "start-mac.command"], cwd="/", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{checkout}/.venv\n"), done.stderr


@pytest.mark.slow
def test_the_script_behind_windows_starter_installs_once_and_again_after_a_change(checkout, monkeypatch):
    def start():
        done = subprocess.run([sys.executable, checkout / "scripts/start.py"], cwd="/", capture_output=True, text=True)
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"{checkout}/.venv-windows"), done.stderr
        return "Installing" in done.stdout

    monkeypatch.delenv("PYTHONPATH")
    assert (start(), start()) == (True, False)
    (checkout / "pyproject.toml").write_text("not TOML")
    done = subprocess.run([sys.executable, checkout / "scripts/start.py"], capture_output=True, text=True)
    assert (done.returncode, "The install failed" in done.stderr) == (1, True)


def test_the_windows_starter_has_the_line_ends_that_cmd_needs():
    assert b"\n" not in (ROOT / "start-windows.bat").read_bytes().replace(b"\r\n", b"")
