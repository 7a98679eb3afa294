"""Declares Tứ Sắc to shared code: its rules, referee, parsers, tools and pages."""

from pathlib import Path

from chieubai.core.deal import Game, Json, Query
from chieubai.core.refusal import Unreadable
from chieubai.games.tusac.bot_request import read_request
from chieubai.games.tusac.cards import HAND_SIZE, NAMES, write
from chieubai.games.tusac.dealing import set_up, shuffle
from chieubai.games.tusac.events import describe
from chieubai.games.tusac.groups import describe_group
from chieubai.games.tusac.hand_scorer import MAX_CLAIM, describe_item, read_hand, score
from chieubai.games.tusac.message_codes import HandErrorCode
from chieubai.games.tusac.move_parser import PASS, read_move, without_count
from chieubai.games.tusac.odds import odds
from chieubai.games.tusac.rules import RULEBOOK, STANDARD
from chieubai.games.tusac.score_sheet import sheet


def _score(query: Query) -> Json:
    claimed = query.get("claimed", "").strip()
    if claimed and not (claimed.isdecimal() and len(claimed) <= len(str(MAX_CLAIM))):
        raise Unreadable(HandErrorCode.BAD_CLAIM, f"a total is a whole number from 0 to {MAX_CLAIM}")
    return score(query.get("hand", ""), RULEBOOK.read(query.get("rules", "")), int(claimed) if claimed else None)


def _odds(query: Query) -> Json:
    return {"hands": [odds(HAND_SIZE), odds(HAND_SIZE + 1)]}


def _read(query: Query) -> Json:
    hand = read_hand(query.get("hand", ""), STANDARD)
    taken = "" if hand.taken is None else NAMES[hand.taken]
    laid, items = list(map(describe_group, hand.laid)), list(map(describe_item, hand.items))
    return {"held": write(hand.held), "laid": laid, "taken": taken, "items": items}


TUSAC = Game(
    "tusac",
    "Tứ Sắc",
    RULEBOOK,
    shuffle,
    set_up,
    read_request,
    read_move,
    describe,
    tools={"score": _score, "read": _read, "odds": _odds, "sheet": sheet},
    pages=("rules", "counter"),
    lesson=Path(__file__).with_name("lesson.txt").read_text("utf-8"),
    sealed=True,
    pass_move=PASS.text,
    as_listed=without_count,
)
