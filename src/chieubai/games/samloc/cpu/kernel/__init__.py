"""This package is the Sâm lốc kernel. This module assembles it, and converts views and move texts for it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from chieubai.climbing.cards import DECK, Cards, each, gather, rank, write
from chieubai.climbing.sets import SetKind
from chieubai.engine.kernel import Array, Compile, Kernel
from chieubai.engine.kernel_helpers import COINS, SEATS, TURN
from chieubai.games.samloc.cpu.kernel import choices, features, play
from chieubai.games.samloc.cpu.kernel.feature_layout import LAYOUTS
from chieubai.games.samloc.cpu.kernel.hand_plan import PLAN_SCRATCH, SAFETY_ROWS
from chieubai.games.samloc.move_parser import CALL, PASS, Move, parse_move
from chieubai.games.samloc.rules import HAND_SIZE, RULEBOOK
from chieubai.games.samloc.view import View


@cache
def _empty_state(text: str) -> Array:
    """Returns a state with these rules and no cards. It is shared, so copy it."""
    rules, state = RULEBOOK.read(text), np.zeros(play.FIELDS, np.int64)
    state[SEATS] = state[play.TO_ASK] = rules.players
    state[play.FROZEN_COINS : play.LOW_RUNS] = rules.coins
    state[play.LOW_RUNS], state[play.TWOS_FINED] = rules.low_runs == "on", rules.last_two == "fined"
    state[play.BLOCK_PAYS_EACH], state[play.CUTS_PAIRS] = rules.blocked == "each", rules.pair_of_twos == "chopped"
    state[play.MUST_BLOCK], state[play.CALLER : play.WINNER + 1] = rules.must_block == "on", -1
    return state


def start(rules: str, hands: Sequence[Cards], leader: int) -> Array:
    """Returns the state in which a deal of these hands begins."""
    state = _empty_state(rules).copy()
    state[TURN], state[play.HANDS : play.HANDS + len(hands)] = leader, hands
    return state


def _deal(rules: list[str], chance: np.random.Generator) -> Array:
    """Shuffles a deal for each rules text. Instant wins are played out like any other hand."""
    states = np.array([_empty_state(text) for text in rules])
    decks = chance.permuted(np.tile(1 << np.arange(52), (len(rules), 1)), axis=1)[:, : 4 * HAND_SIZE]
    states[:, play.HANDS : play.PLAYED] = decks.reshape(-1, 4, HAND_SIZE).sum(2) * (np.arange(4) < states[:, [SEATS]])
    return states


def _from_view(replay: Callable[[Array, Array], None], view: View) -> Array:
    """Returns a state that agrees with the view, with the hidden cards dealt in a fixed order."""
    unseen = each(view.unseen)
    dealt = [
        view.hand if seat == view.seat else gather(unseen.pop() for _ in range(it))
        for seat, it in enumerate(view.counts)
    ]
    for seat, played in view.plays:
        dealt[seat] |= played.cards
    state = start(view.rules.text, dealt, view.board.leader)
    replay(state, np.array([_as_number(move) for _, move in view.board.history], np.int64))
    state[COINS : COINS + 4], state[play.AT_FAULT] = 0, -1  # a fault would rest on a card that was only supposed
    return state


def _clear_history(state: Array) -> None:
    played = state[play.PLAYED : play.PLAYED + 4].sum()
    state[play.PLAYED :] = 0
    state[play.PLAYED + state[TURN]] = played


def _as_number(move: Move) -> int:
    if isinstance(move, str):
        return play.CALL if move == CALL else 0
    return play.make(move.cards, move.size + play.STRAIGHT_OFFSET * (move.kind is SetKind.STRAIGHT), rank(move.top))


def _text(move: int) -> str:
    return CALL if move == play.CALL else write(move & DECK) or PASS


def _rivals_who_can_answer(state: Array, move: int) -> list[int]:
    """Returns the rivals who are still in the round, and hold a set that may be played on this move."""
    after, moves, found = state.copy(), _scratch(), []
    after[play.TABLE] = move
    for seat in range(state[SEATS] if move & DECK else 0):
        after[TURN] = seat
        if seat != state[TURN] and not state[play.PASSED] >> seat & 1 and play.legal(after, moves) > 1:
            found.append(seat)
    return found


def _apply_and_describe(state: Array, move: int) -> list[tuple[int, str]]:
    step = int(state[TURN]), _text(move)
    play.apply(state, move)
    return [step]


def _scratch() -> Array:
    """Allocates working space for a compiled function, which can't allocate its own."""
    return np.zeros(play.MOST_MOVES, np.int64)


def _plan_scratch() -> tuple[Array, Array]:
    return np.zeros((4, SAFETY_ROWS, play.PLACES)), np.zeros(PLAN_SCRATCH, np.int64)


def make_kernel(jit: Compile) -> Kernel:
    """Returns the kernel, with `jit` applied to each function that can be compiled."""
    step, list_moves, at_random = jit(choices.step), jit(choices.list_moves), jit(play.play_at_random)
    observe, critic_features, guess = jit(features.observe), jit(features.critic_features), jit(features.guess)
    return Kernel(
        layouts=LAYOUTS,
        most_moves=play.MOST_MOVES,
        deal=_deal,
        step=lambda states, moves: step(states, moves, _scratch(), *_plan_scratch()),
        list_moves=lambda states, moves, starts, every: list_moves(states, moves, starts, every, *_plan_scratch()),
        observe=lambda states, moves, starts, views, rows: observe(
            states, moves, starts, views, rows, *_plan_scratch()
        ),
        critic_features=lambda states, seats, tables: critic_features(states, seats, tables, *_plan_scratch()),
        belief_features=jit(features.belief_features),
        guess=lambda states, beliefs, randoms: guess(states, beliefs, randoms, _scratch(), _scratch()),
        outcomes=jit(play.outcomes),
        play_at_random=lambda states, seed: at_random(states, seed, _scratch()),
        from_view=partial(_from_view, jit(play.replay)),
        clear_history=_clear_history,
        rivals_who_can_answer=_rivals_who_can_answer,
        apply_and_describe=_apply_and_describe,
        encode=lambda view, move: _as_number(parse_move(move)),
        decode=lambda view, move: _text(move),
    )
