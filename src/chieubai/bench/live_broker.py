"""Runs a real Mosquitto on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

UNUSED_RELAY = "ws://127.0.0.1:9001"
"""For a build whose relay is weighed and never used. Nothing that we run may name the public brokers."""

SETTINGS = """\
allow_anonymous true
persistence false
retain_available false
max_packet_size 17000
set_tcp_nodelay true

listener 1883 127.0.0.1

listener 9001 127.0.0.1
protocol websockets
socket_domain ipv4
max_qos 0
"""
"""The manual's set-up, which a test holds to this. The two ports are replaced by free ones.

Without the first listener Mosquitto 2.0.11 won't start. With `max_qos` above it, Mosquitto also listens to everyone.
"""

_START_S = 20


class LiveBroker:
    """Starts Mosquitto, which can be killed and started again on the same port."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory()
        self._settings = Path(self._folder.name, "mosquitto.conf")
        self.port, plain_port = _free_ports(2)
        self._settings.write_text(SETTINGS.replace("9001", "{0}").replace("1883", "{1}").format(self.port, plain_port))
        self.url = f"ws://127.0.0.1:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None
        self.start()

    def start(self) -> None:
        """Starts the broker unless it is running, and returns once it listens."""
        if self.process:
            return
        if not (program := shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin:/opt/homebrew/sbin")):
            raise OSError("there is no Mosquitto: install it, with `apt install mosquitto` on Debian")
        self.process = subprocess.Popen([program, "-c", self._settings], stdout=DEVNULL, stderr=DEVNULL)
        deadline = time.monotonic() + _START_S
        while not _is_listening(self.port):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise OSError("Mosquitto didn't start. It must have been built with WebSockets.")
            time.sleep(0.05)

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None

    def close(self) -> None:
        self.kill()
        self._folder.cleanup()


def _free_ports(count: int) -> list[int]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
