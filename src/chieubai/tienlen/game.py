from pathlib import Path

from chieubai.game.deal import Game, Json, Query
from chieubai.tienlen.deal import set_up, shuffle
from chieubai.tienlen.events import describe
from chieubai.tienlen.odds import odds
from chieubai.tienlen.reading import PASS, read_move
from chieubai.tienlen.request import read_request
from chieubai.tienlen.rules import RULEBOOK
from chieubai.tienlen.sheet import sheet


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
