"""Runs the app for phones in a real Chromium, from a plain file server on loopback, for tests and benchmarks."""

import gzip
import mimetypes
import os
import shutil
import threading
import time
from contextlib import suppress
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET += ["--no-proxy-server", "--disable-gpu"]
"""These flags keep Chromium from using the network or the GPU by itself."""
ONLY_LOOPBACK = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
"""With this as its `--host-resolver-rules`, Chromium can reach no other host, whatever a page asks for."""
_HEADER_BYTES = 200
_CHUNK_BYTES = 16_384

_WORKER = """
    const { startPython } = await import(SITE + "web/phone/pyodide-runtime.js");
    const { pythonStorage, storage } = await import(SITE + "web/phone/page-storage.js");
    const { LaterArchives } = await import(SITE + "web/phone/python-archives.js");
    const pyodide = await startPython();
    const archives = new LaterArchives(pyodide, console.error);
    await archives.forPuzzles();
    const unpack_hard = (game) => archives.forHard(game);
    await storage.claim();
    const heap = () => pyodide._module.HEAPU8.length;
    pyodide.registerJsModule("browser", { shelf: pythonStorage(pyodide.FS, storage), unpack_hard, heap });
    onmessage = ({ data }) =>
        pyodide.runPythonAsync(data).then((value) => postMessage({ value }), (it) => postMessage({ error: `${it}` }));
    postMessage({});
"""
_NEXT_MESSAGE = (
    "new Promise((resolve, reject) => Object.assign(worker, { onmessage: (it) => resolve(it.data), onerror: reject }))"
)


class FileServer(ThreadingHTTPServer):
    """Serves a folder compressed, as static hosts do, and lists the path and size of each file that it sends."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(_GzipFileHandler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[tuple[str, int]] = []
        self.bytes_sent = 0
        self.bits_a_second = 0.0
        """The speed that all its connections share. 0 is no limit."""
        self._sending = threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def wait_to_send(self, size: int) -> None:
        """Waits for as long as so many bytes would take at `bits_a_second`, and counts them."""
        with self._sending:
            if self.bits_a_second:
                time.sleep(8 * size / self.bits_a_second)
            self.bytes_sent += size

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _GzipFileHandler(SimpleHTTPRequestHandler):
    server: FileServer

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path + "index.html" * self.path.endswith("/")))
        if not file.is_file():
            super().do_GET()
            return
        body = _compressed(file.read_bytes())
        self.server.sent.append((self.path, len(body) + _HEADER_BYTES))
        self.server.wait_to_send(_HEADER_BYTES)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(body), _CHUNK_BYTES):
            self.server.wait_to_send(len(chunk := body[start : start + _CHUNK_BYTES]))
            self.wfile.write(chunk)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser may be closed in mid-download
            super().handle()

    def log_message(self, *args: Any) -> None:
        pass


@lru_cache(1024)
def _compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6)


def find_chromium() -> str:
    """Returns the path of the Chromium that CHROMIUM names, or else of one on the PATH."""
    names = [os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        raise OSError("there is no Chromium: install it, or set CHROMIUM to its path")
    return found


def start_phone(playwright: "Playwright", profile: Path, **options: Any) -> "BrowserContext":
    """Starts a phone-sized browser, which keeps what it stores in `profile` from one start to the next."""
    options |= {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(), args=[*QUIET, f"--host-resolver-rules={ONLY_LOOPBACK}"], **options
    )


def run_in_worker(page: "Page", script: str) -> Any:
    """Starts a script as the page's `worker`, and returns its first message. The page must allow blob: scripts."""
    address = 'URL.createObjectURL(new Blob([it], { type: "text/javascript" }))'
    made = f'window.worker = new Worker({address}, {{ type: "module" }})'
    return page.evaluate(f"(it) => ({made}, {_NEXT_MESSAGE})", script)


class BrowserPython:
    """Runs Python code in a web worker, with the site's own Python and storage."""

    def __init__(self, page: "Page", site: str) -> None:
        self._page = page
        page.goto(f"{site}python/licences.txt")  # any page of that origin
        run_in_worker(page, f"const SITE = {site!r};{_WORKER}")

    def run(self, code: str) -> Any:
        """Runs the code and returns the value of its last line, which must be a number, a string or the like."""
        answer = self._page.evaluate(f"(code) => (worker.postMessage(code), {_NEXT_MESSAGE})", code)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer.get("value")
