"""The app for phones in a real Chromium, from a plain file server on loopback."""

import gzip
import mimetypes
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET += ["--no-proxy-server", "--disable-gpu"]

_WORKER = """
    const { startPython } = await import(SITE + "web/phone/runtime.js");
    const { shelf, storage } = await import(SITE + "web/phone/shelf.js");
    const { pyodide, unpackNumpy } = await startPython();
    await storage.claim();
    const heap = () => pyodide._module.HEAPU8.length;
    pyodide.registerJsModule("browser", { shelf: shelf(pyodide.FS, storage), unpack_numpy: unpackNumpy, heap });
    onmessage = ({ data }) =>
        pyodide.runPythonAsync(data).then((value) => postMessage({ value }), (it) => postMessage({ error: `${it}` }));
    postMessage({});
"""
_ANSWER = (
    "new Promise((resolve, reject) => Object.assign(worker, { onmessage: (it) => resolve(it.data), onerror: reject }))"
)


class FileServer(ThreadingHTTPServer):
    """It compresses what it sends, as static hosts do, and counts it."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(_Files, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[tuple[str, int]] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    server: FileServer

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path + "index.html" * self.path.endswith("/")))
        if not file.is_file():
            super().do_GET()
            return
        body = gzip.compress(file.read_bytes(), 6)
        self.server.sent.append((self.path, len(body) + _HEADER_BYTES))
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args: Any) -> None:
        pass


_HEADER_BYTES = 200


def find_chromium() -> str:
    names = [os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        raise OSError("there is no Chromium: install it, or set CHROMIUM to its path")
    return found


def start_phone(playwright: "Playwright", profile: Path, **options: Any) -> "BrowserContext":
    """A browser that keeps what it stored in `profile`, from one start to the next."""
    options |= {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(), args=QUIET, **options
    )


def run_in_worker(page: "Page", script: str) -> Any:
    """Starts it as the page's `worker`, and gives its first message. The page must allow blob: scripts."""
    address = 'URL.createObjectURL(new Blob([it], { type: "text/javascript" }))'
    made = f'window.worker = new Worker({address}, {{ type: "module" }})'
    return page.evaluate(f"(it) => ({made}, {_ANSWER})", script)


class BrowserPython:
    """The site's own Python, storage and all, in a worker that runs what it is given."""

    def __init__(self, page: "Page", site: str) -> None:
        self._page = page
        page.goto(f"{site}python/licences.txt")  # any page of that origin
        run_in_worker(page, f"const SITE = {site!r};{_WORKER}")

    def run(self, code: str) -> Any:
        """The value of its last line, which must be plain."""
        answer = self._page.evaluate(f"(code) => (worker.postMessage(code), {_ANSWER})", code)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer.get("value")
