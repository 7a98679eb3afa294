"""Refusals, and their codes. A refusal has a code for the browser to translate, and an English message for others."""

from enum import StrEnum, auto


class InputErrorCode(StrEnum):
    """The codes for what can be wrong with any game's record or move. A game adds its own in `message_codes.py`."""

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


class RefusalCode(StrEnum):
    """Why a table, the store or the server refused a request. The client has a phrase for each that it can meet."""

    BACKUP_TOO_LARGE = auto()
    BAD_BACKUP = auto()
    BAD_CHECKPOINT = auto()
    BAD_JOURNAL = auto()
    BAD_LINK = auto()
    BAD_MESSAGE = auto()
    BAD_REQUEST = auto()
    BAD_RUNTIME = auto()
    BAD_WEIGHTS = auto()
    BANNED = auto()
    COACH_BUSY = auto()
    CHAT_TOO_LONG = auto()
    CUT_SHORT = auto()
    DAMAGED = auto()
    DEAL_OVER = auto()
    FAULT = auto()
    HANDED_OVER = auto()
    ILLEGAL_ACTION = auto()
    KEPT_APART = auto()
    LEFT = auto()
    NAME_NEEDED = auto()
    NAME_TAKEN = auto()
    NAME_TOO_LONG = auto()
    NEEDS_EXTRA = auto()
    NEWER_BACKUP = auto()
    NEWER_DATA = auto()
    NO_BOTS = auto()
    NO_CHAT = auto()
    NO_CHOICE = auto()
    NO_CLUSTER = auto()
    NO_COACH = auto()
    NO_COOKIE = auto()
    NO_GAME = auto()
    NO_GPU = auto()
    NO_HINTS = auto()
    NO_LEVEL = auto()
    NO_LOBBY = auto()
    NO_MATCH = auto()
    NO_NETWORK = auto()
    NO_PERSON = auto()
    NO_PLAYER = auto()
    NO_PUZZLE = auto()
    NO_ROOM_ASIDE = auto()
    NO_SEARCH = auto()
    NO_SEAT = auto()
    NO_SHEET = auto()
    NO_STORAGE = auto()
    NO_TABLE = auto()
    NO_TOOL = auto()
    NO_VOIDING = auto()
    NO_WAITING = auto()
    NOT_EMPTY = auto()
    NOT_HERE = auto()
    NOT_HOST = auto()
    NOT_ON_PHONE = auto()
    NOT_PRACTICE = auto()
    NOT_SAVED = auto()
    NOT_SEATED = auto()
    NOT_SHARED = auto()
    NOT_STARTED = auto()
    NOT_YOUR_TURN = auto()
    NOTHING_TO_TAKE_BACK = auto()
    ONE_A_DAY = auto()
    OTHER_TAB = auto()
    REMOVED = auto()
    SERVER_FULL = auto()
    SHEET_CHANGED = auto()
    SHEET_FULL = auto()
    STALE = auto()
    STILL_PLAYING = auto()
    TABLE_FULL = auto()
    TOO_FAST = auto()
    TOO_LARGE = auto()
    TOO_MANY_BLOCKS = auto()
    TOO_MANY_CONNECTIONS = auto()
    TOO_MANY_ERASURES = auto()
    TOO_MANY_GUESSES = auto()
    TOO_MANY_IMPORTS = auto()
    TOO_MANY_PAGES = auto()
    TOO_MANY_SHEETS = auto()
    TOO_MANY_TABLES = auto()
    TOOL_FAILED = auto()
    UNKNOWN_LINK = auto()
    UNREACHABLE = auto()


class Refusal(Exception):
    """A request that was not carried out, and changed nothing."""

    def __init__(self, code: StrEnum, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), {"details": self.details}  # so that a worker can send one back


class Unreadable(Refusal):
    """The text names no card, move or rule."""


class Ambiguous(Refusal):
    """The text could mean more than one thing."""


class Illegal(Refusal):
    """The text was understood, and the rules forbid it."""


def quoted(text: str, most: int = 40) -> str:
    """Returns someone's text, shortened and quoted so that it is safe to print inside a message."""
    return repr(text if len(text) <= most else text[:most] + "…")
