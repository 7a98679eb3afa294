"""This package is the Phỏm kernel. This module assembles it, and converts views and move texts for it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from chieubai.core.deck import DECK, Card, Cards, each, gather
from chieubai.engine.kernel import Array, Compile, Kernel
from chieubai.engine.kernel_helpers import SEATS, TURN
from chieubai.games.phom.cards import HAND_SIZE, stock_size
from chieubai.games.phom.cpu.kernel import beliefs, choices, features, play
from chieubai.games.phom.cpu.kernel.feature_layout import LAYOUTS
from chieubai.games.phom.cpu.kernel.melding import SCRATCH
from chieubai.games.phom.melds import extenders, is_run
from chieubai.games.phom.move_parser import Move, Verb, parse_move
from chieubai.games.phom.payments import TAKE_COINS, liable_for_chot, out_price
from chieubai.games.phom.rules import RULEBOOK
from chieubai.games.phom.view import View

_CODES: dict[Verb, int] = {
    "draw": play.DRAW,
    "take": play.TAKE,
    "discard": play.DISCARD,
    "lay": play.LAY,
    "send": play.SEND,
    "out": play.OUT,
}
_VERBS = {code: verb for verb, code in _CODES.items()}


@cache
def _empty_state(text: str) -> Array:
    """Returns a state with these rules and no cards. It is shared, so copy it."""
    rules, state = RULEBOOK.read(text), np.zeros(play.FIELDS, np.int64)
    state[SEATS], state[play.STOCK_LEFT], state[play.CHOT_STOCK] = (
        rules.players,
        stock_size(rules.players),
        rules.chot_stock,
    )
    state[play.DEN], state[play.TRON_COINS] = RULEBOOK.place_of("den", rules.den), out_price(rules, "tron")
    state[play.MAY_SEND], state[play.TAKE_PRICES : play.TAKE_PRICES + 3] = rules.send == "on", TAKE_COINS[rules.takes]
    state[play.LIABLE] = state[play.PAID_DEN] = -1
    return state


def start(rules: str, hands: Sequence[Cards], stock: Sequence[Card], leader: int) -> Array:
    """Returns the state in which a deal of these cards begins. `stock` has its top card first."""
    state = _empty_state(rules).copy()
    state[TURN], state[play.HANDS : play.HANDS + len(hands)] = leader, hands
    state[play.STOCK : play.STOCK + len(stock)] = [1 << card for card in reversed(stock)]
    return state


def _deal(step: Callable[[Array, Array], None], rules: list[str], chance: np.random.Generator) -> Array:
    """Shuffles a deal for each rules text, with seat 0 to lead. An ù khan is played out like any other hand."""
    states = np.array([_empty_state(text) for text in rules])
    decks = chance.permuted(np.tile(1 << np.arange(52), (len(rules), 1)), axis=1)
    hands = decks[:, : 4 * HAND_SIZE].reshape(-1, 4, HAND_SIZE).sum(2) * (np.arange(4) < states[:, [SEATS]])
    hands[:, 0] += decks[:, 4 * HAND_SIZE]
    states[:, play.HANDS : play.HANDS + 4], states[:, play.STOCK :] = hands, decks[:, 4 * HAND_SIZE + 1 :]
    step(states, np.zeros(len(states), np.int64))
    return states


def _from_view(view: View) -> Array:
    """Returns a state that agrees with the view, with the hidden cards dealt in a fixed order."""
    board, unseen, state = view.board, each(view.unseen), _empty_state(view.rules.text).copy()
    for seat, count in enumerate(board.counts):
        face_up = board.taken[seat] & ~board.laid
        hidden = view.hand if seat == view.seat else gather(unseen.pop() for _ in range(count - face_up.bit_count()))
        state[play.HANDS + seat], state[play.TAKEN + seat] = face_up | hidden, board.taken[seat]
    state[play.STOCK : play.STOCK + board.stock] = [1 << card for card in unseen[: board.stock]]
    state[TURN], state[play.OFFERED], state[play.STOCK_LEFT] = board.turn, board.offered, board.stock
    state[play.SENT_TO_OTHERS], state[play.MELD_COUNT] = gather(board.sent_to_others), len(board.melds)
    if (liable := liable_for_chot(view.rules, board.chot_takers)) is not None:
        state[play.LIABLE] = liable
    for order, seat in enumerate(board.laying_order, 1):
        state[play.LAYING_ORDER + seat] = order
    for number, (seat, meld) in enumerate(board.melds):
        state[play.MELDS + number], state[play.OWNERS + number] = meld, seat
        state[play.LAID + seat] |= meld
        state[play.RUNS + seat] |= meld if is_run(meld) else 0
        state[play.FOURTHS + seat] |= 0 if is_run(meld) else extenders(meld)
    offered = 0
    for seat, move in board.history:
        if move.verb == "discard":
            offered = state[play.LAST_THROWN + seat] = move.cards
            state[play.THREW + seat] |= offered
        elif move.verb == "draw":
            state[play.DECLINED + seat] |= offered
    return state


def _clear_history(state: Array) -> None:
    thrown = play.of_all_seats(state, play.THREW)
    state[play.THREW : play.MELDS] = 0
    state[play.THREW + state[TURN]] = thrown


def _encode(view: View, text: str) -> int:
    move = parse_move(text)
    number = next((at for at, meld in enumerate(view.board.melds) if meld.cards & move.target), 0)
    return _CODES[move.verb] | number << play.MELD_SHIFT | move.cards


def _text(move: int, melds: Sequence[Cards]) -> str:
    verb = _VERBS[move & play.VERB]
    return Move(verb, move & DECK, melds[move >> play.MELD_SHIFT & 15] if verb == "send" else 0).text


def _rivals_who_can_answer(state: Array, move: int) -> list[int]:
    """Returns the next player, if the move is a discard that they could take."""
    following = play.seat_after(state, state[TURN], 1)
    is_offered = move & play.VERB == play.DISCARD and state[play.STOCK_LEFT]
    return [following] if is_offered and play.can_take(state, following, move & DECK, _scratch()) else []


def _apply_and_describe(state: Array, move: int) -> list[tuple[int, str]]:
    step = int(state[TURN]), _text(move, state[play.MELDS : play.OWNERS].tolist())
    play.apply(state, move, _scratch())
    return [step]


def _scratch(size: int = SCRATCH) -> Array:
    """Allocates working space for a compiled function, which can't allocate its own."""
    return np.zeros(size, np.int64)


