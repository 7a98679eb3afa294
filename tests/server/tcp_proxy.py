"""Provides a loopback proxy in front of the tests' own PostgreSQL, whose connections a test can cut."""

import socket
import threading
from contextlib import suppress


class TcpProxy:
    """Copies bytes between its clients and the database on `port`."""

    def __init__(self, port):
        self._port, self._sockets = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.lose_the_commit_of = None
        """The next transaction that sends these bytes is committed, but its sender never hears so."""
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, direct):
        """Returns the database's URL, changed to go through this proxy."""
        return direct.replace(f":{self._port}/", f":{self.port}/") + "?sslmode=disable"

    def cut(self):
        """Breaks every open connection. New ones are still accepted."""
        while self._sockets:
            _shut(self._sockets.pop())

    def close(self):
        _shut(self._listener)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                try:
                    database = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    client.close()
                    continue
                self._sockets += [client, database]
                losing_commit = threading.Event()
                for ends in ((client, database), (database, client)):
                    threading.Thread(target=self._copy, args=(*ends, losing_commit), daemon=True).start()

    def _copy(self, source, to, losing_commit):
        with source, suppress(OSError):
            to.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65536)) and not (
                losing_commit.is_set() and data.startswith(b"C\0\0\0\x0bCOMMIT")
            ):
                if self.lose_the_commit_of and self.lose_the_commit_of in data:
                    self.lose_the_commit_of = None
                    losing_commit.set()
                to.sendall(data)
        _shut(to)


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
