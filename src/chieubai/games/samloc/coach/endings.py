"""This module lists how a deal of Sâm lốc can still end for a seat, after one of its moves.

The ranges of coins may be wider than the truth, but never narrower.
"""

from itertools import product
from math import inf

from chieubai.climbing.cards import TWOS
from chieubai.climbing.cpu.sure_wins import leads_out, unbeatable_ways_out
from chieubai.climbing.sets import CardSet
from chieubai.coach.ending_bounds import PossibleEnding
from chieubai.games.samloc.move_parser import CALL, Move, parse_move
from chieubai.games.samloc.payments import CardsLeft
from chieubai.games.samloc.rules import HAND_SIZE, SAM_COINS
from chieubai.games.samloc.view import View

_FIRST, _NOTHING = frozenset(["first"]), frozenset[str]()


def proofs(view: View) -> dict[str, bool]:
    """Marks the moves that are sure to win: a block, or the start of a hand whose sets can't be beaten."""
    if view.board.asking:
        return {CALL: True} if CALL in view.legal and leads_out(view.sets, view.hand, view.unseen, HAND_SIZE) else {}
    if view.board.caller is not None and not view.is_caller:
        return {held.text: True for held in view.playable}
    return dict.fromkeys(unbeatable_ways_out(view), True)


def endings(view: View, text: str) -> list[PossibleEnding]:
    """Returns every way in which the deal can end for the seat. After a sure move, it is taken to play on as surely."""
    move, stake, is_sure = parse_move(text), view.rules.sam_stake, text in proofs(view)
    if move == CALL or view.is_caller:
        made, lost = PossibleEnding(_FIRST, stake, stake), PossibleEnding(_NOTHING, -stake, -stake)
        return [made] if is_sure else [made, lost]
    if view.board.caller is not None:
        return _against_a_sam(view)[: 1 if is_sure else None]
    found = _in_ordinary_play(view, move, is_sure)
    may_yet_be_called = view.board.asking and view.board.after(move).asking
    return found + _against_a_sam(view) * may_yet_be_called


def _against_a_sam(view: View) -> list[PossibleEnding]:
    """Returns the endings of someone else's sâm: first this seat's block, and then the rest."""
    pays_each = view.rules.blocked == "each"
    for_block = SAM_COINS if pays_each else view.rules.sam_stake
    most = SAM_COINS if pays_each or view.rules.last_two == "fined" else 0
    return [PossibleEnding(_FIRST, for_block, for_block), PossibleEnding(_NOTHING, -SAM_COINS, most)]


def _in_ordinary_play(view: View, move: Move, is_sure: bool) -> list[PossibleEnding]:
    rules, rest = view.rules, view.hand ^ (move.cards if isinstance(move, CardSet) else 0)
    lost, won = _from_cuts(view, move, is_sure)
    if isinstance(move, CardSet) and view.ends_on_twos(move):
        return [PossibleEnding(_NOTHING, lost - rules.sam_stake, won - rules.sam_stake)]
    counts, unseen = [view.counts[seat] for seat in view.rivals], CardsLeft.of(view.unseen)
    for_cards = sum(CardsLeft(count).for_cards(rules) for count in counts)
    from_rivals = for_cards + unseen._replace(fours=min(unseen.fours, sum(it // 4 for it in counts))).for_stuck(rules)
    wins = PossibleEnding(_FIRST, lost + (for_cards if is_sure else len(counts)), won + from_rivals)
    if is_sure:
        return [wins]
    found, own = [wins], CardsLeft.of(rest)
    if rules.last_two == "fined":
        found.append(PossibleEnding(_NOTHING, lost - rules.sam_stake * bool(own.twos), won + SAM_COINS))
    may_be = {"frozen": own.cards == HAND_SIZE, "stuck": bool(own.stuck), "den": rules.must_block == "on"}
    for picks in product(*([False, True][: 1 + it] for it in may_be.values())):
        outcomes = frozenset(outcome for outcome, picked in zip(may_be, picks, strict=True) if picked)
        owed = own.for_cards(rules) + own.for_stuck(rules) + from_rivals * ("den" in outcomes)
        found.append(PossibleEnding(outcomes, lost - owed, won))  # a rival's đền may leave nothing to pay
    return found


def _from_cuts(view: View, move: Move, is_sure: bool) -> tuple[float, float]:
    """Returns the least and most coins from cuts. Cuts can stack, so a seat with a four is given no limit."""
    board, rules = view.board, view.rules
    cut = board.cut_by(move) if isinstance(move, CardSet) else board.cut
    pending = 0 if not cut else cut.coins * ((cut.cutter == view.seat) - (cut.payer == view.seat))
    has_four = CardsLeft.of(view.hand).fours > 0
    if is_sure:
        return pending, pending
    at_risk = inf if has_four else rules.coins.cut * (view.hand & TWOS).bit_count()
    return min(pending, 0) - at_risk * (CardsLeft.of(view.unseen).fours > 0), inf if has_four else 0
