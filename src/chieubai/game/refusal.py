"""Refusals carry a code for the browser to translate, and an English message for everyone else."""

from enum import StrEnum, auto


class Fault(StrEnum):
    """What can be wrong with any game's record or move. Each game lists its own codes in its `codes.py`."""

    AFTER_NEAR_MISS = auto()
    BAD_CHARACTER = auto()
    BAD_LINE = auto()
    BAD_REQUEST = auto()
    BAD_RULES = auto()
    DEAL_OVER = auto()
    EXTRA_HAND = auto()
    MISSING_TAG = auto()
    MISTYPED_TAG = auto()
    NEAR_MISS = auto()
    NO_GAME = auto()
    NO_GAME_TAG = auto()
    NO_SEAT = auto()
    NOT_HELD = auto()
    NOT_YOUR_TURN = auto()
    SEATS_FROM_ZERO = auto()
    SECOND_TAG = auto()
    TAG_ABOVE = auto()
    TAG_LEFT_BELOW = auto()
    TOO_LONG = auto()
    UNCLEAR_VOID = auto()
    UNKNOWN_TAGS = auto()
    UNREADABLE = auto()
    WRONG_SIZE = auto()


class Refusal(Exception):
    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), {"details": self.details}  # so that a worker can send one back


class _RefereesRefusal(Refusal):
    def __init__(self, code: StrEnum, message: str, **details: str | int) -> None:
        """The code is one of an enum's, so that tests can check that each has a translation."""
        super().__init__(code, message, **details)


class Unreadable(_RefereesRefusal):
    """The text names no card, move or rule."""


class Ambiguous(_RefereesRefusal):
    """The text could mean more than one thing."""


class Illegal(_RefereesRefusal):
    """The text was understood, and the rules forbid it."""


def quoted(text: str, most: int = 40) -> str:
    """Someone's text, made short and safe to print inside a message."""
    return repr(text if len(text) <= most else text[:most] + "…")
