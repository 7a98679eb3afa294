"""A sound player: low cards first, long sets kept whole, 2s saved for the lead, and a rival near the end stopped."""

from random import Random

from chieubai.tienlen.arrange import arrange, burden, hand_burden
from chieubai.tienlen.cards import HAND_SIZE, TWOS
from chieubai.tienlen.reading import PASS
from chieubai.tienlen.sets import CardSet, cuts
from chieubai.tienlen.view import View


def choose(view: View, chance: Random, effort: float) -> str:
    best = ranked(view)[0]
    return best.text if best else PASS


def ranked(view: View) -> list[CardSet | None]:
    """The moves that differ in more than their lower suits, best first. None is a pass."""
    scores = {held: _score(view, held) for held in view.playable}
    distinct: dict[object, CardSet] = {}
    for held in sorted(scores, key=lambda held: (-scores[held], held.cards)):
        distinct.setdefault((held.kind, held.size, held.top), held)
    moves: list[CardSet | None] = [*distinct.values()]
    if PASS in view.legal:
        moves.insert(sum(scores[held] > 0 for held in distinct.values()), None)
    return moves


def _score(view: View, held: CardSet) -> float:
    """In leads gained, against passing."""
    rest = view.hand ^ held.cards
    if not rest:
        return 100
    score = hand_burden(view.hand) - hand_burden(rest) - held.top / 1000
    score += _dash(held, rest) + _blocking(view, held)
    if view.table:
        score += _urgency(view, held) + (3 if cuts(held, view.table) else 0)
    return score


def _strength(held: CardSet) -> float:
    """From 0 to 1: roughly the chance that nobody beats it."""
    return min(1, max(0, 0.3 - 0.7 * burden(held)))


def _dash(held: CardSet, rest: int) -> float:
    """With one weak set left at most, the lead is the deal: buy it, and keep the weak set for last."""
    weak = sum(_strength(other) < 0.5 for other in arrange(rest))
    return 2.6 * _strength(held) if weak <= 1 else 0


def _blocking(view: View, held: CardSet) -> float:
    """A rival with one or two cards left must not be given a set of that size that they can beat."""
    threats = [seat for seat in view.rivals if view.counts[seat] == held.size <= 2 and seat not in view.passed]
    if not threats:
        return 0
    weight = (5 if held.size == 1 else 1.5) * (1 if threats[0] == view.rivals[0] else 0.6)
    height = held.top / 51
    return weight * (height if view.table else height - 1.5)


def _urgency(view: View, held: CardSet) -> float:
    """What it is worth just to play now."""
    fewest = min(view.counts[seat] for seat in view.rivals)
    urgency = 0.3
    if 0 < view.counts[view.owner] <= 3:
        urgency += 1.2  # the lead would take them out
    if held.cards & TWOS:
        urgency += 0.12 * (HAND_SIZE - fewest)  # late in the deal, 2s are for spending
    if view.counts[view.seat] == HAND_SIZE:
        urgency += 0.15 * (HAND_SIZE - fewest)  # or be frozen
    return urgency
