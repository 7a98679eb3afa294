"""Downloads Pyodide and the libraries that our code needs in a browser. Each is pinned, checked and cached."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from chieubai.core.refusal import Refusal, RefusalCode


class PinnedPackage(NamedTuple):
    """Names one exact release of a package, with its archive's hash."""

    name: str
    version: str
    sha256: str


PYODIDE = PinnedPackage("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
MQTT = PinnedPackage("mqtt", "5.17.0", "5bd045ae3e7890ac36c15a148a500f3b7925d424e180fc9eddb481ab72de8009")
QR = PinnedPackage("uqr", "0.1.3", "5636ef70bfb9f2685d885a4c0fbfe53fec9d6e8346361bd3f149146f1a9ec1af")
_FROM_NPM = (PYODIDE, MQTT, QR)
NUMPY = PinnedPackage("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
NUMPY_FINAL = "numpy>=2.6.0,<2.7"
"""This replaces the release candidate once NumPy has deleted it. No earlier release has a wheel for browsers."""
WHEELS = [
    PinnedPackage("cachetools", "8.0.5", "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6"),
    PinnedPackage("charset-normalizer", "3.5.3", "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f"),
    PinnedPackage("confusable-homoglyphs", "3.3.1", "84c92cb79dc7f55aa290d0762b2349abd8dee4c16fbe6f99eac978d394e2e6a1"),
    PinnedPackage("wcwidth", "0.9.6", "a1e564ff7fc57c735e8d798048c2be7ccad6f6e8caa5e2e44979ec56b98aa85c"),
    PinnedPackage("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
]
_FOR_BROWSERS = ["--only-binary", ":all:", "--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def cache_folder() -> Path:
    """Returns the folder in which downloads and compiled archives are kept between builds."""
    return platformdirs.user_cache_path("chieubai", appauthor=False) / "runtime"


def fetch(pin: PinnedPackage, cache: Path, report: Callable[[str], None]) -> Path:
    """Returns the path of a pinned archive, after downloading it if the cache has no undamaged copy."""
    cached = cache / pin.sha256
    if cached.is_file() and sha256(cached) == pin.sha256:
        return cached
    if pin in _FROM_NPM:
        command = [node_tool("npm"), "pack", "--silent", "--ignore-scripts", f"{pin.name}@{pin.version}"]
    else:
        command = _pip_download(f"{pin.name}=={pin.version}")
    report(f"Fetching {pin.name} {pin.version}")
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as folder:
        run(command, Path(folder), f"can't fetch {pin.name} {pin.version}; check the network")
        if not (found := next((it for it in Path(folder).iterdir() if sha256(it) == pin.sha256), None)):
            raise Refusal(
                RefusalCode.BAD_RUNTIME, f"{pin.name} {pin.version} doesn't match its pinned hash, so it wasn't used"
            )
        found.replace(cached)
    return cached


def fetch_numpy(cache: Path, report: Callable[[str], None]) -> Path:
    """Returns the path of the pinned NumPy wheel or, if pip can't get that, of the final release.

    The final release has no pinned hash, so the caller must test it.
    """
    if not (cache / NUMPY.sha256).is_file():
        for cached in cache.glob("numpy-final-*"):
            if cached.name.endswith(sha256(cached)):
                return cached
    try:
        return fetch(NUMPY, cache, report)
    except Refusal as refusal:
        if refusal.code != RefusalCode.TOOL_FAILED:  # above all, a wrong hash is no reason to take a file that has none
            raise
    with TemporaryDirectory(dir=cache) as folder:
        failure = f"can't fetch numpy {NUMPY.version} or its final release; check the network"
        run(_pip_download(NUMPY_FINAL), Path(folder), failure)
        (wheel,) = Path(folder).iterdir()
        digest = sha256(wheel)
        report(f"numpy {NUMPY.version} couldn't be fetched, so {wheel.name} is used. Its SHA-256 is {digest}")
        return wheel.replace(cache / f"numpy-final-{digest}")


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def node_tool(name: str) -> str:
    """Returns the path of `node` or `npm`. Raises a Refusal that says how to install it, if it is missing."""
    if not (found := shutil.which(name)):
        how = "On Debian or Ubuntu: sudo apt install nodejs npm. On macOS: brew install node. Or see nodejs.org."
        raise Refusal(RefusalCode.NO_TOOL, f"this needs {name}, which comes with Node.js 18 or newer. {how}")
    return found


def run(command: list[str], folder: Path, failure: str) -> None:
    """Runs a command in the folder. If it fails, raises a Refusal that begins with `failure`."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise Refusal(
            RefusalCode.TOOL_FAILED, f"{failure}. {Path(command[0]).name} said:\n{done.stderr.strip()[-800:]}"
        )


def _pip_download(requirement: str) -> list[str]:
    return [*pip_command(), "download", "--quiet", "--no-deps", *_FOR_BROWSERS, requirement]


def pip_command() -> list[str]:
    """Returns the command that runs pip: this Python's own if it has one, or else one on the PATH."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not (found := shutil.which("pip") or shutil.which("pip3")):
        raise Refusal(RefusalCode.NO_TOOL, f"this needs pip. Install it with: {sys.executable} -m ensurepip")
    return [found]
