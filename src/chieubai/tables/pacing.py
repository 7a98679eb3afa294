"""How long the table rests before a CPU moves. It depends only on what everyone has seen, so it tells nothing."""

from collections.abc import Sequence

from chieubai.game.events import Event
from chieubai.tables.store import Pace

_BEAT_S: dict[Pace, float] = {"slow": 1.7, "normal": 0.9, "quick": 0.4}
_DEALING_S = 1.0


def rest(pace: Pace, news: Sequence[Event], just_dealt: bool) -> float:
    """In seconds, after these events."""
    return _BEAT_S[pace] * max(sum(event.beats for event in news), 0.5) + _DEALING_S * just_dealt
