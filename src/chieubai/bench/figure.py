"""Defines the figure that every benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """Holds one measurement, and its target as a `least` or `most` value. `bench --json` prints these fields."""

    name: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None
    samples: int | None = None

    @property
    def met(self) -> bool | None:
        """Returns whether the value meets its target, or None if it has none."""
        if self.least is None and self.most is None:
            return None
        return (self.least is None or self.value >= self.least) and (self.most is None or self.value <= self.most)


def percentile_ms(seconds: list[float], percent: int) -> float:
    """Returns a percentile of some times, in milliseconds."""
    return 1000 * sorted(seconds)[len(seconds) * percent // 100]
