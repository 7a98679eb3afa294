"""Works out Tiến lên's payments: what 2s and bombs cost, and who pays whom for a cut and at the end of a deal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chieubai.climbing.cards import RED, TWOS, Cards, each, write
from chieubai.climbing.sets import CardSet
from chieubai.core.events import Transfer
from chieubai.games.tienlen.message_codes import PaymentReason
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.sets import require_set, sets_in

BLACK_TWO, RED_TWO = 10, 20
LAST_PLACE, THIRD_PLACE, EACH_CARD, INSTANT_WIN = 20, 10, 2, 30

_LOSING = {"places": PaymentReason.LAST, "count": PaymentReason.CARDS_LEFT, "winner": PaymentReason.LOST}


CutStack = Sequence[tuple[int, CardSet]]
"""Each set that has been cut in one round, with the seat that played it."""


class CardsLeft(NamedTuple):
    """What a seat still holds when the deal ends: its number of cards, and its stuck 2s and bombs."""

    cards: int
    stuck: Sequence[CardSet]


def worth(played: CardSet) -> int:
    """Return the coins that 2s or a bomb cost their owner when they are cut or stuck."""
    if played.twos:
        return RED_TWO * (played.cards & RED).bit_count() + BLACK_TWO * (played.cards & ~RED).bit_count()
    return played.bomb


def stuck(hand: Cards, rules: Rules) -> list[CardSet]:
    """List the 2s and bombs left in a hand. Each card counts once, in the way that costs most."""
    twos = [require_set(1 << card) for card in each(hand & TWOS)]
    if (hand & ~TWOS).bit_count() < 4:
        return twos
    return twos + _costliest([found for found in sets_in(hand & ~TWOS, rules.northern) if found.bomb])


def _costliest(bombs: list[CardSet]) -> list[CardSet]:
    """Choose the bombs that share no card and together cost most."""
    ways = [
        [bomb, *_costliest([other for other in bombs[index + 1 :] if not other.cards & bomb.cards])]
        for index, bomb in enumerate(bombs)
    ]
    return max(ways, key=lambda way: sum(map(worth, way)), default=[])


def pay_for_cut(rules: Rules, stack: CutStack, cutter: int) -> Iterator[Transfer]:
    """Yield the payments for cutting the last set in the stack."""

    def pay(cut: CutStack, payee: int, reason: PaymentReason) -> Transfer:
        sets = [played for _, played in cut]
        return Transfer(stack[-1][0], payee, sum(map(worth, sets)), reason, " ".join(it.text for it in sets))

    if len(stack) > 1 and rules.stacked_cuts == "refund":
        yield pay(stack[:-1], stack[-2][0], PaymentReason.REFUND)
    yield pay(stack, cutter, PaymentReason.CUT)


def pay_instant_win(rules: Rules, winner: int) -> list[Transfer]:
    """Return each other player's payment to the holder of an instant win."""
    return [
        Transfer(other, winner, INSTANT_WIN, PaymentReason.INSTANT) for other in range(rules.players) if other != winner
    ]


def settle(
    rules: Rules,
    ranking: Sequence[int],
    frozen: Sequence[int],
    ended_on_twos: Sequence[int],
    left: Sequence[CardsLeft],
    blamed: int | None,
) -> Iterator[Transfer]:
    """Yield the payments at the end of a deal: for places, for being frozen and for stuck cards.

    `ranking` lists the seats that weren't frozen, from first place down. `blamed` is the seat that failed to block.
    """
    winner, by_places = ranking[0], rules.scoring == "places"

    def place_coins(loser: int, payee: int, amount: int, reason: PaymentReason) -> list[Transfer]:
        if blamed in (None, loser):
            return [Transfer(loser, payee, amount, reason)]
        return [] if blamed == payee else [Transfer(blamed, payee, amount, PaymentReason.NOT_BLOCKED)]

    losers = [*frozen, *(ranking[1:] if not by_places else [] if frozen else ranking[-1:])]
    for seat in dict.fromkeys([*losers, *ended_on_twos]):
        amount = EACH_CARD * left[seat].cards if rules.scoring == "count" else LAST_PLACE
        if seat in frozen and blamed is None:
            yield Transfer(seat, winner, 2 * amount, PaymentReason.FROZEN)
        elif seat in losers:
            yield from place_coins(seat, winner, amount, _LOSING[rules.scoring])
            if seat in frozen:
                yield Transfer(seat, winner, amount, PaymentReason.FROZEN)  # a blamed seat doesn't pay this fine
        for held in left[seat].stuck:
            yield Transfer(seat, winner, worth(held), PaymentReason.STUCK, write(held.cards))
    if by_places and rules.players == 4 and len(ranking) >= 3:
        yield from place_coins(ranking[2], ranking[1], THIRD_PLACE, PaymentReason.THIRD)
    elif by_places and rules.players == 4 and len(ranking) == 2:
        yield Transfer(winner, ranking[1], THIRD_PLACE, PaymentReason.SECOND)
