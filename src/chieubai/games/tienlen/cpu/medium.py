"""Medium plays low cards first, keeps long sets whole, saves 2s for the lead, and stops a rival near the end."""

from chieubai.games.tienlen.arrange import arrange, hand_cost, set_cost
from chieubai.games.tienlen.cards import HAND_SIZE, TWOS, Cards
from chieubai.games.tienlen.move_parser import PASS
from chieubai.games.tienlen.sets import CardSet, cuts
from chieubai.games.tienlen.view import View


def ranked(view: View) -> list[str]:
    """Returns the moves that differ in more than their lower suits, best first."""
    scores = {held: _score(view, held) for held in view.playable}
    distinct: dict[object, CardSet] = {}
    for held in sorted(scores, key=lambda held: (-scores[held], held.cards)):
        distinct.setdefault((held.kind, held.size, held.top), held)
    moves = [held.text for held in distinct.values()]
    if PASS in view.legal:
        moves.insert(sum(scores[held] > 0 for held in distinct.values()), PASS)
    return moves


def _score(view: View, held: CardSet) -> float:
    """Returns the leads that a play gains over passing. The weights were fitted in play, and then rounded."""
    rest, northern = view.hand ^ held.cards, view.rules.northern
    if not rest:
        return -100 if view.ends_on_twos(held) else 100
    score = hand_cost(view.hand, northern) - hand_cost(rest, northern)
    score += 0.35 * (len(arrange(view.hand, northern)) - len(arrange(rest, northern)))
    score += _run_out_bonus(held, arrange(rest, northern)) + _blocking(view, held) - 0.2 * _strength(held)
    score += _house_rules(view, held, rest)
    if view.table:
        return score + _urgency(view, held) + 3 * cuts(held, view.table, view.rules) - 0.25 * _height(held)
    return score + 0.22 * held.size - 0.5 * _height(held)


def _house_rules(view: View, held: CardSet, rest: Cards) -> float:
    rules, score = view.rules, -20.0 * view.risks_blame(held)
    if rules.scoring != "places":  # there is no second place to save for, and every loser pays for 2s
        late = 1 - min(view.counts[seat] for seat in view.rivals) / HAND_SIZE
        score += late * (0.8 * held.twos + 0.2 * held.size * (rules.scoring == "count"))
    if rules.last_two == "loses" and rest & TWOS:
        score -= {0: 30, 1: 1}.get(len(arrange(rest & ~TWOS, rules.northern)), 0)
    return score


def _height(held: CardSet) -> float:
    return held.top / 51


def _strength(held: CardSet) -> float:
    """Returns roughly the chance that nobody beats the set."""
    return min(1, max(0, 0.3 - 0.7 * set_cost(held)))


def _run_out_bonus(held: CardSet, plan: tuple[CardSet, ...]) -> float:
    """Returns the bonus for winning the lead when one weak set at most is left, since the lead then wins the deal."""
    if sum(_strength(other) < 0.5 for other in plan) > 1:
        return 0
    return (1.7 if len(plan) == 1 else 1.1) * _strength(held)


def _blocking(view: View, held: CardSet) -> float:
    """Returns the bonus for not giving a rival with one or two cards a set of that size that they can beat."""
    threats = [seat for seat in view.rivals if view.counts[seat] == held.size <= 2 and seat not in view.passed]
    if not threats:
        return 0
    weight = 0.5 if held.size == 2 else 3.5 if threats[0] == view.rivals[0] else 2.5
    return weight * (_height(held) if view.table else _height(held) - 1)


def _urgency(view: View, held: CardSet) -> float:
    """Returns what it is worth just to answer now."""
    late = 1 - min(view.counts[seat] for seat in view.rivals) / HAND_SIZE
    urgency = 0.3 + 0.2 * late
    if 0 < view.counts[view.owner] <= 3:
        urgency += 0.7  # the lead would take them out
    if all(seat in view.passed or seat == view.owner for seat in view.rivals):
        urgency += 0.75  # only one player stands between this seat and the lead
    if held.twos:
        urgency += 0.4 * late - 0.15
    if view.counts[view.seat] == HAND_SIZE:
        urgency += 1.1 * late  # or be frozen
    return urgency
