"""Medium tries to win the most rows, going by a rough idea of what wins each. It ignores bonuses and sweeps."""

from functools import cache

from chieubai.games.maubinh.move_parser import CLAIM
from chieubai.games.maubinh.rows import ACE, RowKind, Setting, Strength, kind_of, rows_in, top_rank
from chieubai.games.maubinh.view import View

_CHANCES_FROM = (
    (0, 35, 99, 99, 100),
    (0, 5, 50, 68, 80, 90, 97, 100),
    (0, 0, 3, 15, 18, 38, 67, 95, 99, 100),
)
"""For the front, the middle and the back: about how often, in 100, the lowest row of each kind wins."""


def ranked(view: View) -> list[str]:
    """Returns the claim if there is one, and then Medium's rows."""
    return [*[CLAIM] * (CLAIM in view.legal), best_rows(view).text]


def best_rows(view: View) -> Setting:
    """Returns the sound setting whose rows' chances add up to the most."""
    threes, fives = rows_in(view.hand, 3, view.rules), rows_in(view.hand, 5, view.rules)
    rows, best_front = sorted(fives, key=fives.__getitem__, reverse=True), max(threes.values())
    most, best = -1.0, Setting(0, 0, 0)
    for at, back in enumerate(rows):
        for middle in rows[at + 1 :]:
            behind = _chance(2, fives[back]) + _chance(1, fives[middle])
            if behind + _chance(0, min(best_front, fives[middle])) <= most:
                break  # the middles only get weaker
            front = view.hand ^ middle ^ back
            if not middle & back and threes[front] <= fives[middle] and behind + _chance(0, threes[front]) > most:
                most, best = behind + _chance(0, threes[front]), Setting(front, middle, back)
    return best


@cache
def _chance(row: int, strength: Strength) -> float:
    """Returns about how often the row wins. Within a kind, that rises evenly with the first rank compared."""
    kind, steps = kind_of(strength), (*_CHANCES_FROM[row], *[100] * len(RowKind))
    return steps[kind] + (steps[kind + 1] - steps[kind]) * max(0, top_rank(strength)) / (ACE + 1)
