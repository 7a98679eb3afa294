"""This module finds how two moves differ in Tứ Sắc, so that the coach can say why one is better."""

from collections.abc import Iterator
from typing import NamedTuple

from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_favours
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
    kinds,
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


def _takers(view: View, card: Card) -> list[Card]:
    """Returns the unseen cards with which a rival could make a group of this one."""
    needs = (shape - ONE[card] for shape in SHAPES_WITH[card])
    return sorted({taker for cards in needs if holds(view.unseen, cards) for taker in each(cards)})


def _partners(view: View, card: Card) -> list[Card]:
    """Returns the other cards in hand that could yet share a lẻ group, or mixed Tốt, with this one."""
    possible = (shape for shape in SHAPES_WITH[card] if holds(view.hand + view.unseen, shape))
    return sorted({it for shape in possible for it in kinds(shape) if it != card and count(view.hand, it)})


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
    yield from _finer_differences(view, worse, better)


def _finer_differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields the differences in what rivals could take, and in what could yet join the cards that are kept."""
    move, rival = parse_move(worse.move), parse_move(better.move)
    own, other = _hand_after(view, move), _hand_after(view, rival)
    discards = (each(move.cards)[0], each(rival.cards)[0]) if move.verb == rival.verb == "discard" else None
    wide_risk = chance_favours("feeds", worse, better, _LEAST_RISK_GAP)
    if discards and wide_risk:
        yield from _risk_differences(view, *discards)
    if size(own.arranged.loose) == size(other.arranged.loose):
        yield from _given_up(view, "fewer_fits", "more_fits", own.fits, other.fits)
        yield from _general_difference(own, other)
    if discards:
        # Short of a safe discard, a risk is named only where the coach's chances bear it out.
        if not wide_risk and (is_safe(view, discards[1]) or chance_favours("feeds", worse, better)):
            yield from _risk_differences(view, *discards)
        yield from _partner_difference(view, *discards)


def _risk_differences(view: View, card: Card, safer: Card) -> Iterator[MoveDifference]:
    if is_safe(view, safer) and not is_safe(view, card):
        yield MoveDifference("risky_discard", "safe_discard")
    takers = _takers(view, card)
    more, fewer = _unseen(view, takers), _unseen(view, _takers(view, safer))
    if more > fewer and piece(safer) != GENERAL:  # a Tướng can be taken with no other card
        yield MoveDifference("easy_to_take", "hard_to_take", write_in_order(takers), more, fewer, NAMES[card])
    if safer in view.dead and card not in view.dead and not is_safe(view, card):
        yield MoveDifference("untried_discard", "tried_discard", NAMES[safer])


def _general_difference(own: _HandAfter, other: _HandAfter) -> Iterator[MoveDifference]:
    """Yields a difference if the worse hand needs a Tướng, where the better needs a card that rivals do discard."""
    generals = [card for card in own.fits if piece(card) == GENERAL and card not in other.fits]
    gained = [card for card in other.fits if card not in own.fits]
    if generals and gained and all(piece(card) != GENERAL for card in gained):
        yield MoveDifference("needs_general", "needs_no_general", write_in_order(generals))


def _partner_difference(view: View, card: Card, lone: Card) -> Iterator[MoveDifference]:
    is_lone = count(view.hand, lone) == 1 and piece(lone) != GENERAL and not _partners(view, lone)
    if is_lone and (partners := _partners(view, card)):
        yield MoveDifference("throws_partner", "throws_lone", write_in_order(partners))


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
