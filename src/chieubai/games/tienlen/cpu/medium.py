"""Medium plays as in any climbing game, and allows for Tiến lên's house rules."""

from chieubai.climbing.cards import TWOS
from chieubai.climbing.cpu import medium
from chieubai.climbing.sets import CardSet
from chieubai.games.tienlen.rules import HAND_SIZE
from chieubai.games.tienlen.view import View


def ranked(view: View) -> list[str]:
    """Returns the moves that differ in more than their lower suits, best first."""
    return medium.ranked(view, _house_rules)


def _house_rules(view: View, held: CardSet) -> float:
    rules, rest, score = view.rules, view.hand ^ held.cards, -20.0 * view.risks_blame(held)
    if rules.scoring != "places":  # there is no second place to save for, and every loser pays for 2s
        late = 1 - min(view.counts[seat] for seat in view.rivals) / HAND_SIZE
        score += late * (0.8 * held.twos + 0.2 * held.size * (rules.scoring == "count"))
    if rules.last_two == "loses" and rest & TWOS:
        score -= {0: 30, 1: 1}.get(len(view.sets.arrange(rest & ~TWOS)), 0)
    return score
