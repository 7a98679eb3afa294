"""Builds the scene that the browser draws for one seat. It holds all that needs the rules, as the browser has none."""

from chieubai.climbing.cards import write
from chieubai.climbing.scene_parts import ClimbingScene, SetInHand, set_on_table
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet
from chieubai.games.samloc.board import Board
from chieubai.games.samloc.move_parser import PASS
from chieubai.games.samloc.rules import Rules
from chieubai.games.samloc.sets import sets_in


class Scene(ClimbingScene):
    """Everything that the browser shows one seat of a Sâm lốc deal."""

    asking: bool
    """Whether the players are still being asked about sâm."""
    caller: int | None
    stake: int
    """What a caller wins by going out, and loses if blocked."""
    must_block: bool
    """Whether one of the seat's legal moves could make it pay for everyone."""
    pass_is_a_fault: bool


def scene(view: SeatKnowledge[Rules], board: Board) -> Scene:
    """Build the browser's scene from what a seat knows."""
    sets = {held.text: _described(view, board, held) for held in sets_in(view.hand)}
    pass_is_a_fault = PASS in view.legal and bool(board.held_back(view.hand, PASS))
    return {
        "hand": write(view.hand),
        "groups": [held.as_held for held in view.sets.arrange(view.hand)],
        "sets": sets,
        "table": set_on_table(view),
        "counts": view.counts,
        "passed": view.passed,
        "turn": view.turn,
        "legal": view.legal,
        "asking": board.asking and not board.over,
        "caller": board.caller,
        "stake": view.rules.sam_stake,
        "must_block": pass_is_a_fault or any(it.get("warning") == "must_block" for it in sets.values()),
        "pass_is_a_fault": pass_is_a_fault,
    }


def _described(view: SeatKnowledge[Rules], board: Board, held: CardSet) -> SetInHand:
    facts: SetInHand = {"kind": held.kind, "length": held.length}
    if held.as_held != held.text:
        facts["as_held"] = held.as_held
    if not view.legal or board.asking:
        return facts
    if refusal := board.refusal(view.hand, held):
        facts["refusal"] = {"code": refusal.code, "details": refusal.details}
    elif view.risks_blame(held):
        facts["warning"] = "must_block"
    elif view.leaves_only_twos(held) or (view.ends_on_twos(held) and len(view.legal) > 1):
        facts["warning"] = "ends_on_twos" if held.cards == view.hand else "leaves_twos"
    elif board.cut_by(held):
        facts["cuts"] = True
    return facts
