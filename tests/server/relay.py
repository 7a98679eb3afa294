"""A line to the tests' own database, which they can cut."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._port, self._sockets = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.lose_the_commit_of = None
        """Bytes. The next transaction that sends them is committed, but its sender never hears so."""
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, direct):
        return direct.replace(f":{self._port}/", f":{self.port}/") + "?sslmode=disable"

    def cut(self):
        while self._sockets:
            _shut(self._sockets.pop())

    def close(self):
        _shut(self._listener)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += [near, far]
                doomed = threading.Event()
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=(*ends, doomed), daemon=True).start()

    def _pass_on(self, source, to, doomed):
        with source, suppress(OSError):
            to.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65536)) and not (doomed.is_set() and data.startswith(b"C\0\0\0\x0bCOMMIT")):
                if self.lose_the_commit_of and self.lose_the_commit_of in data:
                    self.lose_the_commit_of = None
                    doomed.set()
                to.sendall(data)
        _shut(to)


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
