"""What a page may send, and how much of it."""

import time
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from chieubai.bots.kit import Level
from chieubai.game.refusal import Refusal
from chieubai.tables.store import Pace

MAX_MESSAGE_BYTES = 2048
MAX_FRAME_BYTES = 1 << 16
"""Past this the connection is closed unread."""
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 100

_Text = Annotated[str, Meta(max_length=300)]


class _Message(Struct, tag_field="type"):
    pass


class Move(_Message, tag="move"):
    deal: int
    turn: int
    move: _Text


class Hint(_Message, tag="hint"):
    deal: int
    turn: int


class NewDeal(_Message, tag="new_deal"):
    deal: int


class Skip(_Message, tag="skip"):
    deal: int


class ChangeSettings(_Message, tag="settings", omit_defaults=True):
    level: Level | None = None
    pace: Pace | None = None
    rules: _Text | None = None


class Ping(_Message, tag="ping"):
    pass


Message = Move | Hint | NewDeal | Skip | ChangeSettings | Ping
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(data: str | bytes) -> Message:
    encoded = data.encode() if isinstance(data, str) else data
    if len(encoded) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large", f"a message may be {MAX_MESSAGE_BYTES} bytes at most")
    try:
        return _DECODER.decode(encoded)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal("bad_message", f"unreadable message: {error}") from None


class Allowance:
    """A token bucket for one connection."""

    def __init__(self) -> None:
        self._left = float(MESSAGE_BURST)
        self._at = time.monotonic()

    @property
    def flooded(self) -> bool:
        """Refusals haven't slowed it."""
        return self._left < -MESSAGE_BURST

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(MESSAGE_BURST, self._left + (now - self._at) * MESSAGES_A_SECOND) - 1
        self._at = now
        if self._left < 0:
            raise Refusal("too_fast", f"more than {MESSAGES_A_SECOND} messages a second")
