"""Runs a real PostgreSQL in a temporary folder, on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

_USUAL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


class LivePostgres:
    """Starts a new PostgreSQL. Closing it stops it and deletes its data."""

    def __init__(self) -> None:
        self._programs = _find_programs()
        self._folder = Path(mkdtemp(prefix="chieubai-postgres-"))
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it won't run as root
        self._names = count()
        self.password, self.port = secrets.token_hex(), free_port()
        (self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
        login = ["--username=chieubai", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    @property
    def pid(self) -> int:
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        settings = f"-c listen_addresses=127.0.0.1 -c unix_socket_directories= -p {self.port}"
        self._run("pg_ctl", "start", "--wait", "--log", "log", "--options", settings)

    def stop(self, mode: str = "fast") -> None:
        """Stops PostgreSQL and keeps its data. The mode `immediate` acts like a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def new_database(self) -> str:
        """Creates an empty database, and returns its URL."""
        name = f"db{next(self._names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "chieubai", name)
        return f"postgresql://chieubai:{self.password}@127.0.0.1:{self.port}/{name}"

    def close(self) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def _run(self, program: str, *args: str) -> None:
        env = {"PATH": os.defpath, "LC_ALL": "C", "PGDATA": str(self._folder / "data"), "PGPASSWORD": self.password}
        command = [str(self._programs / program), *args]
        done = subprocess.run(command, cwd=self._folder, env=env, user=self._user, capture_output=True, text=True)
        if done.returncode:
            raise OSError(f"{program} failed: {done.stderr.strip()}")


def free_port() -> int:
    """Returns a loopback port that nothing is listening on just now."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _find_programs() -> Path:
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    for pattern in _USUAL_FOLDERS:
        if found_there := sorted(Path("/").glob(f"{pattern}/initdb")):
            return found_there[-1].parent
    raise OSError("PostgreSQL's server isn't installed. On Debian: sudo apt install postgresql")
