"""Declares Sâm lốc to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.core.deal import Game, odds_tool
from chieubai.games.samloc.bot_request import read_request
from chieubai.games.samloc.deal import set_up, shuffle
from chieubai.games.samloc.events import describe
from chieubai.games.samloc.move_parser import PASS, read_move
from chieubai.games.samloc.odds import odds
from chieubai.games.samloc.rules import RULEBOOK
from chieubai.games.samloc.score_sheet import sheet

SAMLOC = Game(
    "samloc",
    "Sâm lốc",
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
