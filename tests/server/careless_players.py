"""Provides careless players for the fault tests, and audits what was saved of their play."""

import json
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from random import Random

from websockets.exceptions import WebSocketException

from chieubai.core.events import net_coins
from chieubai.core.record_parser import read_records
from chieubai.core.replay import replay
from chieubai.registry import GAMES
from chieubai.service.service import player_of
from tests.tienlen.deals import dealt
from tests.tusac import deals as tusac


class CarelessPlayer(threading.Thread):
    """Plays as fast as it can, repeats itself, sends stale moves and hangs up, until told to stop."""

    def __init__(self, hosts, code, key):
        super().__init__(daemon=True)
        self.hosts, self.code, self.key, self.chance = hosts, code, key, Random(code + key)
        self.stop, self.acknowledged, self.sent = threading.Event(), {}, []

    def run(self):
        while not self.stop.wait(0.02):
            host = self.chance.choice(self.hosts)
            with suppress(OSError, WebSocketException, EOFError), host.guest(self.code, self.key) as page:
                self.play(page)

    def play(self, page):
        asked = None
        while not self.stop.is_set() and self.chance.random() > 0.01:
            state = page.next_of("state", "refused")
            if state["type"] == "refused":
                if state["code"] in ("not_saved", "unreachable"):
                    return
                continue
            at = state["deal"], state["seat"]
            if asked and asked[:2] == (at, state["moved"] - 1):
                self.acknowledged[(*at, asked[1])] = asked[2:]
            asked, messages = None, self.chance.sample(self.sent, min(len(self.sent), self.chance.random() < 0.2))
            if state["over"]:
                messages.append({"type": "new_deal", "deal": state["deal"]})
            elif legal := state["scene"]["legal"]:
                # The same answer each time, so that a late copy from a dead connection can't pass for this one.
                asked = at, state["moved"], Random(f"{at} {state['turn']}").choice(legal), state["sealed"]
                messages += [{"type": "move", "deal": state["deal"], "turn": state["turn"], "move": asked[2]}] * 2
            for message in messages:
                page.socket.send(json.dumps(message))
            self.sent += messages[-1:]
            time.sleep(0.06 * len(messages))  # inside the limit on messages


class CarelessPlayers:
    """Keeps four private tables playing, and `strangers` more people at public ones."""

    def __init__(self, hosts, strangers=0):
        deals = [
            dealt(),
            dealt(rules="count players=2"),
            dealt(rules="northern players=3"),
            tusac.dealt(rules="players=2"),
        ]
        tables = [hosts[0].shared_table(deal, "ABCD"[: deal.seats], offer=2) for deal in deals]
        self.players = [CarelessPlayer(hosts, code, key) for code, keys in tables for key in keys]
        for number in range(strangers):
            with hosts[number % len(hosts)].stranger(key := f"{number:032}") as page:
                self.players.append(CarelessPlayer(hosts, page.next_of("invitation")["code"], key))
        for player in self.players:
            player.start()

    @property
    def moves(self):
        return sum(len(player.acknowledged) for player in self.players)

    def wait_for_play(self):
        """Waits until a few more moves have been acknowledged."""
        before, deadline = self.moves, time.monotonic() + 60
        while self.moves <= before + 5:
            assert time.monotonic() < deadline, "play has stopped"
            time.sleep(0.01)

    def stop(self):
        for player in self.players:
            player.stop.set()

    def audit(self, file):
        """Checks the moves, coins and ratings in a SQLite file, and returns how many deals were rated."""
        with closing(sqlite3.connect(file)) as db:
            for player in self.players:
                player.join()
                _audit_moves(db, player)
            _audit_coins(db)
            return _audit_ratings(db)


def _audit_moves(db, player):
    query = "SELECT number, record, aids FROM deals JOIN tables t ON t.id = table_id WHERE code = ?"
    saved = {number: rest for number, *rest in db.execute(query, (player.code,))}
    # A lone player's deal at a public table moves to a table of their own, when a second person comes.
    query = """
        SELECT record, aids FROM deals d JOIN tables t ON t.id = table_id
            JOIN seats ON deal_id = d.id JOIN players p ON p.id = player_id
        WHERE key_hash = ? AND code != ?"""
    moved = db.execute(query, (player_of(player.key), player.code)).fetchall()
    for number in {number for number, _, _ in player.acknowledged}:
        moves = {at[1:]: move for at, move in player.acknowledged.items() if at[0] == number}
        deals = [saved[number]] if number in saved else moved
        assert any(_has_moves(*deal, moves) for deal in deals), (number, moves, deals)


def _has_moves(record, aids, moves):
    for (seat, index), (move, sealed) in moves.items():
        made = [made for mover, made in next(read_records(record)).moves if mover == seat]
        too_late = sealed and [seat, index, "cpu"] in json.loads(aids)  # the offer closed, and answered for them
        if not too_late and made[index : index + 1] != [move]:
            return False
    return True


def _audit_coins(db):
    for number, text in db.execute("SELECT id, record FROM deals").fetchall():
        record = next(read_records(text))
        deal = replay(GAMES[record.tags["Game"]].game, record)  # a move made twice would be refused here
        net = "SELECT total(amount * ((payee = :it) - (payer = :it))) FROM transfers WHERE deal_id = :deal"
        accounts = db.execute("SELECT account FROM seats WHERE deal_id = ? ORDER BY seat", (number,)).fetchall()
        paid = [db.execute(net, {"it": account, "deal": number}).fetchone()[0] for (account,) in accounts]
        assert paid == net_coins(deal.transfers, deal.seats)
    paid = "SELECT total(amount) FROM transfers JOIN deals d ON d.id = deal_id WHERE d.table_id = p.table_id AND"
    wrong = f"SELECT * FROM purses p WHERE coins != 1000 + ({paid} payee = account) - ({paid} payer = account)"
    assert db.execute(wrong).fetchall() == []


def _audit_ratings(db):
    due = """
        SELECT deals.id FROM deals JOIN tables ON tables.id = table_id WHERE public AND digest NOT NULL
            AND (SELECT count(player_id) FROM seats WHERE deal_id = deals.id) > 1"""
    rated = "SELECT DISTINCT deal_id FROM seats WHERE rating NOT NULL"
    deals = set(db.execute(due))
    assert deals == set(db.execute(rated))
    seats = f"""
        SELECT player_id, seat, rating_change, record, aids FROM seats JOIN deals ON id = deal_id
        WHERE deal_id IN ({due}) AND player_id NOT NULL"""
    counted, ratings = Counter(), Counter()
    for player, seat, change, record, aids in db.execute(seats).fetchall():
        moves = sum(mover == seat for mover, _ in next(read_records(record)).moves)
        by_cpu = sum((mover, kind) == (seat, "cpu") for mover, _, kind in json.loads(aids))
        counted[player] += moves > by_cpu  # a deal in which they made no move doesn't count
        ratings[player] += change
    expected = {(player, counted[player], 1500 + ratings[player]) for player in ratings}
    assert expected == set(db.execute("SELECT player_id, deals, round(mu) FROM ratings"))
    return len(deals)
