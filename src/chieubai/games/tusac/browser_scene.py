"""Builds the scene that the browser draws for one seat. It holds all that needs the rules, as the browser has none."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict, cast

from chieubai.core.caches import bounded_cache
from chieubai.core.deal import SPECTATOR
from chieubai.games.tusac.arrange import Arrangement, arrange, rubbish, waits
from chieubai.games.tusac.cards import (
    FAMILY_MASKS,
    GENERAL,
    NAMES,
    ONE,
    Cards,
    counts,
    holds,
    kinds,
    piece,
    size,
    write,
    write_in_order,
)
from chieubai.games.tusac.groups import SHAPES_WITH, Group, ShownGroup, describe_group, group
from chieubai.games.tusac.legal_moves import OfferedCard
from chieubai.games.tusac.move_parser import OUT
from chieubai.games.tusac.rules import Rules
from chieubai.games.tusac.seat_knowledge import SeatKnowledge


class ShownOffer(TypedDict):
    """Describes the card on offer, and who offered it."""

    card: str
    how: str
    seat: int
    near: int


class TakeOption(ShownGroup):
    """Describes a group that the hand could make with the offered card, and says why if it isn't allowed."""

    from_hand: str
    helps: bool
    refusal: NotRequired[str]


class DiscardOption(TypedDict, total=False):
    """Describes what discarding a card would do. One that isn't allowed has only its refusal."""

    refusal: str
    warning: str | None
    waits: str


class GoingOutOption(TypedDict):
    """Describes the hand with which the seat could go out now."""

    lenh: int | None
    groups: list[ShownGroup]


class Scene(TypedDict):
    """Everything that the browser shows one seat of a Tứ Sắc deal."""

    hand: str
    groups: list[str]
    """The finished groups in the hand."""
    near_groups: list[str]
    """The rubbish cards that share a family, and so may become a group."""
    singles: str
    rubbish: int
    lenh: int | None
    """The hand's lệnh so far, or None where the players count for themselves."""
    minimum: int
    below_minimum: bool
    """Whether the hand is complete, with any offered card, but has too few lệnh to go out."""
    laid: list[list[ShownGroup]]
    counts: list[int]
    dealer: int
    stock: int
    dead: str
    unseen: dict[str, int]
    waits: str
    turn: int | None
    """The seat that is to discard."""
    offer: ShownOffer | None
    at_stock_next: bool
    """Whether this seat draws or turns the stock's next card, if nobody takes the offer."""
    takes: list[TakeOption]
    duty: str | None
    discards: dict[str, DiscardOption]
    out: GoingOutOption | None
    legal: Sequence[str]


class _GroupedHand(NamedTuple):
    best: Arrangement
    groups: list[str]
    near_groups: list[str]
    singles: str


def scene(view: SeatKnowledge) -> Scene:
    """Build the browser's scene from what a seat knows."""
    rules, offer, laid = view.rules, view.offer, () if view.seat == SPECTATOR else view.laid[view.seat]
    held = _held(view.hand, rules, laid)
    best, discarding = held.best, view.to_discard == view.seat
    whole = arrange(view.hand, rules, laid, offer.card) if offer and view.legal else best
    going_out = whole if OUT in view.moves else None
    return {
        "hand": write(view.hand),
        "groups": held.groups,
        "near_groups": held.near_groups,
        "singles": held.singles,
        "rubbish": size(best.loose),
        "lenh": best.lenh if rules.count == "auto" else None,
        "minimum": rules.minimum,
        "below_minimum": bool(view.legal) and not whole.loose and not going_out,
        "laid": list(map(_shown, view.laid)),
        "counts": view.counts,
        "dealer": view.dealer,
        "stock": view.stock,
        "dead": write_in_order(view.dead),
        "unseen": dict(zip(NAMES, counts(view.unseen), strict=True)),
        "waits": "" if discarding or not view.hand else _waits(view.hand, rules, laid),
        "turn": view.to_discard,
        "offer": ShownOffer(card=NAMES[offer.card], how=offer.how, seat=offer.seat, near=offer.near) if offer else None,
        "at_stock_next": bool(offer and offer.how != "turned" and offer.near == view.seat),
        "takes": _takes(view, offer) if offer and view.legal else [],
        "duty": view.holding.duty(offer) if offer and view.legal else None,
        "discards": {NAMES[card]: _discard(view, card) for card in kinds(view.hand)} if discarding else {},
        "out": _going_out(view, going_out) if going_out else None,
        "legal": view.legal,
    }


def _going_out(view: SeatKnowledge, hand: Arrangement) -> GoingOutOption:
    return {"lenh": hand.lenh if view.rules.count == "auto" else None, "groups": list(map(describe_group, hand.groups))}


# A hand and the laid groups stay as they are for most of a deal's steps, and a busy server shows them at each.


@bounded_cache(1 << 12)
def _held(hand: Cards, rules: Rules, laid: tuple[Group, ...]) -> _GroupedHand:
    best = arrange(hand, rules, laid)
    near = [part for mask in FAMILY_MASKS if size(part := best.loose & mask) > 1]
    groups = [write(held.cards) for held in best.groups[len(laid) :]]
    return _GroupedHand(best, groups, list(map(write, near)), write(best.loose - sum(near)))


@bounded_cache(1 << 12)
def _shown(groups: tuple[Group, ...]) -> list[ShownGroup]:
    return list(map(describe_group, groups))


@bounded_cache(1 << 13)
def _waits(hand: Cards, rules: Rules, laid: tuple[Group, ...]) -> str:
    return write_in_order(waits(hand, rules, laid))


def _takes(view: SeatKnowledge, offer: OfferedCard) -> list[TakeOption]:
    """List every group that the hand could make with the offered card, allowed or not."""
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
            take = cast(TakeOption, {**describe_group(made), "from_hand": write(part), "helps": helps})
            if refusal := view.holding.take_refusal(part, offer):
                take["refusal"] = refusal.code
            takes.append(take)
    return takes


def _discard(view: SeatKnowledge, card: int) -> DiscardOption:
    if refusal := view.holding.discard_refusal(card):
        return {"refusal": refusal.code}
    rest = view.hand - ONE[card]
    breaks = rubbish(rest, view.rules) >= rubbish(view.hand, view.rules)
    return {
        "warning": "general" if piece(card) == GENERAL else "breaks" if breaks else None,
        "waits": _waits(rest, view.rules, view.laid[view.seat]),
    }
