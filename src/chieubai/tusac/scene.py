"""A view for the browser, with all that it would need the rules to work out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict, cast

from chieubai.game.deal import SPECTATOR
from chieubai.tusac.arrange import Arrangement, arrange, rubbish, waits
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
from chieubai.tusac.groups import SHAPES_WITH, ShownGroup, describe_group, group
from chieubai.tusac.moves import Offer
from chieubai.tusac.reading import OUT

if TYPE_CHECKING:
    from chieubai.tusac.view import View


class ShownOffer(TypedDict):
    card: str
    how: str
    seat: int
    near: int


class Take(ShownGroup):
    from_hand: str
    helps: bool
    refusal: NotRequired[str]


class Discard(TypedDict, total=False):
    """One that is barred has only its refusal."""

    refusal: str
    warning: str | None
    waits: str


class GoingOut(TypedDict):
    lenh: int | None
    groups: list[ShownGroup]


class Scene(TypedDict):
    hand: str
    groups: list[str]
    """The finished ones in hand."""
    near_groups: list[str]
    singles: str
    rubbish: int
    lenh: int | None
    """None where the players count for themselves."""
    minimum: int
    below_minimum: bool
    """The hand is complete, with any offered card, but may not go out."""
    laid: list[list[ShownGroup]]
    counts: list[int]
    dealer: int
    stock: int
    dead: str
    unseen: dict[str, int]
    waits: str
    turn: int | None
    """Who is to discard."""
    offer: ShownOffer | None
    takes: list[Take]
    duty: str | None
    discards: dict[str, Discard]
    out: GoingOut | None
    legal: Sequence[str]


def scene(view: "View") -> Scene:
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
        "offer": ShownOffer(card=NAMES[offer.card], how=offer.how, seat=offer.seat, near=offer.near) if offer else None,
        "takes": _takes(view, offer) if offer and view.legal else [],
        "duty": view.holding.duty(offer) if offer and view.legal else None,
        "discards": {NAMES[card]: _discard(view, card) for card in kinds(view.hand)} if discarding else {},
        "out": _going_out(view, going_out) if going_out else None,
        "legal": view.legal,
    }


def _going_out(view: "View", hand: Arrangement) -> GoingOut:
    return {"lenh": hand.lenh if view.rules.count == "auto" else None, "groups": list(map(describe_group, hand.groups))}


def _waits(view: "View", hand: Cards) -> str:
    return write_in_order(waits(hand, view.rules, view.laid[view.seat]))


def _takes(view: "View", offer: Offer) -> list[Take]:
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
            take = cast(Take, {**describe_group(made), "from_hand": write(part), "helps": helps})
            if refusal := view.holding.take_objection(part, offer):
                take["refusal"] = refusal.code
            takes.append(take)
    return takes


def _discard(view: "View", card: int) -> Discard:
    if refusal := view.holding.discard_objection(card):
        return {"refusal": refusal.code}
    rest = view.hand - ONE[card]
    breaks = rubbish(rest, view.rules) >= rubbish(view.hand, view.rules)
    return {
        "warning": "general" if piece(card) == GENERAL else "breaks" if breaks else None,
        "waits": _waits(view, rest),
    }
