"""Assembles the files of the app for phones, and writes them to a folder."""

import hashlib
import json
import re
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urljoin

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.service.client_document import WEB, ClientDocument, folders, screens
from chieubai.service.game_info import offered_rules
from chieubai.site.python_bundle import NEEDED_TO_START, Files, python_folder, write_files
from chieubai.site.relay import relay_libraries

FILE_LIST = "files.json"
"""This file lists what the last build wrote, so that the next can delete its leftovers and nothing else."""

_NOT_SERVED = (".html", ".d.ts", "service-worker.js")
_COMMENT_LINES = re.compile(rb"(?m)^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n")
_PICTURES = (".jpg", ".png")
_MANIFEST = {
    "name": "Chiếu Bài",
    "short_name": "Chiếu Bài",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#230f0b",
    "theme_color": "#230f0b",
    "icons": [
        {"src": f"web/phone/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ],
}


def runtime_files(plugins: GamePlugins, cache: Path, relays: Sequence[str], report: Callable[[str], None]) -> Files:
    """Returns the site's files that are downloaded or compiled: Python, and the relay's libraries if it has one."""
    files = {f"python/{name}": data for name, data in python_folder(plugins, cache, report).items()}
    return files | (relay_libraries(cache, report) if relays else {})


def site_files(plugins: GamePlugins, runtime: Files, relays: Sequence[str], url: str = ".") -> Files:
    """Returns every file of the site by path. `url` is where it will be published, for chat apps' previews."""
    files = dict(runtime)
    for path, folder in folders(plugins).items():
        served = (it for it in sorted(folder.rglob("*")) if it.is_file() and not it.name.endswith(_NOT_SERVED))
        files |= {f"{path[1:]}/{it.relative_to(folder).as_posix()}": _without_comments(it) for it in served}
    # With these, a table can be drawn before Python has started.
    files |= {
        f"api/{name}/rulebook.json": msgspec.json.encode(offered_rules(it.game.rulebook))
        for name, it in plugins.items()
    }
    files |= {"manifest.json": msgspec.json.encode(_MANIFEST), "health": b'{"status": "ok"}'}
    worker = (WEB / "phone/service-worker.js").read_text("utf-8")
    made_of = json.dumps([_hashes(files), worker, ClientDocument(plugins, version="new", relays=relays).at("/", url)])
    version = hashlib.sha256(made_of.encode()).hexdigest()[:12]
    document = ClientDocument(plugins, version=version, relays=relays)
    files["index.html"] = document.at("/", url).encode()
    addresses = {
        path[1:]: _with_imports(files, ["web/phone/start.js", f"web/{script}.js"])
        for path, script in screens(plugins, phone=True, relay=bool(relays)).items()
    }
    listed = {name: [digest, len(files[name]), _sent_size(files[name])] for name, digest in _hashes(files).items()}
    site = {"files": listed, "first": _needed_first(files), "screens": addresses}
    files["sw.js"] = f"self.SITE = {json.dumps(site, separators=(',', ':'))};\n{worker}".encode()
    files["version.txt"] = version.encode()  # it is never cached, so a page can learn whether it is out of date
    # These pages are for a first visit. Once the service worker is installed, it answers for them.
    return {f"{path}/index.html": document.at(f"/{path}/", url).encode() for path in addresses if path} | files


def write_site(
    plugins: GamePlugins, folder: Path, cache: Path, relays: Sequence[str], url: str, report: Callable[[str], None]
) -> Files:
    """Builds the site, writes it to the folder, and returns its files. `report` is given lines of progress.

    The service worker and the version are written last, so that no phone begins an update that isn't all there.
    """
    earlier = _written_before(folder)
    files = site_files(plugins, runtime_files(plugins, cache, relays, report), relays, url)
    write_files(folder, {FILE_LIST: json.dumps(sorted({*earlier, *files})).encode()} | files)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    write_files(folder, {FILE_LIST: json.dumps(sorted(files)).encode()})
    return files


def is_site(folder: Path) -> bool:
    """Returns whether `write_site` has written to this folder."""
    return (folder / FILE_LIST).is_file() and (folder / "sw.js").is_file()


def _written_before(folder: Path) -> set[str]:
    """Returns the files that an earlier build wrote here. Raises a Refusal if the folder is someone else's."""
    try:
        names = msgspec.json.decode((folder / FILE_LIST).read_bytes(), type=set[str])
    except (FileNotFoundError, msgspec.MsgspecError):
        if folder.exists() and any(not it.name.startswith(".") for it in folder.iterdir()):
            message = f"{folder} holds other files, and was left as it is. Name a new folder, or one that `site` wrote."
            raise Refusal(RefusalCode.NOT_EMPTY, message) from None
        return set()
    return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}


def _with_imports(files: Files, scripts: list[str]) -> list[str]:
    """Returns the scripts and all that they import, so that a page can fetch them together, not layer by layer."""
    for script in scripts:
        named = re.findall(r'(?m)^(?:import|export) [^;]*?"(\.[^"]+)";', files[script].decode())
        scripts += sorted({urljoin(script, name) for name in named} - set(scripts))
    return scripts


def _without_comments(file: Path) -> bytes:
    """Reads one of the client's files. Comments on lines of their own are a third of a script, so they are left out."""
    data = file.read_bytes()
    return _COMMENT_LINES.sub(b"", data) if file.suffix in (".js", ".css") else data


def _needed_first(files: Files) -> list[str]:
    """Returns the files to cache before play begins: what starts Python, and the client.

    The whole client is among them so that it can still open, and fetch an update, if the site changes before the rest
    has come.
    """
    client = [name for name in files if not name.startswith(("python/", "vendor/")) and not name.endswith(_PICTURES)]
    return [*(f"python/{name}" for name in NEEDED_TO_START), *client]


def _sent_size(data: bytes) -> int:
    """Returns about how many bytes a host sends for a file, so that the progress bar moves evenly."""
    return len(zlib.compress(data, 1))


def _hashes(files: Files) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
