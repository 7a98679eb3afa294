"""Declares Mậu binh to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.core.deal import Game, UnlistedMoves, odds_tool
from chieubai.games.maubinh.bot_request import read_request, read_typed_hand
from chieubai.games.maubinh.deal import set_up, shuffle
from chieubai.games.maubinh.events import describe
from chieubai.games.maubinh.move_parser import read_move
from chieubai.games.maubinh.odds import odds
from chieubai.games.maubinh.rules import RULEBOOK
from chieubai.games.maubinh.score_sheet import sheet
from chieubai.games.maubinh.view import View, random_setting

MAUBINH = Game(
    "maubinh",
    "Mậu binh",
    RULEBOOK,
    shuffle,
    set_up,
    read_request,
    read_move,
    describe,
    tools={"odds": odds_tool(RULEBOOK, odds), "read": read_typed_hand, "sheet": sheet},
    pages=("rules", "solver"),
    lesson=Path(__file__).with_name("lesson.txt").read_text("utf-8"),
    sealed=True,
    answer_seconds=90,
    shows_ready=True,
    unlisted=UnlistedMoves(View.allows, random_setting),
)
