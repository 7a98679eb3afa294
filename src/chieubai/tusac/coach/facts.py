"""Facts about a move in Tứ Sắc."""

from collections.abc import Iterator
from typing import NamedTuple

from chieubai.coach.facts import Fact
from chieubai.tusac.arrange import arrange, rubbish, waits
from chieubai.tusac.cards import (
    ALL,
    COPIES,
    FAMILIES,
    FAMILY_MASKS,
    GENERAL,
    NAMES,
    ONE,
    Cards,
    count,
    each,
    holds,
    piece,
    size,
    write_in_order,
)
from chieubai.tusac.groups import SHAPES_WITH, group
from chieubai.tusac.moves import Holding
from chieubai.tusac.reading import OUT, PASS, parse_move
from chieubai.tusac.view import View


class _Outlook(NamedTuple):
    """Of the 20 cards that a move leads to: after a take, with its best discard made."""

    hand: Cards
    rubbish: int
    lenh: int
    waits: list[int]
    winning: int
    """Unseen cards that would complete it."""
    fitting: int
    """Unseen cards that would lower its rubbish."""


def _after(view: View, text: str) -> _Outlook:
    move, rules, laid = parse_move(text), view.rules, view.laid[view.seat]
    hands = [view.hand - move.cards]
    if move.verb == "take" and view.offer:
        laid += (group(move.cards + ONE[view.offer.card], True, rules),)
        hands = [hands[0] - discard.cards for discard in Holding(rules, view.seat, hands[0], laid).turn_moves()]
    least = min(rubbish(hand, rules) for hand in hands)
    outlooks = []
    for hand in (hand for hand in hands if rubbish(hand, rules) == least):
        wanted = [card for card in waits(hand, rules, laid) if count(view.unseen, card)]
        fits = [card for card in ALL if count(view.unseen, card) and rubbish(hand + ONE[card], rules) < least]
        winning, fitting = (sum(count(view.unseen, card) for card in cards) for cards in (wanted, fits))
        outlooks.append(_Outlook(hand, least, arrange(hand, rules, laid).lenh, wanted, winning, fitting))
    return max(outlooks, key=lambda outlook: (outlook.winning, outlook.fitting, outlook.lenh))


def _hopeless(view: View, hand: Cards) -> set[int]:
    """For each two of a lẻ group left loose, the third card, if all four of it are showing."""
    loose = arrange(hand, view.rules).loose
    pairs = [family for family, mask in zip(FAMILIES[:-1], FAMILY_MASKS, strict=False) if size(loose & mask) == 2]
    return {
        card for family in pairs for card in family if not count(loose, card) and count(view.showing, card) == COPIES
    }


def _is_safe(view: View, card: int) -> bool:
    """No unseen cards could make a group with it."""
    return not any(holds(view.unseen, shape - ONE[card]) for shape in SHAPES_WITH[card])


def faults(view: View, move: str, better: str) -> Iterator[Fact]:
    if OUT.text in (move, better):
        yield from [Fact("misses_out")] * (move != better == OUT.text)
        return
    own, other = _after(view, move), _after(view, better)
    if own.rubbish > other.rubbish:
        yield Fact("more_rubbish", count=own.rubbish, other=other.rubbish)
    if own.winning < other.winning:
        yield Fact("fewer_waits", count=own.winning, other=other.winning)
    for card in sorted(_hopeless(view, own.hand) - _hopeless(view, other.hand)):
        yield Fact("never_finished", NAMES[card])
    if move.startswith("discard") and piece(each(parse_move(move).cards)[0]) == GENERAL and own.lenh < other.lenh:
        yield Fact("throws_general")
    if own.lenh < other.lenh:
        yield Fact("less_lenh", count=own.lenh, other=other.lenh)
    if own.rubbish == other.rubbish and own.fitting < other.fitting:
        yield Fact("fewer_fits", count=own.fitting, other=other.fitting)


def merits(view: View, move: str) -> Iterator[Fact]:
    made = parse_move(move)
    if made.verb == "out":
        yield Fact("completes")
        return
    after = _after(view, move)
    if made == PASS:
        takes = [_after(view, take.text) for take in view.moves if take.verb == "take"]
        if takes and all(take.rubbish >= after.rubbish for take in takes):
            yield Fact("takes_clear_nothing")
        return
    if after.winning:
        yield Fact("waits", write_in_order(after.waits), after.winning)
    if made.verb == "discard" and _is_safe(view, each(made.cards)[0]):
        yield Fact("safe_discard")
    if made.verb == "take" and after.rubbish < rubbish(view.hand, view.rules):
        yield Fact("clears", count=rubbish(view.hand, view.rules) - after.rubbish)
    if made.verb == "take" and (gain := after.lenh - arrange(view.hand, view.rules, view.laid[view.seat]).lenh) > 0:
        yield Fact("gains_lenh", count=gain)
    if made.verb == "discard" and after.rubbish < rubbish(view.hand, view.rules):
        yield Fact("keeps_fits", count=after.fitting)


def alike(view: View, move: str) -> str:
    return move


def theme(view: View, best: str, second: str) -> str | None:
    if OUT.text in view.legal:
        return None
    own, other = _after(view, best), _after(view, second)
    if own.rubbish < other.rubbish:
        return None  # too plain to be a puzzle
    if own.winning != other.winning:
        return "best_wait" if own.winning > other.winning else None
    if own.lenh > other.lenh:
        return "counting_lenh"
    if own.fitting > other.fitting:
        return "counting_cards"
    if best.startswith("discard") and second.startswith("discard"):
        mine, theirs = (each(parse_move(move).cards)[0] for move in (best, second))
        return "safe_discard" if count(view.unseen, mine) <= count(view.unseen, theirs) else None
    return None
