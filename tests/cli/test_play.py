"""Tests `chieubai play`: its ports and addresses, and its choice between a data folder and PostgreSQL."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import uvicorn
from typer.testing import CliRunner

from chieubai.cli.main import app
from chieubai.cli.start_server import print_qr
from chieubai.cli.store_options import VARIABLE, database_url
from chieubai.server import network
from chieubai.server.run import loop_settings
from chieubai.store.sqlite.file_checks import DATABASE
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
    assert (running["lan_urls"][0] in printed, running["local_url"] in printed, "█" in printed) == (True, True, True)
    assert not (tmp_path / f"{DATABASE}-wal").exists()


def test_the_default_routes_address_comes_before_those_of_virtual_machines(monkeypatch):
    addresses = ["192.168.56.1", "172.17.0.1", "127.0.0.1", "172.20.10.3"]
    cards = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: cards)
    monkeypatch.setattr(network, "default_route_address", lambda: "172.20.10.3")
    assert network.lan_addresses() == ["172.20.10.3", "192.168.56.1", "172.17.0.1"]


def test_the_qr_code_brings_its_own_colours(monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "1", "TERM": "xterm-256color", "COLORTERM": ""}.items():
        monkeypatch.setenv(name, value)
    print_qr("http://192.168.1.2:8752")
    rows = capsys.readouterr().out.splitlines()
    assert (len(rows), all(row.startswith("\x1b[38;5;231;48;5;16m") for row in rows)) == (17, True)


def test_on_windows_the_server_runs_on_a_loop_that_survives_a_failed_accept():
    with closing(uvicorn.Config(None, log_config=None, **loop_settings("win32")).get_loop_factory()()) as loop:
        assert isinstance(loop, asyncio.SelectorEventLoop)


def test_a_routes_own_address_is_looked_up():
    assert network.default_route_address("127.0.0.1") == "127.0.0.1"


@pytest.mark.parametrize("named", [("--data", "variable"), ("--data", "--database"), ("--database", "variable")])
@pytest.mark.parametrize("command", ["play --no-browser", "backup copy", "restore copy", "ban Lan", "rename Lan Minh"])
def test_two_stores_are_refused_by_name_and_neither_is_touched(command, named, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = f"postgresql://lan:s3cret@/first?host={tmp_path}"
    if "variable" in named:
        monkeypatch.setenv(VARIABLE, url.replace("first", "second"))
    options = [f"{flag}={value}" for flag, value in (("--data", "old"), ("--database", url)) if flag in named]
    done = CliRunner().invoke(app, [*command.split(), *options])
    assert (done.exit_code, "two stores" in done.stderr, "s3cret" in done.output) == (2, True, False)
    assert all(f"{VARIABLE if name == 'variable' else name} " in done.stderr for name in named)
    assert not [*tmp_path.iterdir()]


def test_one_store_may_be_named_twice_and_an_empty_variable_names_none(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, url := "postgresql:///cards")
    assert (database_url(url, None), database_url(None, None)) == (url, url)
    monkeypatch.setenv(VARIABLE, "")
    assert (database_url(url, None), database_url(None, tmp_path)) == (url, None)


def test_a_folder_whose_data_moved_to_postgres_is_not_used_by_mistake(own_host, postgres, tmp_path):
    def run(*args):
        done = CliRunner().invoke(app, [*map(str, args)])
        return done.exit_code, done.stderr

    move = ["restore", own_host.data / DATABASE, "--database", postgres.new_database()]
    assert "Stop it first" in run(*move)[1]
    own_host.close()
    assert run(*move) == (0, "")
    for command in (["backup", tmp_path / "copy"], ["ban", "Lan"], ["rename", "Lan", "Minh"]):
        status, said = run(*command, "--data", own_host.data)
        assert (status, "was moved to PostgreSQL" in said) == (1, True)
    own_host.start_again()
    assert run("backup", tmp_path / "copy", "--data", own_host.data) == (0, "")
