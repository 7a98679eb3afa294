"""Feeds any bytes to each of our parsers. A parser may refuse them, but must not fail in any other way.

To fuzz one, with atheris installed: python -m tests.fuzz.targets NAME -max_total_time=60
Keep anything that it finds as a test.
"""

import json
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

if __name__ == "__main__":
    import atheris

    atheris.instrument_imports(include=["chieubai"]).__enter__()

import msgspec

from chieubai.core.record import BadRecord, Record
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal
from chieubai.core.replay import replay
from chieubai.core.text import decode
from chieubai.games.tusac.hand_scorer import score
from chieubai.games.tusac.rules import STANDARD, TRADITIONAL
from chieubai.registry import GAMES, find_game
from chieubai.table.messages import read_message
from chieubai.table.player_names import clean_name


def records(data):
    try:
        text = decode(data)
    except Refusal:
        return
    for record in read_records(text):
        with suppress(BadRecord):
            if isinstance(record, Record):
                deal = replay(record.read_tag("Game", find_game).game, record)
                msgspec.json.encode([deal.view(seat).scene() for seat in range(deal.seats)])


def cards(data):
    for plugin in GAMES.values():
        with suppress(Refusal):
            move = plugin.game.read_move(decode(data))
            assert plugin.game.read_move(move) == move
        with suppress(Refusal):
            plugin.game.rulebook.read(decode(data))


def hands(data):
    for rules in (STANDARD, TRADITIONAL):
        with suppress(Refusal):
            score(decode(data), rules, len(data) % 30)


def messages(data):
    with suppress(Refusal):
        clean_name(getattr(read_message(data), "name", None) or decode(data)).encode()


def requests(data):
    for plugin in GAMES.values():
        try:
            view = plugin.game.read_request(msgspec.json.decode(decode(data), type=dict))
        except (Refusal, msgspec.MsgspecError, RecursionError):
            continue
        moves = (plugin.levels[level](view, Random(0), 0) for level in ("easy", "casual", "medium"))
        assert all(plugin.game.allows(view, move) for move in moves)


def begun(plugin, rules):
    """Return a deal with a few moves made, and a seat still to move."""
    deal = plugin.game.shuffle(rules, 0, chance := Random(1))
    for _ in range(6 if plugin.game.lists_moves else 1):
        deal.apply(deal.due[0], plugin.easy(deal.view(deal.due[0]), chance, 0))
    return deal


@cache
def seeds(name):
    deals = [begun(plugin, rules.name) for plugin in GAMES.values() for rules in plugin.game.rulebook.rule_sets]
    return {
        "records": [deal.record().text() for deal in deals],
        "cards": ["3 bích, 10♥ queen of spades", "ăn 2x tướng đỏ", "out 15", "count late_cut=any minimum=3"],
        "hands": ["(Rg Rg Rg Rg) [Cy Cy Cy Cy] Pg Py Pw Pr Kr Ar Er Hw Hw Ay Ay pháo đỏ +Cr"],
        "messages": ['{"type":"move","deal":1,"turn":2,"move":"3S"}', '{"type":"join","code":"1","name":"Bà"}'],
        "requests": [json.dumps(deal.view(deal.due[0]).request()) for deal in deals],
    }[name]


TARGETS = {target.__name__: target for target in (records, cards, hands, messages, requests)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(sys.argv[1])):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], TARGETS[sys.argv[1]])
        atheris.Fuzz()
