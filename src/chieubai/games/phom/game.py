"""Declares Phỏm to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.core.deal import Game, odds_tool
from chieubai.games.phom.bot_request import read_request
from chieubai.games.phom.deal import is_mid_turn, set_up, shuffle
from chieubai.games.phom.events import describe
from chieubai.games.phom.move_parser import read_move
from chieubai.games.phom.odds import odds
from chieubai.games.phom.rules import RULEBOOK
from chieubai.games.phom.score_sheet import sheet

PHOM = Game(
    "phom",
    "Phỏm",
    RULEBOOK,
    shuffle,
    set_up,
    read_request,
    read_move,
    describe,
    tools={"odds": odds_tool(RULEBOOK, odds), "sheet": sheet},
    pages=("rules",),
    lesson=Path(__file__).with_name("lesson.txt").read_text("utf-8"),
    mid_turn=is_mid_turn,
)
