"""What 2s and bombs are worth, and who pays whom when a deal ends."""

from collections.abc import Sequence

from chieubai.game.events import Transfer
from chieubai.tienlen.cards import RED, TWOS, Cards, each, write
from chieubai.tienlen.sets import CardSet, require_set, sets_in

BLACK_TWO, RED_TWO = 10, 20
LAST_PLACE, THIRD_PLACE, FROZEN, INSTANT_WIN = 20, 10, 40, 30


def worth(played: CardSet) -> int:
    """What 2s or a bomb cost when they are cut, or stuck."""
    if played.twos:
        return RED_TWO * (played.cards & RED).bit_count() + BLACK_TWO * (played.cards & ~RED).bit_count()
    return played.bomb


def stuck(hand: Cards) -> list[CardSet]:
    """The 2s and bombs left in a hand. Each card counts once, in the way that totals most."""
    twos = [require_set(1 << card) for card in each(hand & TWOS)]
    if (hand & ~TWOS).bit_count() < 4:
        return twos
    return twos + _dearest([found for found in sets_in(hand & ~TWOS) if found.bomb])


def _dearest(bombs: list[CardSet]) -> list[CardSet]:
    ways = [
        [bomb, *_dearest([other for other in bombs[index + 1 :] if not other.cards & bomb.cards])]
        for index, bomb in enumerate(bombs)
    ]
    return max(ways, key=lambda way: sum(map(worth, way)), default=[])


def settle(ranking: Sequence[int], frozen: Sequence[int], hands: Sequence[Cards]) -> list[Transfer]:
    """The payments at the end. `ranking` holds the seats that weren't frozen, from first place down."""
    winner = ranking[0]
    transfers = []
    for seat in frozen or ranking[-1:]:
        transfers.append(Transfer(seat, winner, *((FROZEN, "frozen") if frozen else (LAST_PLACE, "last"))))
        transfers += [Transfer(seat, winner, worth(left), "stuck", write(left.cards)) for left in stuck(hands[seat])]
    if len(ranking) >= 3:
        transfers.append(Transfer(ranking[2], ranking[1], THIRD_PLACE, "third"))
    elif len(ranking) == 2:
        transfers.append(Transfer(winner, ranking[1], THIRD_PLACE, "second"))
    return transfers
