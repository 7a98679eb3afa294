"""Tests a real server through kills, a full disk, clients that never read, and backups."""

import json
import resource
import signal
import socket
import time
from contextlib import closing
from random import Random

import httpx
import pytest

from chieubai.server.websocket_pings import PING_S, PONG_S
from chieubai.store.sqlite.file_checks import DATABASE
from chieubai.table.attendance import GRACE_S
from tests.hosting import Host, chieubai
from tests.server.careless_players import CarelessPlayers
from tests.tienlen.deals import cut_coming, dealt


@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.full)])
def test_kill_9_under_play_loses_nothing_and_repeats_nothing(own_host, kills):
    players, chance = CarelessPlayers([own_host]), Random(0)
    for _ in range(kills):
        players.wait_for_play()
        time.sleep(chance.random())
        own_host.kill()
        own_host.start_again()
    players.stop()
    own_host.kill()
    players.audit(own_host.data / DATABASE)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can cap another process's files")
def test_on_a_full_disk_a_move_is_refused_and_play_goes_on_when_there_is_room(own_host):
    with own_host.page(own_host.player(cut_coming())) as page:
        room = resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        refusal = page.ask("move", move="3S 3C 4S 4C 5S 5C")
        assert (refusal["code"], "could not save" in refusal["message"]) == ("not_saved", True)
        assert health(own_host) == (503, "not_saved")
        resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE, room)
        assert page.ask("move", move="3S 3C 4S 4C 5S 5C")["purses"][0] == 1020
        assert health(own_host) == (200, "ok")


def health(host):
    answer = httpx.get(f"{host.url}/health", trust_env=False)
    return answer.status_code, answer.json()["status"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can cap another process's files")
def test_health_finds_a_full_disk_before_any_player_does(own_host):
    room = resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    assert health(own_host) == (503, "not_saved")
    resource.prlimit(own_host.process.pid, resource.RLIMIT_FSIZE, room)
    assert health(own_host) == (200, "ok")


def test_an_upload_cut_short_is_no_fault(tmp_path, capfd):
    with closing(Host(tmp_path)) as host:
        for path in ("/api/coach/import", "/api/coach/deals", "/api/link"):
            with socket.create_connection(("127.0.0.1", host.port)) as upload:
                upload.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nhalf".encode())
        assert health(host) == (200, "ok")
    assert capfd.readouterr().err == ""


def silent_guest(host, code, name):
    """Returns the socket of a guest who joins, and then never reads or answers."""
    greeting, deaf = json.dumps({"type": "join", "code": code, "name": name}).encode(), socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", host.port))
    headers = ["GET /ws/table HTTP/1.1", "Host: localhost", "Upgrade: websocket", "Connection: Upgrade"]
    headers += ["Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==", f"Cookie: chieubai={'d' * 32}"]
    deaf.sendall("\r\n".join([*headers, "", ""]).encode())
    assert b"101" in deaf.recv(1024)
    deaf.sendall(bytes([0x81, 0x80 | len(greeting), 0, 0, 0, 0]) + greeting)
    return deaf


def test_a_phone_that_falls_silent_is_found_to_be_away(host):
    assert PING_S + PONG_S < GRACE_S
    code, keys = host.shared_table(dealt(), ["Lan"])
    with host.guest(code, keys[0]) as lan, silent_guest(host, code, "Deaf"):
        while [person["away"] for person in lan.next_of("company")["people"]] != [None, "dropped"]:
            pass


def test_a_client_that_never_reads_holds_nobody_up(host):
    code, keys = host.shared_table(dealt(), ["Lan"])
    with silent_guest(host, code, "Deaf"):
        for visit in range(12):
            with host.guest(code, keys[0]) as page:
                for change in range(80):
                    page.socket.send(json.dumps({"type": "settings", "level": ("easy", "hard")[change % 2]}))
                    assert page.next_of("state")["type"] == "state", visit
        assert [person["name"] for person in page.first["people"]] == ["Lan", "Deaf"]


def test_a_backup_made_during_play_restores(own_host, tmp_path):
    key, copy = own_host.player(cut_coming(), pace="slow"), tmp_path / "copy.sqlite3"
    (kept := tmp_path / "copy.sqlite3.part").write_text("mine")
    with own_host.page(key) as page:
        page.ask("move", move="3S 3C 4S 4C 5S 5C")
        assert chieubai("backup", copy, "--data", own_host.data).returncode == 0
        page.ask("new_deal")
        page.until(lambda state: state["deal"] == 2)
    assert (kept.read_text(), sorted(tmp_path.glob("*.part"))) == ("mine", [kept])
    assert "exists already" in chieubai("backup", copy, "--data", own_host.data).stderr
    assert "Stop it first" in chieubai("restore", copy, "--data", own_host.data).stderr
    own_host.kill()
    (tmp_path / "notes").write_text("not a backup")
    assert chieubai("restore", tmp_path / "notes", "--data", own_host.data).returncode == 1
    assert chieubai("restore", copy, "--data", own_host.data).returncode == 0
    own_host.start_again()
    with own_host.page(key) as page:
        assert (page.first["deal"], page.first["purses"][0]) == (1, 1020)
    assert len(list(own_host.data.glob(f"replaced-*/{DATABASE}"))) == 1


def test_sigterm_stops_it_cleanly_and_its_log_holds_no_secret(tmp_path, capfd):
    with closing(Host(tmp_path, flags=["--public-url", "https://cards.example.org"])) as host:
        code, keys = host.shared_table(dealt(), ["Bà Ngoại"])
        with host.guest(code, keys[0]):
            host.process.send_signal(signal.SIGTERM)
            assert host.process.wait() == 0
    log = capfd.readouterr().err
    assert ("Stopped" in log, any(secret in log for secret in (code, keys[0], "Ngoại"))) == (True, False)
    assert not (tmp_path / f"{DATABASE}-wal").exists()
