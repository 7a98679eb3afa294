"""Declares Tiến lên to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.core.deal import Game, Json, Query
from chieubai.games.tienlen.bot_request import read_request
from chieubai.games.tienlen.deal import set_up, shuffle
from chieubai.games.tienlen.events import describe
from chieubai.games.tienlen.move_parser import PASS, read_move
from chieubai.games.tienlen.odds import odds
from chieubai.games.tienlen.rules import RULEBOOK
from chieubai.games.tienlen.score_sheet import sheet


def _odds(query: Query) -> Json:
    return {way: float(chance) for way, chance in odds(RULEBOOK.read(query.get("rules", ""))).items()}


TIENLEN = Game(
    "tienlen",
    "Tiến lên",
    RULEBOOK,
    shuffle,
    set_up,
    read_request,
    read_move,
    describe,
    tools={"odds": _odds, "sheet": sheet},
    pages=("rules",),
    lesson=Path(__file__).with_name("lesson.txt").read_text("utf-8"),
    pass_move=PASS,
)