def make_kernel(jit: Compile) -> Kernel:
    """Returns the kernel, with `jit` applied to each function that can be compiled."""
    compiled_step, list_moves, at_random = jit(choices.step), jit(choices.list_moves), jit(play.play_at_random)
    observe, critic_features, guess = jit(features.observe), jit(features.critic_features), jit(beliefs.guess)

    def step(states: Array, moves: Array) -> None:
        compiled_step(states, moves, _scratch(play.MOST_MOVES), _scratch())

    return Kernel(
        layouts=LAYOUTS,
        most_moves=play.MOST_MOVES,
        deal=partial(_deal, step),
        step=step,
        list_moves=lambda states, moves, starts, every: list_moves(states, moves, starts, every, _scratch()),
        observe=lambda states, moves, starts, views, rows: observe(
            states, moves, starts, views, rows, _scratch(play.FIELDS), _scratch()
        ),
        critic_features=lambda states, seats, tables: critic_features(
            states, seats, tables, _scratch(play.FIELDS), _scratch(4), _scratch()
        ),
        belief_features=jit(beliefs.belief_features),
        guess=lambda states, log_odds, randoms: guess(
            states, log_odds, randoms, _scratch(52), _scratch(52), _scratch(4)
        ),
        outcomes=jit(play.outcomes),
        play_at_random=lambda states, seed: at_random(states, seed, _scratch(play.MOST_MOVES), _scratch()),
        from_view=_from_view,
        clear_history=_clear_history,
        rivals_who_can_answer=_rivals_who_can_answer,
        apply_and_describe=_apply_and_describe,
        encode=_encode,
        decode=lambda view, move: _text(move, [meld.cards for meld in view.board.melds]),
    )
