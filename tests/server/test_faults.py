"""Kills, a full disk, deaf clients and backups, against a real server."""

import json
import resource
import signal
import socket
import sqlite3
import threading
import time
from contextlib import closing, suppress
from random import Random

import httpx
import pytest
from websockets.exceptions import WebSocketException

from chieubai.game.events import net_coins
from chieubai.game.parsing import read_records
from chieubai.game.replay import replay
from chieubai.registry import GAMES
from chieubai.server.pings import PING_S, PONG_S
from chieubai.store.sqlite.file import DATABASE
from chieubai.table.attendance import GRACE_S
from tests.hosting import Host, chieubai
from tests.tienlen.deals import cut_coming, dealt
from tests.tusac import deals as tusac


def query(host, sql, *values):
    with closing(sqlite3.connect(host.data / DATABASE)) as db:
        return db.execute(sql, values).fetchall()


class Player(threading.Thread):
    """Plays as fast as it can, repeats itself, sends stale moves and hangs up, until told to stop."""

    def __init__(self, host, code, key, seed):
        super().__init__(daemon=True)
        self.host, self.code, self.key, self.chance = host, code, key, Random(seed)
        self.stop, self.acknowledged, self.sent = threading.Event(), {}, []

    def run(self):
        while not self.stop.wait(0.02):
            with suppress(OSError, WebSocketException, EOFError), self.host.guest(self.code, self.key) as page:
                self.play(page)

    def play(self, page):
        asked = None
        while not self.stop.is_set() and self.chance.random() > 0.01:
            state = page.next_of("state")
            at = state["deal"], state["seat"]
            if asked and asked[:2] == (at, state["moved"] - 1):
                self.acknowledged[(*at, asked[1])] = asked[2]
            asked, messages = None, self.chance.sample(self.sent, min(len(self.sent), self.chance.random() < 0.2))
            if state["over"]:
                messages.append({"type": "new_deal", "deal": state["deal"]})
            elif legal := state["scene"]["legal"]:
                # The same answer each time, so that a late copy from a dead connection can't pass for this one.
                asked = at, state["moved"], Random(f"{at} {state['turn']}").choice(legal)
                messages += [{"type": "move", "deal": state["deal"], "turn": state["turn"], "move": asked[2]}] * 2
            for message in messages:
                page.socket.send(json.dumps(message))
            self.sent += messages[-1:]
            time.sleep(0.06 * len(messages))  # inside the limit on messages


@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.full)])
def test_kill_9_under_play_loses_nothing_and_repeats_nothing(own_host, kills):
    deals = [dealt(), dealt(rules="count players=2"), dealt(rules="northern players=3"), tusac.dealt(rules="players=2")]
    tables = [own_host.shared_table(deal, "ABCD"[: deal.seats], offer=2) for deal in deals]
    players = [Player(own_host, code, key, code + key) for code, keys in tables for key in keys]
    chance = Random(0)
    for player in players:
        player.start()
    for _ in range(kills):
        before = sum(len(player.acknowledged) for player in players)
        for _ in range(3000):  # until play is under way again
            time.sleep(0.01)
            if sum(len(player.acknowledged) for player in players) > before + 5:
                break
        time.sleep(chance.random())
        own_host.kill()
        own_host.start_again()
    for player in players:
        player.stop.set()
    own_host.kill()
    assert sum(len(player.acknowledged) for player in players) > 5 * kills
    for player in players:
        player.join()
        saved = dict(
            query(
                own_host,
                "SELECT number, record FROM deals JOIN tables t ON t.id = table_id WHERE code = ?",
                player.code,
            )
        )
        for (deal, seat, index), move in player.acknowledged.items():
            assert [made for mover, made in next(read_records(saved[deal])).moves if mover == seat][index] == move
    for number, text in query(own_host, "SELECT id, record FROM deals"):
        record = next(read_records(text))
        deal = replay(GAMES[record.tags["Game"]].game, record)  # a move made twice would be refused here
        net = "SELECT total(amount * ((payee = ?1) - (payer = ?1))) FROM transfers WHERE deal_id = ?2"
        accounts = query(own_host, "SELECT account FROM seats WHERE deal_id = ? ORDER BY seat", number)
        paid = [query(own_host, net, account, number)[0][0] for (account,) in accounts]
        assert paid == net_coins(deal.transfers, deal.seats)
    paid = "SELECT total(amount) FROM transfers JOIN deals d ON d.id = deal_id WHERE d.table_id = p.table_id AND"
    assert not query(
        own_host, f"SELECT * FROM purses p WHERE coins != 1000 + ({paid} payee = account) - ({paid} payer = account)"
    )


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
    """It joins, and then never reads or answers."""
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
