"""Makes the sample of hands that Mậu binh's Hard values its settings against, in about seven minutes.

Medium sets the first sample, and Hard sets each later one against the one before.
"""

from collections.abc import Iterator
from random import Random

from chieubai.core.deck import Cards, gather
from chieubai.games.maubinh.cpu import HARD, medium
from chieubai.games.maubinh.cpu.rival_hands import RivalHands
from chieubai.games.maubinh.cpu.setting_values import SettingValues
from chieubai.games.maubinh.instant_wins import instant_win
from chieubai.games.maubinh.rules import HAND_SIZE, STANDARD
from chieubai.games.maubinh.view import View

FIRST_SAMPLE, LATER_SAMPLES = 3000, (5000, 30_000)


def dealt_hands(count: int, chance: Random) -> Iterator[Cards]:
    """Yields so many hands that have no instant win."""
    while count:
        if not instant_win(hand := gather(chance.sample(range(52), HAND_SIZE)), STANDARD):
            count -= 1
            yield hand


if __name__ == "__main__":
    chance = Random(1)
    views = (View.to_move(STANDARD, 0, hand) for hand in dealt_hands(FIRST_SAMPLE, chance))
    sample = RivalHands.of(list(map(medium.best_rows, views)))
    for size in LATER_SAMPLES:
        sample = RivalHands.of([SettingValues(sample, hand, STANDARD).ranked[0] for hand in dealt_hands(size, chance)])
    sample.save(HARD.rivals)
