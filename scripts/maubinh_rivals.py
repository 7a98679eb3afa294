"""Makes the sample of hands that Mậu binh's Hard values its settings against, in about seven minutes.

Medium sets the first few hands. Hard then sets batch after batch against all the hands so far, which is fictitious
play. Answering only the last batch would go round in circles: small pairs would move to the front and back again.

Easy sets one hand in five, since real tables have beginners. With more of those, Hard would win a little more from
beginners, but a perfect player would gain more from Hard, and the coach's chances would be too hopeful against it.
"""

from collections.abc import Iterator
from random import Random

from chieubai.core.deck import Cards, gather
from chieubai.games.maubinh.cpu import HARD, medium
from chieubai.games.maubinh.cpu.rival_hands import RivalHands
from chieubai.games.maubinh.cpu.setting_values import SettingValues
from chieubai.games.maubinh.instant_wins import instant_win
from chieubai.games.maubinh.rows import Setting
from chieubai.games.maubinh.rules import HAND_SIZE, STANDARD
from chieubai.games.maubinh.view import View

BY_MEDIUM, IN_ALL, KEPT = 400, 33_000, 30_000
BATCH_SHARE = 0.04
"""Each batch adds this share to the hands so far."""
EASY_SHARE = 0.2


def dealt_hands(count: int, chance: Random) -> Iterator[Cards]:
    """Yields so many hands that have no instant win."""
    while count:
        if not instant_win(hand := gather(chance.sample(range(52), HAND_SIZE)), STANDARD):
            count -= 1
            yield hand


def set_hand(hand: Cards, sample: RivalHands, chance: Random) -> Setting:
    """Sets a hand as Hard would against this sample, or now and then as Easy would."""
    if chance.random() < EASY_SHARE:
        return View.to_move(STANDARD, 0, hand).best_back_first
    return SettingValues(sample, hand, STANDARD).ranked[0]


if __name__ == "__main__":
    chance = Random(1)
    settings = [medium.best_rows(View.to_move(STANDARD, 0, hand)) for hand in dealt_hands(BY_MEDIUM, chance)]
    while len(settings) < IN_ALL:
        sample, hands = RivalHands.of(settings), dealt_hands(round(BATCH_SHARE * len(settings)), chance)
        settings += [set_hand(hand, sample, chance) for hand in hands]
    RivalHands.of(settings[-KEPT:]).save(HARD.rivals)
