"""Works out who pays whom in Sâm lốc. The referee and the score sheet both use it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chieubai.climbing.cards import TWO, TWOS, Cards, of_rank, write
from chieubai.core.events import Transfer
from chieubai.games.samloc.message_codes import PaymentReason
from chieubai.games.samloc.rules import HAND_SIZE, SAM_COINS, Rules


class CardsLeft(NamedTuple):
    """What a loser still holds."""

    cards: int
    twos: int = 0
    fours: int = 0
    stuck: str = ""
    """Those 2s and fours, if the cards are known."""

    @classmethod
    def of(cls, hand: Cards) -> "CardsLeft":
        """Count a hand's cards, 2s and fours."""
        fours = [same for number in range(TWO + 1) if (same := of_rank(hand, number)).bit_count() == 4]
        return cls(hand.bit_count(), (hand & TWOS).bit_count(), len(fours), write(hand & TWOS | sum(fours)))

    def for_cards(self, rules: Rules) -> int:
        """Return the coins owed for the number of cards. A player who still has all ten is frozen (cóng)."""
        return rules.coins.frozen if self.cards == HAND_SIZE else self.cards

    def for_stuck(self, rules: Rules) -> int:
        """Return the coins owed on top of that, for 2s and fours."""
        return self.twos * rules.coins.two + self.fours * rules.coins.four


def settle(rules: Rules, winner: int, left: Sequence[CardsLeft], at_fault: int | None) -> Iterator[Transfer]:
    """Yield the payments when a player goes out with no sâm. `at_fault` failed to block, and pays them all (đền)."""
    for seat, held in enumerate(left):
        for_cards, for_stuck = held.for_cards(rules), held.for_stuck(rules)
        if seat == winner:
            continue
        if at_fault is not None and seat != at_fault:
            yield Transfer(at_fault, winner, for_cards + for_stuck, PaymentReason.NOT_BLOCKED)
            continue
        yield Transfer(
            seat, winner, for_cards, PaymentReason.FROZEN if held.cards == HAND_SIZE else PaymentReason.CARDS_LEFT
        )
        if for_stuck:
            yield Transfer(seat, winner, for_stuck, PaymentReason.STUCK, held.stuck)


def collect_from_each(rules: Rules, winner: int, reason: PaymentReason) -> list[Transfer]:
    """Return the payments for a sâm that is made, or for an instant win."""
    return [Transfer(seat, winner, SAM_COINS, reason) for seat in range(rules.players) if seat != winner]


def pay_each(rules: Rules, loser: int, reason: PaymentReason) -> list[Transfer]:
    """Return one player's payments to all the others."""
    return [Transfer(loser, seat, SAM_COINS, reason) for seat in range(rules.players) if seat != loser]


def pay_for_block(rules: Rules, caller: int, blocker: int) -> list[Transfer]:
    """Return the payments for a sâm that is blocked."""
    if rules.blocked == "each":
        return pay_each(rules, caller, PaymentReason.BLOCKED)
    return [Transfer(caller, blocker, rules.sam_stake, PaymentReason.BLOCKED)]
