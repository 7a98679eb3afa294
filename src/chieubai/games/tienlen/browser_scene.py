"""Builds the scene that the browser draws for one seat. It holds all that needs the rules, as the browser has none."""

from collections.abc import Sequence
from functools import cache

from chieubai.climbing.cards import Cards, write
from chieubai.climbing.scene_parts import ClimbingScene, SetInHand, set_on_table
from chieubai.climbing.sets import CardSet, SetKind
from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.arrange import arrange
from chieubai.games.tienlen.rules import HAND_SIZE, Rules
from chieubai.games.tienlen.seat_knowledge import SeatKnowledge
from chieubai.games.tienlen.sets import cuts, play_refusal, sets_in


class Scene(ClimbingScene):
    """Everything that the browser shows one seat of a Tiến lên deal."""

    must_hold: str
    out: Sequence[int]
    frozen: Sequence[int]
    ended_on_twos: list[int]
    by_places: bool


def scene(view: SeatKnowledge) -> Scene:
    """Build the browser's scene from what a seat knows."""
    frozen, (hand, groups) = view.frozen, _written(view.hand, view.rules.northern)
    return {
        "hand": hand,
        "groups": groups,
        "sets": _sets(view),
        "must_hold": write(view.must_hold),
        "table": set_on_table(view),
        "counts": [HAND_SIZE if seat in frozen else count for seat, count in enumerate(view.counts)],
        "passed": view.passed,
        "out": view.out,
        "frozen": frozen,
        "ended_on_twos": list(view.ended_on_twos),
        "by_places": view.rules.scoring == "places",
        "turn": view.turn,
        "legal": view.legal,
    }


@bounded_cache(8192)
def _written(hand: Cards, northern: bool) -> tuple[str, tuple[str, ...]]:
    return write(hand), tuple(group.text for group in arrange(hand, northern))


def _sets(view: SeatKnowledge) -> dict[str, SetInHand]:
    if not view.legal:
        return _named_sets(view.hand)
    sets = _sets_with_refusals(view.hand, view.table, view.rules, view.must_hold, view.seat in view.passed)
    if view.rules.must_block == "off" and view.rules.last_two == "allowed":
        return sets
    warnings = {held.text: warning for held in view.playable if (warning := _warning(view, held))}
    return sets | {text: sets[text] | {"warning": warning} for text, warning in warnings.items()}


def _warning(view: SeatKnowledge, held: CardSet) -> str | None:
    if view.risks_blame(held):
        return "must_block"
    if view.ends_on_twos(held):
        return "ends_on_twos" if len(view.legal) > 1 else None
    return "leaves_twos" if view.leaves_only_twos(held) else None


@cache
def _name_of(kind: SetKind, length: int) -> SetInHand:
    return {"kind": kind, "length": length}


@bounded_cache(8192)
def _named_sets(hand: Cards) -> dict[str, SetInHand]:
    return {held.text: _name_of(held.kind, held.length) for held in sets_in(hand, False)}


def _sets_with_refusals(
    hand: Cards, table: CardSet | None, rules: Rules, must_hold: Cards, late: bool
) -> dict[str, SetInHand]:
    """Describe each set in the hand, with why it can't be played. A busy server spends more time here than anywhere."""
    by_shape: dict[object, SetInHand] = {}
    sets = {}
    for held in sets_in(hand, False):
        # Only its own kind's top card, and in northern play or a first set its suits, can change the answer.
        same_kind = table and (held.bomb or (held.kind is table.kind and held.size == table.size))
        shape = held.cards if same_kind or must_hold or rules.northern else (held.kind, held.size)
        if shape not in by_shape:
            by_shape[shape] = facts = _name_of(held.kind, held.length).copy()
            if refusal := play_refusal(held, table, rules, must_hold, late):
                facts["refusal"] = {"code": refusal.code, "details": refusal.details}
            elif table and cuts(held, table, rules):
                facts["cuts"] = True
        sets[held.text] = by_shape[shape]
    return sets
