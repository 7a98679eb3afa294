"""What a page may send."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Level
from chieubai.table.match import MatchLength
from chieubai.table.room import Clock, OfferTime
from chieubai.table.saved import Pace

MAX_MESSAGE_BYTES = 8192
MAX_FRAME_BYTES = 1 << 16
"""Past this the connection is closed unread."""

Phrase = Literal["hello", "well_played", "thanks", "oops", "your_turn", "one_more", "bye", "laugh", "wow", "cry"]
_Text = Annotated[str, Meta(max_length=300)]
TypedName = Annotated[str, Meta(max_length=1000)]
"""Room for the longest name, since one character can be many code points."""


class _Message(Struct, tag_field="type"):
    pass


class Move(_Message, tag="move"):
    deal: int
    turn: int
    move: _Text


class Hint(_Message, tag="hint"):
    deal: int
    turn: int


class Check(_Message, tag="check"):
    deal: int
    turn: int
    move: _Text


class SetUp(_Message, tag="set_up"):
    token: str
    at: Annotated[int, Meta(ge=0)]
    seat: Annotated[int, Meta(ge=0)]


class TakeBack(_Message, tag="take_back"):
    deal: int


class NewDeal(_Message, tag="new_deal"):
    deal: int


class Skip(_Message, tag="skip"):
    deal: int


class ChangeSettings(_Message, tag="settings", omit_defaults=True):
    level: Level | None = None
    pace: Pace | None = None
    rules: _Text | None = None
    game: _Text | None = None
    clock: Clock | None = None
    offer: OfferTime | None = None
    hints: bool | None = None
    match: MatchLength | None = None
    listed: bool | None = None


class Ping(_Message, tag="ping"):
    pass


class Host(_Message, tag="host"):
    game: _Text
    name: TypedName


class Join(_Message, tag="join"):
    code: _Text
    name: TypedName | None = None
    bot: bool = False


class PlayNow(_Message, tag="play"):
    game: _Text


class DropIn(_Message, tag="drop_in"):
    """A table from the list, under the player's public name."""

    code: _Text
    watch: bool = False


class Block(_Message, tag="block"):
    person: int


class Wait(_Message, tag="wait"):
    deal: int
    turn: int


class Count(_Message, tag="count"):
    deal: int
    turn: int


class Decline(_Message, tag="decline"):
    pass


class Back(_Message, tag="back"):
    pass


class Seat(_Message, tag="seat"):
    person: int
    seat: Annotated[int, Meta(ge=0)] | None


class Remove(_Message, tag="remove"):
    person: int


class Say(_Message, tag="say"):
    phrase: Phrase


class Invite(_Message, tag="invite"):
    pass


class Scores(_Message, tag="scores"):
    pass


_AT_ANY_TABLE = Move | Hint | Check | SetUp | TakeBack | NewDeal | Skip | ChangeSettings | Ping
_IN_COMPANY = Wait | Count | Decline | Back | Seat | Remove | Block | Say | Invite | Scores
Message = _AT_ANY_TABLE | Host | Join | PlayNow | DropIn | _IN_COMPANY
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(data: str | bytes) -> Message:
    encoded = data.encode() if isinstance(data, str) else data
    if len(encoded) > MAX_MESSAGE_BYTES:
        raise Refusal(RefusalCode.TOO_LARGE, f"a message may be {MAX_MESSAGE_BYTES} bytes at most")
    try:
        return _DECODER.decode(encoded)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal(RefusalCode.BAD_MESSAGE, f"unreadable message: {error}") from None
