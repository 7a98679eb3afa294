"""The Tứ Sắc kernel, and the way from views and move texts into it."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from chieubai.engine.compiled import SEATS, TURN
from chieubai.engine.kernel import Array, Compile, Kernel
from chieubai.games.tusac.cards import ALL, DECK, HAND_SIZE, ONE, Card, counts, each
from chieubai.games.tusac.cpu.kernel import beliefs, features, play, telling
from chieubai.games.tusac.cpu.kernel.layout import LAYOUTS
from chieubai.games.tusac.cpu.kernel.outlook import NOTES
from chieubai.games.tusac.cpu.kernel.tables import FAMILY, MOST_SHAPES, PART, PLACE, RUBBISH, UNIT, cards_in
from chieubai.games.tusac.groups import doubles, total_lenh
from chieubai.games.tusac.reading import OUT, PASS, Move, parse_move
from chieubai.games.tusac.rules import RULEBOOK
from chieubai.games.tusac.view import View

_HOWS = {"discarded": play.DISCARDED, "turned": play.TURNED, "passed_on": play.PASSED_ON}


@cache
def _blank(text: str) -> Array:
    rules = RULEBOOK.read(text)
    state = np.zeros(play.FIELDS, np.int16)
    state[SEATS], state[play.OFFER] = rules.players, -1
    state[play.LOCKS], state[play.MINIMUM] = rules.traditional, rules.minimum
    state[play.DEAR_SOLDIERS] = RULEBOOK.place_of("soldiers", str(rules.soldiers))
    state[play.DOUBLE] = RULEBOOK.place_of("double", rules.double)
    state[play.MUST_KHUI], state[play.MUST_THREE] = rules.khui == "forced", rules.threes == "forced"
    return state


def start(rules: str, deck: list[Card], dealer: int) -> Array:
    state = _blank(rules).copy()
    state[TURN] = dealer
    play.deal(state[None], np.array([deck]), _room(), False)
    return state


def _deal(deal: Callable[..., None], rules: list[str], chance: np.random.Generator) -> Array:
    states = np.array([_blank(text) for text in rules])
    deal(states, chance.permuted(np.tile(each(DECK), (len(rules), 1)), axis=1), _room(), True)
    return states


def _from_view(view: View) -> Array:
    state, unseen = _blank(view.rules.text).copy(), list(each(view.unseen))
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
    _remember(state, view)
    state[TURN], state[play.OFFER] = view.seat, -1
    if offer := view.offer:
        play.open_offer(state, offer.card, _HOWS[offer.how], offer.seat)
    return state


def _remember(state: Array, view: View) -> None:
    """A visit to the stock shows that nobody wanted the last card offered."""
    for seat, verb, cards in view.history:
        if verb in ("draw", "turn") and state[play.OFFER] >= 0:
            play.note_unclaimed(state)
        state[play.DRAWS + seat] += verb == "draw"
        state[play.OFFER] = each(cards)[0] if verb in ("discard", "turn") else -1
        state[play.SOURCE], state[play.HOW] = seat, play.DISCARDED if verb == "discard" else play.PASSED_ON
        if verb == "discard":
            state[play.THREW + 28 * seat + state[play.OFFER]] = state[play.DRAWS + seat] + 1


@cache
def _answers(offer: Card | None) -> dict[int, Move]:
    moves = {play.OUT: OUT, play.PASS: PASS} | {card: Move("discard", ONE[card]) for card in ALL}
    if offer is None:
        return moves
    for shape in range(MOST_SHAPES):
        if (part := PART[FAMILY[offer] // 4, PLACE[offer], shape]) >= 0:
            moves[play.TAKE + shape] = Move("take", cards_in(offer, part))
    return moves


def _encode(view: View, move: str) -> int:
    made = parse_move(move)
    return next(code for code, answer in _answers(view.offer.card if view.offer else None).items() if answer == made)


def _guess(guess: Callable[..., None], states: Array, log_odds: Array, randoms: Array) -> None:
    chances = (1 / (1 + np.exp(-log_odds))).reshape(3, -1)
    in_stock = (1 - chances[: states[0, SEATS] - 1, :28].sum(0)).clip(0.02)
    # A share is spread over the holder's places, but that is the same for every card, and so cancels in a swap.
    log_chances = np.log(np.concatenate([chances.ravel(), in_stock]) + 1e-6)
    guess(states, log_chances, randoms, _room(112), _room(112), _room())


def _room(size: int = play.MOST_CHOICES) -> Array:
    return np.zeros(size, np.int64)


def _notes(*copies: int) -> tuple[Array, Array]:
    return np.zeros((*copies, features.NOTE_ROWS, NOTES)), np.zeros(2 * 28)


def make_kernel(fast: Compile) -> Kernel:
    step, at_random = fast(play.step), fast(play.play_at_random)
    observe, reveal = fast(features.observe), fast(features.reveal)
    return Kernel(
        layouts=LAYOUTS,
        most_choices=play.MOST_CHOICES,
        deal=partial(_deal, fast(play.deal)),
        step=lambda states, moves: step(states, moves, _room()),
        list_moves=fast(play.list_moves),
        observe=lambda states, moves, starts, seen, rows: observe(states, moves, starts, seen, rows, *_notes(2)),
        reveal=lambda states, seats, tables: reveal(states, seats, tables, *_notes()),
        clues=fast(beliefs.clues),
        guess=partial(_guess, fast(beliefs.guess)),
        fates=fast(play.fates),
        play_at_random=lambda states, seed: at_random(states, seed, _room()),
        from_view=_from_view,
        forget=lambda state: state[play.LET_GO : play.STOCK].fill(0),
        answerers=telling.answerers,
        narrate=telling.narrate,
        encode=_encode,
        decode=lambda view, move: _answers(view.offer.card if view.offer else None)[move].text,
    )
