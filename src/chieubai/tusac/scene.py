"""A view for the browser, with all that it would need the rules to work out."""

from typing import TYPE_CHECKING

from chieubai.game.deal import SPECTATOR, Json
from chieubai.game.refusal import Illegal
from chieubai.tusac.arrange import arrange, rubbish, waits
from chieubai.tusac.cards import (
    ALL,
    FAMILY_MASKS,
    GENERAL,
    NAMES,
    ONE,
    Cards,
    count,
    holds,
    kinds,
    piece,
    size,
    write,
    write_in_order,
)
from chieubai.tusac.groups import SHAPES_WITH, describe_group, group
from chieubai.tusac.moves import Offer
from chieubai.tusac.reading import OUT

if TYPE_CHECKING:
    from chieubai.tusac.view import View


def scene(view: "View") -> Json:
    rules, offer, laid = view.rules, view.offer, () if view.seat == SPECTATOR else view.laid[view.seat]
    best = arrange(view.hand, rules, laid)
    discarding = view.to_discard == view.seat
    near_groups = [part for mask in FAMILY_MASKS if size(part := best.loose & mask) > 1]
    whole = arrange(view.hand, rules, laid, offer.card) if offer and view.legal else best
    going_out = whole if OUT in view.moves else None
    return {
        "hand": write(view.hand),
        "groups": [write(held.cards) for held in best.groups[len(laid) :]],
        "near_groups": list(map(write, near_groups)),
        "singles": write(best.loose - sum(near_groups)),
        "rubbish": size(best.loose),
        "lenh": best.lenh if rules.count == "auto" else None,
        "minimum": rules.minimum,
        "below_minimum": bool(view.legal) and not whole.loose and not going_out,
        "laid": [list(map(describe_group, groups)) for groups in view.laid],
        "counts": view.counts,
        "dealer": view.dealer,
        "stock": view.stock,
        "dead": write_in_order(view.dead),
        "unseen": {NAMES[card]: count(view.unseen, card) for card in ALL},
        "waits": "" if discarding or not view.hand else _waits(view, view.hand),
        "turn": view.to_discard,
        "offer": offer and offer._asdict() | {"card": NAMES[offer.card]},
        "takes": _takes(view, offer) if offer and view.legal else [],
        "duty": view.holding.duty(offer) if offer and view.legal else None,
        "discards": {NAMES[card]: _discard(view, card) for card in kinds(view.hand)} if discarding else {},
        "out": going_out
        and {
            "lenh": going_out.lenh if rules.count == "auto" else None,
            "groups": list(map(describe_group, going_out.groups)),
        },
        "legal": view.legal,
    }


def _waits(view: "View", hand: Cards) -> str:
    return write_in_order(waits(hand, view.rules, view.laid[view.seat]))


def _takes(view: "View", offer: Offer) -> list[Json]:
    """Every group that the hand could make with the card, allowed or not."""
    rules, laid = view.rules, view.laid[view.seat]
    before = arrange(view.hand, rules, laid)
    takes = []
    for shape in SHAPES_WITH[offer.card]:
        part = shape - ONE[offer.card]
        if holds(view.hand, part):
            made = group(shape, True, rules)
            after = arrange(view.hand - part, rules, [*laid, made])
            # The discard that follows sheds one more.
            helps = (max(0, size(after.loose) - 1), -after.lenh) < (size(before.loose), -before.lenh)
            take = describe_group(made) | {"from_hand": write(part), "helps": helps}
            takes.append(take | _objection(view.holding.take_objection(part, offer)))
    return takes


def _discard(view: "View", card: int) -> Json:
    if refusal := view.holding.discard_objection(card):
        return _objection(refusal)
    rest = view.hand - ONE[card]
    breaks = rubbish(rest, view.rules) >= rubbish(view.hand, view.rules)
    return {
        "warning": "general" if piece(card) == GENERAL else "breaks" if breaks else None,
        "waits": _waits(view, rest),
    }


def _objection(refusal: Illegal | None) -> Json:
    return {"refusal": refusal.code} if refusal else {}
