"""Declares Tiến lên to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.climbing.events import describe
from chieubai.climbing.move_parser import PASS, read_move
from chieubai.core.deal import Game, odds_tool
from chieubai.games.tienlen.bot_request import read_request
from chieubai.games.tienlen.deal import set_up, shuffle
from chieubai.games.tienlen.odds import odds
from chieubai.games.tienlen.rules import RULEBOOK
from chieubai.games.tienlen.score_sheet import sheet

TIENLEN = Game(
    "tienlen",
    "Tiến lên",
    RULEBOOK,
    shuffle,
    set_up,
    read_request,
    read_move,
    describe,
    tools={"odds": odds_tool(RULEBOOK, odds), "sheet": sheet},
    pages=("rules",),
    lesson=Path(__file__).with_name("lesson.txt").read_text("utf-8"),
    pass_move=PASS,
    family="climbing",
)
