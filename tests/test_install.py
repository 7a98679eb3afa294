"""Tests that the package, installed as its users would install it, runs the table from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from chieubai.registry import GAMES
from chieubai.service.client_document import folders

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def clone(tmp_path):
    """Copies the working tree into a repository of its own, so that uncommitted work is tested too."""
    target = tmp_path / "a clone"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, target / name)
    for command in ("init -q", "add -A", "-c user.name=test -c user.email=test@example.org commit -qm test"):
        run("git", *command.split(), cwd=target)
    return target


def installed(source, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install", "-q", "--no-compile", source)
    return tmp_path / "venv/bin/chieubai"


def from_wheel(clone, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path / "dist", clone)
    shutil.rmtree(clone)
    return installed(next((tmp_path / "dist").glob("*.whl")), tmp_path)


def from_git(clone, tmp_path):
    return installed(f"git+{clone.as_uri()}", tmp_path)


def from_play(clone, tmp_path):
    return clone / "play"


@pytest.mark.parametrize(
    "install",
    [
        pytest.param(from_wheel, marks=pytest.mark.slow),
        *(pytest.param(way, marks=pytest.mark.full) for way in (from_git, from_play)),
    ],
)
def test_it_runs_the_table(install, clone, tmp_path):
    command = [install(clone, tmp_path), "--no-browser", "--json", "--port", "0", "--data", "data"]
    no_cache = os.environ | {"NUMBA_CACHE_DIR": os.devnull}  # or a compiler would outlive the test
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path, env=no_cache) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            with httpx.Client(base_url=url, trust_env=False) as web:
                cookie = {"Cookie": f"chieubai={web.get('/tienlen').cookies['chieubai']}"}
                for path, folder in folders(GAMES).items():
                    for file in folder.rglob("*.*"):
                        assert web.get(f"{path}/{file.relative_to(folder)}").content == file.read_bytes()
            with connect(f"ws{url[4:]}/ws/tienlen", additional_headers=cookie, proxy=None) as socket:
                assert len(json.loads(socket.recv(30))["scene"]["hand"].split()) == 13
        finally:
            server.terminate()
