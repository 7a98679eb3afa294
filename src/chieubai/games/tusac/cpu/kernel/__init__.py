"""This package is the Tứ Sắc kernel. This module assembles it, and converts views and move texts for it."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from chieubai.engine.kernel import Array, Compile, Kernel
from chieubai.engine.kernel_helpers import SEATS, TURN
from chieubai.games.tusac.cards import ALL, DECK, HAND_SIZE, ONE, Card, counts, each
from chieubai.games.tusac.cpu.kernel import beliefs, coach_descriptions, features, play
from chieubai.games.tusac.cpu.kernel.feature_layout import LAYOUTS
from chieubai.games.tusac.cpu.kernel.hand_features import STATS
from chieubai.games.tusac.cpu.kernel.tables import FAMILY, MOST_SHAPES, PART, PLACE, RUBBISH, UNIT, cards_in
from chieubai.games.tusac.groups import doubles, total_lenh
from chieubai.games.tusac.move_parser import OUT, PASS, Move, parse_move
from chieubai.games.tusac.rules import RULEBOOK
from chieubai.games.tusac.view import View

_OFFER_KINDS = {"discarded": play.DISCARDED, "turned": play.TURNED, "passed_on": play.PASSED_ON}


@cache
def _empty_state(text: str) -> Array:
    """Returns a state with these rules and no cards. It is shared, so copy it."""
    rules = RULEBOOK.read(text)
    state = np.zeros(play.FIELDS, np.int16)
    state[SEATS], state[play.OFFER] = rules.players, -1
    state[play.LOCKS], state[play.MINIMUM] = rules.traditional, rules.minimum
    state[play.DEAR_SOLDIERS] = RULEBOOK.place_of("soldiers", str(rules.soldiers))
    state[play.DOUBLE] = RULEBOOK.place_of("double", rules.double)
    state[play.MUST_KHUI], state[play.MUST_THREE] = rules.khui == "forced", rules.threes == "forced"
    return state


def start(rules: str, deck: list[Card], dealer: int) -> Array:
    """Returns the state in which a deal from this deck begins."""
    state = _empty_state(rules).copy()
    state[TURN] = dealer
    play.deal(state[None], np.array([deck]), _scratch(), False)
    return state


def _deal(deal: Callable[..., None], rules: list[str], chance: np.random.Generator) -> Array:
    states = np.array([_empty_state(text) for text in rules])
    deal(states, chance.permuted(np.tile(each(DECK), (len(rules), 1)), axis=1), _scratch(), True)
    return states


def _from_view(view: View) -> Array:
    """Returns a state that agrees with the view, with the hidden cards dealt in a fixed order."""
    state, unseen = _empty_state(view.rules.text).copy(), list(each(view.unseen))
    for seat, groups in enumerate(view.laid):
        size = HAND_SIZE - sum(len(each(group.cards)) for group in groups)
        cards = list(each(view.hand)) if seat == view.seat else [unseen.pop() for _ in range(size)]
        hand = state[play.HANDS + 9 * seat :][:9]
        np.add.at(hand, FAMILY[cards], UNIT[cards])
        state[play.SIZE + seat] = len(cards)
        state[play.LOOSE + seat] = RUBBISH[state[play.LOCKS], np.arange(9) // 4, hand].sum()
        state[play.LAID_LENH + seat] = total_lenh(groups)
        state[play.LAID_DOUBLE + seat] = any(doubles(group, view.rules) for group in groups)
        state[play.TAKES + seat] = sum(group.taken for group in groups)
    state[play.SHOWING : play.LET_GO] = counts(view.showing)
    state[play.STOCK_LEFT] = min(view.stock, len(unseen))
    state[play.STOCK :][: len(unseen)] = unseen
    _replay_history(state, view)
    state[TURN], state[play.OFFER] = view.seat, -1
    if offer := view.offer:
        play.open_offer(state, offer.card, _OFFER_KINDS[offer.how], offer.seat)
    return state


def _replay_history(state: Array, view: View) -> None:
    """Records what each seat threw and let go by. A draw shows that nobody wanted the last card offered."""
    for seat, verb, cards in view.history:
        if verb in ("draw", "turn") and state[play.OFFER] >= 0:
            play.record_unclaimed(state)
        state[play.DRAWS + seat] += verb == "draw"
        state[play.OFFER] = each(cards)[0] if verb in ("discard", "turn") else -1
        state[play.SOURCE], state[play.HOW] = seat, play.DISCARDED if verb == "discard" else play.PASSED_ON
        if verb == "discard":
            state[play.THREW + 28 * seat + state[play.OFFER]] = state[play.DRAWS + seat] + 1


@cache
def _moves_by_code(offer: Card | None) -> dict[int, Move]:
    """Returns each move that could be made with this card on offer, by the kernel's number for it."""
    moves = {play.OUT: OUT, play.PASS: PASS} | {card: Move("discard", ONE[card]) for card in ALL}
    if offer is None:
        return moves
    for shape in range(MOST_SHAPES):
        if (part := PART[FAMILY[offer] // 4, PLACE[offer], shape]) >= 0:
            moves[play.TAKE + shape] = Move("take", cards_in(offer, part))
    return moves


def _encode(view: View, move: str) -> int:
    made = parse_move(move)
    return next(
        code for code, answer in _moves_by_code(view.offer.card if view.offer else None).items() if answer == made
    )


def _guess(guess: Callable[..., None], states: Array, log_odds: Array, randoms: Array) -> None:
    """Converts the belief net's log-odds to the log-chances that `beliefs.guess` takes, and calls it."""
    chances = (1 / (1 + np.exp(-log_odds))).reshape(3, -1)
    in_stock = (1 - chances[: states[0, SEATS] - 1, :28].sum(0)).clip(0.02)
    # A share is spread over the holder's places, but that is the same for every card, and so cancels in a swap.
    log_chances = np.log(np.concatenate([chances.ravel(), in_stock]) + 1e-6)
    guess(states, log_chances, randoms, _scratch(112), _scratch(112), _scratch())


def _scratch(size: int = play.MOST_MOVES) -> Array:
    """Allocates working space for a compiled function, which can't allocate its own."""
    return np.zeros(size, np.int64)


def _stats_scratch(*copies: int) -> tuple[Array, Array]:
    return np.zeros((*copies, features.STATS_ROWS, STATS)), np.zeros(2 * 28)


def make_kernel(jit: Compile) -> Kernel:
    """Returns the kernel, with `jit` applied to each function that can be compiled."""
    step, at_random = jit(play.step), jit(play.play_at_random)
    observe, critic_features = jit(features.observe), jit(features.critic_features)
    return Kernel(
        layouts=LAYOUTS,
        most_moves=play.MOST_MOVES,
        deal=partial(_deal, jit(play.deal)),
        step=lambda states, moves: step(states, moves, _scratch()),
        list_moves=jit(play.list_moves),
        observe=lambda states, moves, starts, views, rows: observe(
            states, moves, starts, views, rows, *_stats_scratch(2)
        ),
        critic_features=lambda states, seats, tables: critic_features(states, seats, tables, *_stats_scratch()),
        belief_features=jit(beliefs.belief_features),
        guess=partial(_guess, jit(beliefs.guess)),
        outcomes=jit(play.outcomes),
        play_at_random=lambda states, seed: at_random(states, seed, _scratch()),
        from_view=_from_view,
        clear_history=lambda state: state[play.LET_GO : play.STOCK].fill(0),
        rivals_who_can_answer=coach_descriptions.rivals_who_can_answer,
        apply_and_describe=coach_descriptions.apply_and_describe,
        encode=_encode,
        decode=lambda view, move: _moves_by_code(view.offer.card if view.offer else None)[move].text,
    )
