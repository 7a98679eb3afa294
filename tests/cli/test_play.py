import json
import socket
import subprocess
import sys
from contextlib import closing

from chieubai.server import network
from chieubai.tables.database import DATABASE
from tests.hosting import chieubai


def test_a_second_start_on_one_folder_points_to_the_first(host):
    again = chieubai("--data", host.data, "--no-browser")
    assert (again.returncode, f"already running at {host.url}" in again.stdout) == (0, True)
    assert "as they were" in chieubai("--data", host.data, "--no-browser", "--port", 1).stderr


def test_a_taken_default_port_gives_way_and_a_taken_chosen_one_is_an_error(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(network, "DEFAULT_PORT", taken)
        with closing(network.listen(None, False, None)) as listener:
            address, port = listener.getsockname()
        refused = chieubai("play", "--port", taken, "--data", tmp_path, "--no-browser")
    assert (address, port == taken) == ("127.0.0.1", False)
    assert (refused.returncode, f"can't listen on port {taken}" in refused.stderr) == (1, True)


def test_a_damaged_database_or_unusable_folder_stops_the_start_with_advice(tmp_path):
    (tmp_path / DATABASE).write_text("scribble" * 100)
    damaged = chieubai("--data", tmp_path, "--no-browser")
    assert (damaged.returncode, "Restore it from a backup" in damaged.stderr) == (1, True)
    assert "Choose a folder with --data" in chieubai("--data", tmp_path / DATABASE, "--no-browser").stderr


def test_lan_prints_a_code_to_scan_and_ctrl_c_stops_cleanly(tmp_path):
    one_address = "from chieubai.server import network; network.lan_addresses = lambda: ['127.0.0.2']"
    script = f"{one_address}; from chieubai.cli.main import main; main()"
    command = [sys.executable, "-c", script, "--lan", "--port", "0", "--no-browser", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as server:
        printed = ""
        while "Ctrl-C" not in printed and (line := server.stdout.readline()):
            printed += line
        running = json.loads(chieubai("--data", tmp_path, "--no-browser", "--json").stdout)
        server.send_signal(2)
        assert (server.wait(), server.stderr.read()) == (0, "")
    assert (running["lan_urls"][0] in printed, "█" in printed) == (True, True)
    assert not (tmp_path / f"{DATABASE}-wal").exists()
