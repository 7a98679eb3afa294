"""This package is the Tiến lên kernel. This module assembles it, and converts views and move texts for it."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from chieubai.climbing.cards import DECK, Cards, each, gather, write
from chieubai.climbing.move_parser import PASS, read_play
from chieubai.climbing.sets import CardSet, SetKind
from chieubai.engine.kernel import Array, Compile, Kernel
from chieubai.engine.kernel_helpers import COINS, OVER, SEATS, TURN
from chieubai.games.tienlen.cpu.kernel import coach_descriptions, features, play
from chieubai.games.tienlen.cpu.kernel.feature_layout import LAYOUTS
from chieubai.games.tienlen.cpu.kernel.hand_plan import PLAN_SCRATCH
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK
from chieubai.games.tienlen.sets import require_set
from chieubai.games.tienlen.view import View

_KINDS = {kind: number for number, kind in enumerate(SetKind, play.SINGLE)}


@cache
def _empty_state(rules: str) -> Array:
    """Returns a state with these rules and no cards. It is shared, so copy it."""
    read, state = RULEBOOK.read(rules), np.zeros(play.FIELDS, np.int64)
    state[SEATS], state[play.SCORING] = read.players, RULEBOOK.place_of("scoring", read.scoring)
    state[play.LATE_CUT] = RULEBOOK.place_of("late_cut", read.late_cut)
    state[play.REFUND], state[play.LAST_TWO] = read.stacked_cuts == "refund", read.last_two == "loses"
    state[play.MUST_BLOCK], state[play.NORTHERN] = read.must_block == "on", read.northern
    state[play.PLAYING], state[play.BLAMED] = (1 << state[SEATS]) - 1, -1
    return state


def start(rules: str, hands: list[Cards], leader: int, must_hold: Cards = 0) -> Array:
    """Returns the state in which a deal of these hands begins."""
    state = _empty_state(rules).copy()
    state[play.HANDS : play.HANDS + len(hands)] = hands
    state[TURN], state[play.MUST_HOLD] = leader, must_hold
    return state


def _deal(rules: list[str], chance: np.random.Generator) -> Array:
    """Shuffles a deal for each rules text. Instant wins are played out like any other hand."""
    states = np.array([_empty_state(text) for text in rules])
    decks = chance.permuted(np.tile(1 << np.arange(52), (len(rules), 1)), axis=1)
    states[:, play.HANDS : play.HANDS + 4] = decks.reshape(-1, 4, HAND_SIZE).sum(2) * (
        np.arange(4) < states[:, [SEATS]]
    )
    return states


def _from_view(replay: Callable[..., None], view: View) -> Array:
    """Returns a state that agrees with the view, with the hidden cards dealt in a fixed order."""
    unseen = each(view.unseen)
    sizes = [HAND_SIZE if seat in view.frozen else count for seat, count in enumerate(view.counts)]
    hands = [0] * len(sizes)
    for seat in [*view.rivals, *view.frozen]:
        hands[seat], unseen = gather(unseen[: sizes[seat]]), unseen[sizes[seat] :]
    hands[view.seat] = view.hand
    dealt = hands[:]
    for seat, played in view.plays:
        dealt[seat] |= played.cards
    state = start(view.rules.text, dealt, view.seat, view.must_hold)
    history = np.array([(seat, as_move(played)) for seat, played in view.history], np.int64).reshape(-1, 2)
    replay(state, history[:, 0].copy(), history[:, 1].copy())
    # Another program's request may have a patchy history, so what the view states outright comes first.
    state[play.HANDS : play.HANDS + len(hands)] = hands
    state[play.PLAYED + view.owner] |= view.table.cards if view.table else 0
    state[TURN], state[OVER], state[play.TABLE], state[play.OWNER] = view.seat, 0, as_move(view.table), view.owner
    state[play.PLAYING] = gather([view.seat, *view.rivals])
    state[play.PASSED] = gather(set(view.passed)) if view.table else 0
    state[COINS : COINS + 4] = 0
    if state[play.BLAMED] != view.seat:  # that would rest on a card which was only supposed
        state[play.BLAMED] = -1
    return state


def _clear_history(state: Array) -> None:
    played = state[play.PLAYED : play.PLAYED + 4].sum()
    state[play.PLAYED :] = 0
    state[play.PLAYED + state[TURN]] = played


def as_move(played: CardSet | None) -> int:
    """Encodes a set as a move of the kernel. None is a pass."""
    return played.cards | _KINDS[played.kind] << 52 | played.length << 56 if played else 0


def _encode(view: View, move: str) -> int:
    cards = read_play(move)
    return 0 if cards is None else as_move(require_set(cards))


def _scratch(size: int = play.MOST_MOVES) -> Array:
    """Allocates working space for a compiled function, which can't allocate its own."""
    return np.zeros(size, np.int64)


def make_kernel(jit: Compile) -> Kernel:
    """Returns the kernel, with `jit` applied to each function that can be compiled."""
    step, at_random = jit(play.step), jit(play.play_at_random)
    observe, critic_features, guess = jit(features.observe), jit(features.critic_features), jit(features.guess)
    return Kernel(
        layouts=LAYOUTS,
        most_moves=play.MOST_MOVES,
        deal=_deal,
        step=lambda states, moves: step(states, moves, _scratch()),
        list_moves=jit(play.list_moves),
        observe=lambda states, moves, starts, views, rows: observe(
            states, moves, starts, views, rows, _scratch(PLAN_SCRATCH)
        ),
        critic_features=lambda states, seats, tables: critic_features(states, seats, tables, _scratch(PLAN_SCRATCH)),
        belief_features=jit(features.belief_features),
        guess=lambda states, beliefs, randoms: guess(states, beliefs, randoms, _scratch(), _scratch()),
        outcomes=jit(play.outcomes),
        play_at_random=lambda states, seed: at_random(states, seed, _scratch()),
        from_view=partial(_from_view, jit(play.replay)),
        clear_history=_clear_history,
        rivals_who_can_answer=coach_descriptions.rivals_who_can_answer,
        apply_and_describe=coach_descriptions.apply_and_describe,
        encode=_encode,
        decode=lambda view, move: write(move & DECK) or PASS,
    )
