"""Builds the site's `python/` folder: Pyodide, and archives of bytecode trimmed to what a phone uses.

Bytecode halves the time to start. A first hand needs only `NEEDED_TO_START` and its own game's archive.
`web/phone/python-archives.js` says when each of the others is needed.
"""

import codecs
import gzip
import hashlib
import io
import re
import shutil
import tarfile
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from filelock import FileLock

from chieubai.core.refusal import Refusal
from chieubai.site.downloads import NUMPY, PYODIDE, WHEELS, fetch, fetch_numpy, node_tool, run

Files = dict[str, bytes]

NEEDED_TO_START = ("pyodide.asm.wasm", "stdlib.pack", "app.pack", "pyodide.asm.js", "libraries.pack", "pyodide.js")
"""The files without which Python can't start, largest first."""

_HERE = Path(__file__).parent
_RUNTIME = {"pyodide.js": "pyodide.mjs", "pyodide.asm.js": "pyodide.asm.mjs", "pyodide.asm.wasm": "pyodide.asm.wasm"}
"""Maps our names for Pyodide's files to its own. Many hosts don't serve .mjs as a script."""
_UNUSED_STANDARD = """
    _pydatetime _pydecimal _pyio _pyrepl _markupbase argparse bdb cProfile cmd compileall configparser dbm
    doctest email ftplib html http imaplib mailbox mimetypes modulefinder multiprocessing optparse pdb pickletools
    plistlib poplib profile pstats pydoc pydoc_data smtplib socketserver tabnanny tarfile tomllib trace unittest
    urllib/request urllib/robotparser concurrent/futures/process concurrent/interpreters venv wave
    webbrowser wsgiref xml xmlrpc zoneinfo
    antigravity asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_events asyncio/windows_utils
    bz2 code colorsys compression/bz2 compression/lzma compression/zstd concurrent/futures/interpreter ctypes/_aix
    ctypes/macholib ctypes/wintypes filecmp fileinput getopt getpass gettext graphlib importlib/_bootstrap
    importlib/_bootstrap_external importlib/metadata json/tool logging/config logging/handlers lzma netrc pty py_compile
    pyclbr pyodide/console quopri rlcompleter runpy sched shelve sqlite3/__main__ ssl stringprep symtable
    sysconfig/__main__ this timeit tracemalloc tty zipapp zipimport"""
_EXTRA_STANDARD = """
    _ast_unparse _compat_pickle _strptime _sysconfigdata__emscripten_wasm32-emscripten calendar csv ctypes gzip
    ipaddress pickle platform pprint shlex statistics sysconfig"""
_EXTRA_LIBRARIES = "charset_normalizer confusable_homoglyphs wcwidth"
"""Playing a deal against Easy, Casual or Medium needs none of these, nor any of `_EXTRA_STANDARD`."""
_NATIVE = ".cpython-314-wasm32-emscripten"
_UNUSED_NUMPY = """
    _pyinstaller distutils doc f2py fft lib/recfunctions linalg/lapack_lite ma polynomial random testing typing
    conftest _core/_multiarray_tests _core/_operand_flag_tests _core/_rational_tests _core/_reduction_loop_tests
    _core/_simd _core/_struct_ufunc_tests _core/_umath_tests"""
_UNUSED_LIBRARIES = " ".join(f"charset_normalizer/{it}" for it in ("cli", f"cd{_NATIVE}", f"md{_NATIVE}"))
"""charset_normalizer has pure-Python versions of these native modules."""
_CODECS = """
    __init__ aliases ascii cp437 cp1258 latin_1 raw_unicode_escape unicode_escape
    utf_8 utf_8_sig utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le"""
"""Those that `core/text.py` reads, and those that zip files, pickles and Python itself need."""
_ONLY_PARTS_USED = {
    "encodings": {f"{name}.py" for name in _CODECS.split()},
    "confusable_homoglyphs": {"__init__.py", "_version.py", "confusables.json"},
    "wcwidth": {"bisearch.py", "grapheme.py", "table_grapheme.py"},
}
"""Of these packages, only the files named are shipped."""
_UNUSED_OWN = "api bench cli console envs lab server service/client_document site store/postgres web"
_NOT_CODE = {"tests", "include", "__pycache__", "web"}
_SHIPPED = {".py", ".so", ".npz", ".txt", ".jsonl"}


def python_folder(games: Iterable[str], cache: Path, report: Callable[[str], None]) -> Files:
    """Returns the files of the `python/` folder, after fetching and compiling whatever the cache lacks."""
    node_tool("node")  # before a download that would be wasted
    runtime, wheels = fetch(PYODIDE, cache, report), [fetch(pin, cache, report) for pin in WHEELS]
    numpy_wheel = fetch_numpy(cache, report)
    with tarfile.open(runtime) as archive:
        package = {it.name: data.read() for it in archive if (data := archive.extractfile(it))}
    numpy = _unzip(numpy_wheel.read_bytes())
    libraries = {name: data for wheel in wheels for name, data in _unzip(wheel.read_bytes()).items()}
    standard = _without_unused(_unzip(package["package/python_stdlib.zip"]), "", _UNUSED_STANDARD)
    used = _without_unused(libraries, "", _UNUSED_LIBRARIES)
    extras = _take(standard, _EXTRA_STANDARD) | _take(used, _EXTRA_LIBRARIES)
    sources = {
        "stdlib.pack": standard,
        "libraries.pack": used,
        "extras.pack": extras,
        "numpy.pack": _without_unused(numpy, "numpy/", _UNUSED_NUMPY),
        **_own_archives(games),
    }
    files = {name: package[f"package/{theirs}"] for name, theirs in _RUNTIME.items()}
    with FileLock(cache / "lock"):
        archives = _compiled_archives(sources, package, cache, report)
    if numpy_wheel.name != NUMPY.sha256:
        _test_numpy(numpy_wheel, package | archives, report)
    return files | archives | {"licences.txt": _licences(numpy | libraries)}


