"""Counts cards and looks ahead: takes a sure win, or else tries its best few moves on many guesses at the hands."""

from random import Random

from chieubai.bots.tienlen.endings import sure_wins
from chieubai.bots.tienlen.medium import ranked
from chieubai.bots.tienlen.playout import play_out
from chieubai.game.events import net_coins
from chieubai.tienlen.cards import Cards, each, gather
from chieubai.tienlen.reading import PASS
from chieubai.tienlen.sets import CardSet
from chieubai.tienlen.view import View

_CANDIDATES = 6
_PLAYOUTS = 200
"""For one move, at effort 1."""
_TRUST = 0.4
"""Coins by which a move must do better, for each place that Medium ranks it lower: playouts are noisy."""


def choose(view: View, chance: Random, effort: float) -> str:
    if len(view.legal) == 1:
        return view.legal[0]
    moves = ranked(view)
    moves = (_in_order(sure_wins(view), moves) or moves)[:_CANDIDATES]
    totals = dict.fromkeys(range(len(moves)), 0)
    guesses = 0
    stages = (len(moves) - 1).bit_length()
    for _ in range(stages):  # each stage drops the worse half
        for _ in range(round(_PLAYOUTS * effort / stages / len(totals))):
            hands = _guess_hands(view, chance)
            guesses += 1
            for index in totals:
                totals[index] += _try(view, hands, moves[index])
        order = sorted(totals, key=lambda index: (_TRUST * guesses * index - totals[index], index))
        totals = {index: totals[index] for index in order[: (len(order) + 1) // 2]}
    return _write(moves[next(iter(totals))])


def hints(view: View) -> list[str]:
    """A pass is among them only where it is the best move."""
    moves = ranked(view)
    wins = _in_order(sure_wins(view), moves)[:1]
    moves = wins + [move for move in moves if move not in wins]
    return [_write(move) for index, move in enumerate(moves) if move or index == 0]


def _in_order(wins: list[CardSet | None], order: list[CardSet | None]) -> list[CardSet | None]:
    return [move for move in order if move in wins] or wins


def _guess_hands(view: View, chance: Random) -> list[Cards]:
    unseen = each(view.unseen)
    chance.shuffle(unseen)
    hands = [0] * len(view.counts)
    hands[view.seat] = view.hand
    for seat in view.rivals:
        hands[seat] = gather(unseen.pop() for _ in range(view.counts[seat]))
    return hands


def _try(view: View, hands: list[Cards], move: CardSet | None) -> int:
    position = view.supposing(hands[:])
    if move:
        position.play(move)
    else:
        position.pass_turn()
    play_out(position)
    return net_coins(position.transfers, len(hands))[view.seat]


def _write(move: CardSet | None) -> str:
    return move.text if move else PASS
