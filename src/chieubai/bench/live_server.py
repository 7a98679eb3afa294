"""Runs a real server in a process of its own, on loopback, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import ClientConnection, connect


class LiveServer:
    """Starts `chieubai play`, and makes requests to it until it is closed."""

    def __init__(self, store: Path | str, port: int = 0, flags: Sequence[str] = (), module: str = "chieubai") -> None:
        """Returns once the server says that it is listening. `store` is a data folder, or PostgreSQL's URL."""
        command = [sys.executable, "-m", module, "play", "--no-browser", "--json", "--port", str(port), *flags]
        command += ["--data", str(store)] if isinstance(store, Path) else ["--database", store]
        env = os.environ | {"CHIEUBAI_DATABASE": ""}  # which may name the host's real store
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=env)
        assert self.process.stdout
        with self.process.stdout as output:
            line = output.readline()
        if not line:
            raise OSError(f"the server stopped with status {self.process.wait()}")
        self.port: int = json.loads(line)["port"]
        self.url = f"http://127.0.0.1:{self.port}"

    def get(self, path: str) -> tuple[dict[str, str], bytes]:
        """Returns a response's headers, and its body as compressed on the wire."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            if response.status != 200:
                raise OSError(f"{path} gave status {response.status}")
            return dict(response.getheaders()), response.read()
        finally:
            connection.close()

    def new_cookie(self) -> str:
        """Returns the Cookie header of a new player."""
        return self.get("/")[0]["set-cookie"].partition(";")[0]

    def sit(self, game: str, cookie: str) -> ClientConnection:
        """Opens the WebSocket at /ws/`game`, as the player with this cookie."""
        return connect(f"ws://127.0.0.1:{self.port}/ws/{game}", additional_headers={"Cookie": cookie}, proxy=None)

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
