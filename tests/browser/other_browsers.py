"""Drives Firefox and WebKit through their own automation protocols, since Playwright drives only its own builds."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Thread

import httpx
import psutil
import pytest
from websockets.sync.client import connect

# With these it asks nothing of the internet.
FIREFOX_PREFS = {
    "network.proxy.type": 0,
    "services.settings.server": "data:,",
    "media.gmp-manager.updateEnabled": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"No {names[0]}: run ./check --full")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def on_a_screen(command, folder, **options):
    """Runs it with a display of its own, keeping its files in `folder`."""
    settings = {name: value for name, value in os.environ.items() if not re.search("(?i)proxy|^XDG_", name)}
    settings |= {"HOME": str(folder), "TMPDIR": str(folder)}
    screen = [program("xvfb-run"), "-a", "-s", "-screen 0 1600x1200x24"]
    return running([*screen, *command], stderr=subprocess.DEVNULL, env=settings, **options)


def click_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps}]


class Firefox:
    def __init__(self, line, size, process):
        self._line, self._ids, self._process = line, count(), process
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": size[0], "height": size[1]})

    def _call(self, method, **params):
        self._line.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._line.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, script):
        target = {"context": self._tab}
        done = self._call(
            "script.evaluate", expression=f"JSON.stringify(({script}) ?? null)", target=target, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", context=self._tab, actions=click_at(x, y))

    def quit(self):
        self._call("browser.close")
        self._process.wait(120)  # it answers before it has written its profile


class WebKit:
    def __init__(self, web, size):
        self._web, self._session = web, "/session"
        self._session += "/" + self._call("", capabilities={})["sessionId"]
        self._call("/window/rect", width=size[0], height=size[1] + 40)  # for its toolbar

    def _call(self, path, **body):
        answer = self._web.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self._call("/url", url=url)

    def run(self, script):
        return self._call("/execute/sync", script=f"return ({script})", args=[])

    def click(self, x, y):
        self._call("/actions", actions=click_at(x, y))


class WebKitWindow:
    """With no automation, so its clicks are a script's. Its storage is on disk."""

    def __init__(self, process):
        self._process = process

    def run(self, script):
        """None while the page is being replaced."""
        print(f"({script})".replace("\n", " "), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def kill_network_process(self):
        """As iOS does to an app in the background."""
        (network,) = (it for it in psutil.Process(self._process.pid).children(recursive=True) if "Network" in it.name())
        network.kill()


@contextmanager
def firefox(folder, size):
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(list(it))[1:-1]});\n" for it in FIREFOX_PREFS.items())
    )
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with running(command, stderr=subprocess.PIPE, env=os.environ | {"HOME": str(folder)}) as process:
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        Thread(target=process.stderr.read, daemon=True).start()  # a full pipe would stop it
        with connect(f"{address}/session", proxy=None, max_size=None) as line:
            yield Firefox(line, size, process)


@contextmanager
def webkit(folder, size):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        on_a_screen([program("WebKitWebDriver"), f"--port={port}"], folder),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as web,
    ):
        for _ in range(300):
            with socket.socket() as knock:
                if not knock.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        yield WebKit(web, size)


@contextmanager
def webkit_window(folder, url):
    command = [sys.executable, Path(__file__).with_name("webkit_window.py"), url]
    with on_a_screen(command, folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield WebKitWindow(process)