def _own_archives(games: Iterable[str]) -> dict[str, Files]:
    """Sorts our files into archives: the puzzles, each game's weights, each game's code, and the shared code."""
    paths = {f"chieubai/{it.relative_to(_HERE.parent).as_posix()}": it for it in _HERE.parent.rglob("*")}
    files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    shared = _without_unused(files, "chieubai/", _UNUSED_OWN)
    archives = {"puzzles.pack": {name: shared.pop(name) for name in [*shared] if name.endswith(".jsonl")}}
    for game in games:
        own = _take(shared, f"chieubai/games/{game}")
        archives[f"{game}-weights.pack"] = {name: own.pop(name) for name in [*own] if name.endswith(".npz")}
        archives[f"{game}.pack"] = own
    return archives | {"app.pack": shared}


def _take(files: Files, modules: str) -> Files:
    """Removes the files of these modules and packages from `files`, and returns them."""
    prefixes = _prefixes(modules)
    return {name: files.pop(name) for name in [*files] if name.startswith(prefixes)}


def _prefixes(modules: str) -> tuple[str, ...]:
    return tuple(f"{it}{end}" for it in modules.split() for end in "./")


def _test_numpy(wheel: Path, files: Files, report: Callable[[str], None]) -> None:
    """Runs Hard on a NumPy that our own tests haven't seen, trimmed as a phone will have it."""
    report("Testing NumPy")
    with TemporaryDirectory(dir=wheel.parent) as work:
        write_files(Path(work), files | {"self-test.mjs": (_HERE / "self-test.mjs").read_bytes()})
        try:
            run(
                [node_tool("node"), "self-test.mjs"],
                Path(work),
                "this NumPy doesn't work in the app, so it wasn't used",
            )
        except Refusal:
            wheel.unlink(missing_ok=True)  # a later release may work
            raise


def _unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {it.filename: archive.read(it) for it in archive.infolist() if not it.is_dir()}


def _without_unused(files: Files, package: str, unused: str) -> Files:
    """Returns the files that a phone needs. `unused` lists the modules of `package` to leave out."""
    prefixes = _prefixes(unused)

    def wanted(name: str) -> bool:
        path = Path(name.removeprefix(package))
        if path.parts[0] in _ONLY_PARTS_USED:
            return "/".join(path.parts[1:]) in _ONLY_PARTS_USED[path.parts[0]]
        if path.suffix not in _SHIPPED or path.parts[0].endswith("-info") or _NOT_CODE & set(path.parts):
            return False
        return not path.as_posix().startswith(prefixes)

    return {name: data for name, data in sorted(files.items()) if wanted(name)}


def _compiled_archives(sources: dict[str, Files], package: Files, cache: Path, report: Callable[[str], None]) -> Files:
    """Returns each set of sources as an archive of bytecode, cached under the hash of all its inputs."""
    recipe = b"".join(it.read_bytes() for it in (Path(__file__), _HERE / "compile.mjs")) + PYODIDE.sha256.encode()
    cached = {
        name: cache / f"{hashlib.sha256(recipe + _tar(files)).hexdigest()}.{name}" for name, files in sources.items()
    }
    if missing := [name for name, path in cached.items() if not path.exists()]:
        report("Compiling")
        with TemporaryDirectory(dir=cache) as work:
            write_files(Path(work), package | {"compile.mjs": (_HERE / "compile.mjs").read_bytes()})
            for name in missing:
                write_files(Path(work, "sources", name), sources[name])
            run([node_tool("node"), "compile.mjs"], Path(work), "Pyodide could not run in Node")
            for name in missing:
                files = _read_files(Path(work, "sources", name))
                packed = _zip(files) if name == "stdlib.pack" else _tar(files)  # Pyodide takes only a zip for that one
                Path(work, name).write_bytes(gzip.compress(packed, mtime=0))
                for old in cache.glob(f"*.{name}"):
                    old.unlink(missing_ok=True)
                shutil.move(Path(work, name), cached[name])
    return {name: path.read_bytes() for name, path in cached.items()}


def write_files(folder: Path, files: Files) -> None:
    """Writes the files under the folder, in order, making subfolders as needed."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _read_files(folder: Path) -> Files:
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in sorted(folder.rglob("*")) if it.is_file()}


def _zip(files: Files) -> bytes:
    """Packs the files with no dates, as `_tar` does, so that an update needn't fetch an unchanged archive.

    It doesn't compress them, since compressing the whole archive makes it a fifth smaller.
    """
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return packed.getvalue()


def _tar(files: Files) -> bytes:
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def _licences(wheels: Files) -> bytes:
    """Joins our licences and the libraries'. A BOM marks the text as UTF-8, since a plain host doesn't say so."""
    texts = {name: data for name, data in wheels.items() if re.search("-info/(licenses/|LICENSE)", name)}
    ours = [codecs.BOM_UTF8 + (_HERE / "licences.txt").read_bytes()]
    return b"\n\n".join([*ours, *(f"==== {name} ====\n\n".encode() + data for name, data in texts.items())])
