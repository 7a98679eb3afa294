"""This module finds how two moves differ in Tứ Sắc, so that the coach can say why one is better."""

from collections.abc import Iterator
from typing import NamedTuple

from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_difference
from chieubai.core.caches import bounded_cache
from chieubai.games.tusac.arrange import Arrangement, arrange, family_rubbish, rubbish, waits
from chieubai.games.tusac.cards import (
    ALL,
    COPIES,
    FAMILIES,
    FAMILY_MASKS,
    FAMILY_OF,
    GENERAL,
    NAMES,
    ONE,
    Card,
    Cards,
    count,
    each,
    holds,
    piece,
    size,
    write,
    write_in_order,
)
from chieubai.games.tusac.groups import SHAPES_WITH, group
from chieubai.games.tusac.legal_moves import SeatCards
from chieubai.games.tusac.move_parser import OUT, PASS, Move, parse_move
from chieubai.games.tusac.rules import Rules
from chieubai.games.tusac.view import View

_LEAST_RISK_GAP = 4
"""The percentage points by which the risk of feeding must differ, to be named before the cards that fit."""
_CARD_WINS_TOO, _GENERAL_WINS_TOO = 0.06, 0.14
"""How often the card that a seat goes out on also completes a given rival's hand, over 3,000 of Hard's deals."""


class _HandAfter(NamedTuple):
    """The 20 cards that a move leads to: after a take, with its best discard made."""

    hand: Cards
    discard: Cards
    arranged: Arrangement
    waits: list[Card]
    """The unseen cards that would complete it."""
    fits: list[Card]
    """The unseen cards that would lower its rubbish."""


def _unseen(view: View, cards: list[Card]) -> int:
    return sum(count(view.unseen, card) for card in cards)


@bounded_cache(32)
def _hand_after(view: View, move: Move, then: Cards = 0) -> _HandAfter:
    rules, laid, held = view.rules, view.laid[view.seat], view.hand - move.cards
    discards = [0]
    if move.verb == "take" and view.offer:
        laid += (group(move.cards + ONE[view.offer.card], True, rules),)
        discards = [then] if then else [it.cards for it in SeatCards(rules, view.seat, held, laid).turn_moves()]
    least = min(rubbish(held - discard, rules) for discard in discards)
    ways = []
    for hand in (held - discard for discard in discards if rubbish(held - discard, rules) == least):
        wanted = [card for card in waits(hand, rules, laid) if count(view.unseen, card)]
        fits = [card for card in ALL if count(view.unseen, card) and _fits(hand, card, rules.traditional)]
        ways.append(_HandAfter(hand, held - hand, arrange(hand, rules, laid), wanted, fits))
    return max(ways, key=lambda way: (_unseen(view, way.waits), _unseen(view, way.fits), way.arranged.lenh))


def _fits(hand: Cards, card: Card, locks: bool) -> bool:
    family = hand & FAMILY_MASKS[FAMILY_OF[card]]
    return family_rubbish(family + ONE[card], locks) < family_rubbish(family, locks)


def _hopeless(view: View, left: _HandAfter) -> set[Card]:
    """Returns each card that would finish a loose two of a lẻ group, but of which all four copies are showing."""
    loose = left.arranged.loose
    pairs = [family for family, mask in zip(FAMILIES[:-1], FAMILY_MASKS, strict=False) if size(loose & mask) == 2]
    return {
        card for family in pairs for card in family if not count(loose, card) and count(view.showing, card) == COPIES
    }


def is_safe(view: View, card: Card) -> bool:
    """Returns whether no unseen cards could make a group with this one."""
    return not any(holds(view.unseen, shape - ONE[card]) for shape in SHAPES_WITH[card])


def differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move and not of the better, the most important first."""
    move, rival = parse_move(worse.move), parse_move(better.move)
    if OUT in (move, rival):
        yield from [MoveDifference("misses_out", "completes")] * (move != rival == OUT)
        return
    own, other = _hand_after(view, move), _hand_after(view, rival)
    loose, fewer = size(own.arranged.loose), size(other.arranged.loose)
    if loose > fewer:
        yield MoveDifference("more_rubbish", "less_rubbish", "", loose, fewer)
    yield from _given_up(view, "fewer_waits", "more_waits", own.waits, other.waits)
    for card in sorted(_hopeless(view, own) - _hopeless(view, other)):
        yield MoveDifference("never_finished", "drops_hopeless", NAMES[card])
    if own.arranged.lenh < other.arranged.lenh:
        if _throws_general(move) and not _throws_general(rival):
            yield MoveDifference("throws_general", "keeps_general")
        yield MoveDifference("less_lenh", "more_lenh", "", own.arranged.lenh, other.arranged.lenh)
    if move.verb == "take" and rival == PASS and loose == fewer:
        yield MoveDifference("needless_take", "takes_clear_nothing")
    yield from chance_difference("feeds", worse, better, _LEAST_RISK_GAP)
    if loose == fewer:
        yield from _given_up(view, "fewer_fits", "more_fits", own.fits, other.fits)
    if move.verb == rival.verb == "discard":
        safe, safer = (is_safe(view, each(it.cards)[0]) for it in (move, rival))
        yield from [MoveDifference("risky_discard", "safe_discard")] * (safer and not safe)


def _throws_general(move: Move) -> bool:
    return move.verb == "discard" and piece(each(move.cards)[0]) == GENERAL


def _given_up(view: View, fault: str, merit: str, own: list[Card], other: list[Card]) -> Iterator[MoveDifference]:
    if _unseen(view, own) < _unseen(view, other):
        lost = write_in_order([card for card in other if card not in own])
        yield MoveDifference(fault, merit, lost, _unseen(view, own), _unseen(view, other))


def hand_left(view: View, text: str, then: str) -> HandLeft:
    """Returns the hand that the move leaves, split into sets and loose cards."""
    if (move := parse_move(text)) == OUT:
        return HandLeft([write(it.cards) for it in winning_hand(view).groups], "")
    left = _hand_after(view, move, parse_move(then).cards if then else 0)
    return HandLeft([write(it.cards) for it in left.arranged.groups], write(left.arranged.loose), write(left.discard))


def winning_hand(view: View) -> Arrangement:
    """Returns the arrangement that the seat would go out with."""
    return arrange(view.hand, view.rules, view.laid[view.seat], view.offer.card if view.offer else None)


def chance_of_being_outbid(view: View) -> float:
    """Returns the chance that a nearer player goes out on the offered card too, and so gets it."""
    if not (offer := view.offer) or is_safe(view, offer.card):
        return 0
    nearer = (view.seat - offer.near) % view.rules.players
    return 1 - (1 - (_GENERAL_WINS_TOO if piece(offer.card) == GENERAL else _CARD_WINS_TOO)) ** nearer


def going_out(view: View, move: str) -> MoveValue | None:
    """Returns the value of going out, or None for any other move. A rival who outbids is taken to be paid the same."""
    if move != OUT.text:
        return None
    each_pays, outbid = winning_hand(view).payment(view.rules), chance_of_being_outbid(view)
    coins = each_pays * ((1 - outbid) * (view.rules.players - 1) - outbid)
    return MoveValue(move, coins, {"first": 1 - outbid, "feeds": 0})


def stakes(rules: Rules) -> float:
    """Returns how many times the usual coins are lost under these rules."""
    return 2.5 if rules.traditional else 1
