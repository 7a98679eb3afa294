"""This module finds how two moves differ in Phỏm, so that the coach can say why one is better."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_favours
from chieubai.core.deck import Cards, each
from chieubai.games.phom.arrange import ArrangedHand, arrange
from chieubai.games.phom.cards import write
from chieubai.games.phom.coach.endings import sure_coins
from chieubai.games.phom.cpu.discard_risk import cas_that_take, cost_of_take, is_third_take, likely_cas
from chieubai.games.phom.laying_down import plan_after
from chieubai.games.phom.melds import cas_in, completers, is_run
from chieubai.games.phom.move_parser import parse_move
from chieubai.games.phom.payments import next_take_price
from chieubai.games.phom.view import View

Weighed = Iterator[tuple[float, MoveDifference]]
"""Differences, each with a rough idea of the coins that it is worth. That only decides which one is named."""

_MELD_COINS, _POINT_COINS, _OUT_COINS, _SAFE_CARD_COINS = 12, 0.3, 1.2, 1.5
_CA_CHANCE = 0.04
"""A rough chance that the next player holds a given cạ."""


class _MoveFacts:
    """What can be said of one move, and of the hand that it leaves."""

    def __init__(self, view: View, text: str) -> None:
        self.view, self.move = view, parse_move(text)
        self.verb = self.move.verb
        self.discard = self.move.cards if self.verb == "discard" else 0
        self.gained = view.board.offered if self.verb == "take" else 0
        self.hand = (view.hand | self.gained) ^ self.move.cards

    @cached_property
    def left(self) -> ArrangedHand:
        return arrange(self.hand, self.view.board.taken[self.view.seat] | self.gained)

    @property
    def outs(self) -> Cards:
        return self.left.outs(self.view.unseen)

    @property
    def points(self) -> int:
        """The points left in hand: after a lay or a send, once the turn is finished in the best way."""
        if self.verb in ("lay", "send"):
            return plan_after(self.view.board, self.view.hand, self.move).points
        return self.left.points

    @property
    def melds(self) -> int:
        """The melds that the seat then has in hand, or has just laid."""
        return len(self.left.melds) + (self.verb == "lay")

    @property
    def safe_cards(self) -> Cards:
        """The cards in no meld that it keeps, and that the next player can't take."""
        return sum(1 << card for card in each(self.left.unmelded) if not cas_that_take(self.view, 1 << card))


def differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move and not of the better, the most important first."""
    own, other = _MoveFacts(view, worse.move), _MoveFacts(view, better.move)
    own_coins, other_coins = sure_coins(view, worse.move), sure_coins(view, better.move)
    if other_coins is not None:
        if own_coins is None:
            yield MoveDifference("misses_out", "goes_out")
        elif own_coins < other_coins:
            yield MoveDifference("misses_tron", "makes_tron")
    elif view.board.offered:
        yield from _take_differences(view, own, other, chance_favours("den", worse, better))
    else:
        weighed = [*_risk_differences(view, own, other), *_hand_differences(view, own, other)]
        yield from (found for _, found in sorted(weighed, key=lambda it: -it[0]))


def _take_differences(view: View, own: _MoveFacts, other: _MoveFacts, risks_den: bool) -> Iterator[MoveDifference]:
    board = view.board
    if other.gained:
        meld, price = next(it for it in other.left.melds if it & other.gained), next_take_price(board, view.seat)
        yield MoveDifference("skips_take", "takes", write(meld), price, price)
    elif own.gained:
        if board.take_is_chot and view.rules.den != "off" and risks_den:
            yield MoveDifference("risks_den", "avoids_den")
        if own.melds <= other.melds:
            yield MoveDifference("idle_take", "draws_instead")


def _risk_differences(view: View, own: _MoveFacts, other: _MoveFacts) -> Weighed:
    board = view.board
    if own.discard and other.discard:
        ways, fewer = cas_that_take(view, own.discard), cas_that_take(view, other.discard)
        likely, less_likely = likely_cas(view, own.discard), likely_cas(view, other.discard)
        coins = _CA_CHANCE * (cost_of_take(view) + 5) * (len(ways) - len(fewer) + len(likely) - len(less_likely)) / 2
        if len(ways) > len(fewer):
            if is_third_take(view):
                fault = "feeds_third"
            elif board.take_is_chot:
                fault = "feeds_chot"
            else:
                fault = "feeds_run" if is_run((likely or ways)[0]) else "feeds_rank"
            example = write((likely or ways)[0])
            yield coins, MoveDifference(fault, "safer" if fewer else "safe", example, len(ways), len(fewer))
        elif len(likely) > len(less_likely):
            yield coins, MoveDifference("ignores_play", "follows_play", "", len(likely), len(less_likely))
    # A safe card matters when this seat's next discard may be a chốt.
    stock_then = board.stock if board.laying else board.stock - view.rules.players
    has_a_discard_left = not board.laying or not (own.discard or other.discard)
    if has_a_discard_left and 0 < stock_then <= view.rules.chot_stock and other.safe_cards and not own.safe_cards:
        safe = write(other.safe_cards & -other.safe_cards)
        yield _SAFE_CARD_COINS, MoveDifference("spends_safe_card", "keeps_safe_card", safe)


def _hand_differences(view: View, own: _MoveFacts, other: _MoveFacts) -> Weighed:
    board = view.board
    before = arrange(view.hand, board.taken[view.seat])
    broken = next((meld for meld in before.melds if meld & own.discard), 0)
    if broken and own.melds < other.melds:
        yield _MELD_COINS, MoveDifference("breaks_meld", "keeps_meld", write(broken))
    if own.points > other.points:
        codes = ("ends_higher", "ends_lower") if board.laying else ("keeps_points", "sheds_points")
        yield _POINT_COINS * (own.points - other.points), MoveDifference(*codes, "", own.points, other.points)
    if board.laying:
        return
    if (lost := other.outs & ~own.outs) and (count := own.outs.bit_count()) < (more := other.outs.bit_count()):
        ca = next(ca for ca in cas_in(other.left.unmelded) if completers(ca) & lost)
        yield _OUT_COINS * (more - count), MoveDifference("breaks_ca", "keeps_ca", write(ca), count, more)
    dead = [ca for ca in cas_in(own.left.unmelded) if ca & other.discard and not completers(ca) & view.unseen]
    if dead and not other.discard & sum(own.left.cas(view.unseen)) and own.points >= other.points:
        coins = _POINT_COINS * (own.points - other.points + 1)
        yield coins, MoveDifference("keeps_dead_ca", "drops_dead_ca", write(dead[0]))
    if broken and own.melds == other.melds and sum(own.left.melds).bit_count() < sum(other.left.melds).bit_count():
        yield _POINT_COINS, MoveDifference("shortens_meld", "keeps_long_meld", write(broken))


def hand_left(view: View, move: str, then: str) -> HandLeft:
    """Returns the hand that the move leaves, split into melds, cạ and loose cards."""
    facts, following = _MoveFacts(view, move), parse_move(then) if then else None
    # The discard that follows a draw is a guess, like the card drawn.
    discard = following.cards if following and following.verb == "discard" and facts.verb != "draw" else 0
    left = arrange(facts.hand & ~discard, view.board.taken[view.seat] | facts.gained)
    cas = [] if view.board.laying else left.cas(view.unseen)
    return HandLeft([write(cards) for cards in (*left.melds, *cas)], write(left.unmelded & ~sum(cas)), write(discard))


def alike(view: View, text: str) -> Hashable:
    """Returns a key that is equal for all orders of the same lays and sends. A discard is like no other."""
    move = parse_move(text)
    return plan_after(view.board, view.hand, move).kept if move.verb in ("lay", "send") else text
