"""A player's deals at one game, added up for the progress page."""

from collections import Counter
from collections.abc import Sequence
from math import comb
from typing import Any

import msgspec

from chieubai.game.deal import Game, Json, Outcome

_POINTS = 200
_OUTCOME = msgspec.json.Decoder(Outcome)


def progress(game: Game, rows: Sequence[tuple[Any, ...]], first_purse: int) -> Json:
    """Each row is a deal's outcome, any refill after it, and its review's loss and mistakes."""
    outcomes, purse = [_OUTCOME.decode(row[0]) for row in rows], [first_purse]
    for outcome, (_, refill, *_) in zip(outcomes, rows, strict=True):
        purse.append(purse[-1] + outcome.coins + int(refill))
    losses = [loss for _, _, loss, _ in rows if loss is not None]
    kinds = Counter(found["code"] for *_, mistakes in rows if mistakes for found in msgspec.json.decode(mistakes))
    deck, prizes = game.prizes
    sizes, dealt = Counter(outcome.cards for outcome in outcomes), Counter(outcome.prizes for outcome in outcomes)

    def chance(cards: int, number: int) -> float:
        return comb(prizes, number) * comb(deck - prizes, cards - number) / comb(deck, cards) if number <= cards else 0

    return {
        "deals": len(rows),
        "purse": _thinned(purse),
        "places": sorted(Counter(outcome.place for outcome in outcomes if outcome.place is not None).items()),
        "reviewed": len(losses),
        "mean_loss": sum(losses) / max(1, len(losses)),
        "losses": losses[-_POINTS:],
        "mistakes": kinds.most_common(6),
        "dealt": [
            [n, dealt[n], sum(hands * chance(cards, n) for cards, hands in sizes.items())] for n in range(prizes + 1)
        ],
    }


def _thinned(values: list[int]) -> list[int]:
    if len(values) <= _POINTS:
        return values
    return [values[index * (len(values) - 1) // (_POINTS - 1)] for index in range(_POINTS)]
