"""What 2s and bombs are worth, and who pays whom when a deal ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chieubai.core.events import Transfer
from chieubai.games.tienlen.cards import RED, TWOS, Cards, each, write
from chieubai.games.tienlen.codes import Reason
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.sets import CardSet, require_set, sets_in

BLACK_TWO, RED_TWO = 10, 20
LAST_PLACE, THIRD_PLACE, EACH_CARD, INSTANT_WIN = 20, 10, 2, 30

_LOSING = {"places": Reason.LAST, "count": Reason.CARDS_LEFT, "winner": Reason.LOST}


Stack = Sequence[tuple[int, CardSet]]
"""All that has been cut in a round, and whose it was."""


class Left(NamedTuple):
    """What a seat is caught with at the end."""

    cards: int
    stuck: Sequence[CardSet]


def worth(played: CardSet) -> int:
    """What 2s or a bomb cost when they are cut, or stuck."""
    if played.twos:
        return RED_TWO * (played.cards & RED).bit_count() + BLACK_TWO * (played.cards & ~RED).bit_count()
    return played.bomb


def stuck(hand: Cards, rules: Rules) -> list[CardSet]:
    """The 2s and bombs left in a hand. Each card counts once, in the way that totals most."""
    twos = [require_set(1 << card) for card in each(hand & TWOS)]
    if (hand & ~TWOS).bit_count() < 4:
        return twos
    return twos + _dearest([found for found in sets_in(hand & ~TWOS, rules.northern) if found.bomb])


def _dearest(bombs: list[CardSet]) -> list[CardSet]:
    ways = [
        [bomb, *_dearest([other for other in bombs[index + 1 :] if not other.cards & bomb.cards])]
        for index, bomb in enumerate(bombs)
    ]
    return max(ways, key=lambda way: sum(map(worth, way)), default=[])


def pay_for_cut(rules: Rules, stack: Stack, cutter: int) -> Iterator[Transfer]:
    """The last of the stack is what has just been cut."""

    def pay(cut: Stack, payee: int, reason: Reason) -> Transfer:
        sets = [played for _, played in cut]
        return Transfer(stack[-1][0], payee, sum(map(worth, sets)), reason, " ".join(it.text for it in sets))

    if len(stack) > 1 and rules.stacked_cuts == "refund":
        yield pay(stack[:-1], stack[-2][0], Reason.REFUND)
    yield pay(stack, cutter, Reason.CUT)


def pay_instant_win(rules: Rules, winner: int) -> list[Transfer]:
    return [Transfer(other, winner, INSTANT_WIN, Reason.INSTANT) for other in range(rules.players) if other != winner]


def settle(
    rules: Rules,
    ranking: Sequence[int],
    frozen: Sequence[int],
    ended_on_twos: Sequence[int],
    left: Sequence[Left],
    blamed: int | None,
) -> Iterator[Transfer]:
    """The payments at the end.

    `ranking` holds the seats that weren't frozen, from first place down. `blamed` is the seat that failed to block.
    """
    winner, by_places = ranking[0], rules.scoring == "places"

    def place_coins(loser: int, payee: int, amount: int, reason: Reason) -> list[Transfer]:
        if blamed in (None, loser):
            return [Transfer(loser, payee, amount, reason)]
        return [] if blamed == payee else [Transfer(blamed, payee, amount, Reason.NOT_BLOCKED)]

    losers = [*frozen, *(ranking[1:] if not by_places else [] if frozen else ranking[-1:])]
    for seat in dict.fromkeys([*losers, *ended_on_twos]):
        amount = EACH_CARD * left[seat].cards if rules.scoring == "count" else LAST_PLACE
        if seat in frozen and blamed is None:
            yield Transfer(seat, winner, 2 * amount, Reason.FROZEN)
        elif seat in losers:
            yield from place_coins(seat, winner, amount, _LOSING[rules.scoring])
            if seat in frozen:
                yield Transfer(seat, winner, amount, Reason.FROZEN)  # the fine is no place coin
        for held in left[seat].stuck:
            yield Transfer(seat, winner, worth(held), Reason.STUCK, write(held.cards))
    if by_places and rules.players == 4 and len(ranking) >= 3:
        yield from place_coins(ranking[2], ranking[1], THIRD_PLACE, Reason.THIRD)
    elif by_places and rules.players == 4 and len(ranking) == 2:
        yield Transfer(winner, ranking[1], THIRD_PLACE, Reason.SECOND)
