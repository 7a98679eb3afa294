"""A real PgBouncer in transaction mode, in front of a test's PostgreSQL."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from chieubai.bench.live_postgres import free_port

SETTINGS = """
[databases]
* = host=127.0.0.1 port={database_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
admin_users = chieubai
pool_mode = transaction
default_pool_size = 2
"""


@contextmanager
def pgbouncer(postgres):
    """Yields a function that makes a new database, and returns its URL through the pooler."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer isn't installed. On Debian: sudo apt install pgbouncer"
    port, user = free_port(), "nobody" if os.geteuid() == 0 else None  # it won't run as root
    with TemporaryDirectory() as folder:
        Path(folder, "pgbouncer.ini").write_text(SETTINGS.format(database_port=postgres.port, port=port))
        Path(folder, "users.txt").write_text(f'"chieubai" "{postgres.password}"\n')
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "--quiet", "pgbouncer.ini"], cwd=folder, user=user) as process:
            try:
                while not listening(port):
                    assert process.poll() is None, "PgBouncer stopped as it started"
                    time.sleep(0.02)
                yield lambda: postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
