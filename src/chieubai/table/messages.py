"""These are the messages that a page may send. Their tags and fields are the WebSocket protocol's, and never change.

A message about play names the `deal` and `turn` that the page last saw, so that a late or repeated one is refused.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import Level
from chieubai.table.match import MatchLength
from chieubai.table.room import Clock, OfferTime
from chieubai.table.saved import Pace

MAX_MESSAGE_BYTES = 8192
MAX_FRAME_BYTES = 1 << 16
"""A WebSocket frame that is larger than this is not read, and its connection is closed."""
MAX_FACE = 99
"""The pictures are the client's, which shows a flower for a number that it doesn't know."""

Phrase = Literal["hello", "well_played", "thanks", "oops", "your_turn", "one_more", "bye", "laugh", "wow", "cry"]
_Text = Annotated[str, Meta(max_length=300)]
TypedName = Annotated[str, Meta(max_length=1000)]
"""A name as typed. The limit leaves space for the longest name, since one character can be many code points."""


class _Message(Struct, tag_field="type"):
    """Each message is a JSON object whose `type` is its tag."""


class MakeMove(_Message, tag="move"):
    """The player makes a move, written as a record would write it."""

    deal: int
    turn: int
    move: _Text


class AskForHint(_Message, tag="hint"):
    """The player asks for the best moves."""

    deal: int
    turn: int


class CheckMove(_Message, tag="check"):
    """The player asks the tutor whether a move would be costly, without making it."""

    deal: int
    turn: int
    move: _Text


class SetUpPractice(_Message, tag="set_up"):
    """The player asks to practise from `seat` of a linked deal, after its first `at` moves."""

    token: str
    at: Annotated[int, Meta(ge=0)]
    seat: Annotated[int, Meta(ge=0)]


class SetUpPastDaily(_Message, tag="past_daily"):
    """The player asks for the daily deal of an earlier day, which a friend has shared."""

    day: Annotated[int, Meta(ge=0)]


class TakeBackMove(_Message, tag="take_back"):
    """The player takes back their last move in a practice deal."""

    deal: int


class AskForNewDeal(_Message, tag="new_deal"):
    """The player asks for a new deal, or agrees to one. The host's first deal names deal 0."""

    deal: int


class SkipToEnd(_Message, tag="skip"):
    """The player, who is out of a deal at their own table, asks to go straight to its result."""

    deal: int


class EndPause(_Message, tag="hurry"):
    """The player, at a table of their own, ends the pause before the deal's next step. This is no move."""

    deal: int
    turn: int


class ChangeSettings(_Message, tag="settings", omit_defaults=True):
    """The player changes the settings that are given. At a shared table, only the host may."""

    level: Level | None = None
    pace: Pace | None = None
    rules: _Text | None = None
    game: _Text | None = None
    clock: Clock | None = None
    offer: OfferTime | None = None
    hints: bool | None = None
    match: MatchLength | None = None
    listed: bool | None = None
    helps: bool | None = None
    title: TypedName | None = None


class Ping(_Message, tag="ping"):
    """The page asks for a `Pong`, to learn whether its connection is alive."""


class CreateTable(_Message, tag="host"):
    """The player makes a new shared table, and becomes its host."""

    game: _Text
    name: TypedName
    title: TypedName = ""


class JoinTable(_Message, tag="join"):
    """The player joins the shared table that has this code."""

    code: _Text
    name: TypedName | None = None
    bot: bool = False


class PlayNow(_Message, tag="play"):
    """The player asks for a seat among strangers, at any public table of this game."""

    game: _Text
    rule_set: _Text = ""
    """The name of one of the game's rule sets. Without it, the table has the default one."""


class JoinListedTable(_Message, tag="drop_in"):
    """The player joins a table from the lobby's list, under their public name."""

    code: _Text
    watch: bool = False


class BlockPerson(_Message, tag="block"):
    """The player blocks someone who is or was at this table."""

    person: int


class ExtendOffer(_Message, tag="wait"):
    """The player asks for the open offer to stay open longer."""

    deal: int
    turn: int


class AskForCountingTime(_Message, tag="count"):
    """The player asks for time to add up their hand, before going out on an offer."""

    deal: int
    turn: int


class DeclineNewDeal(_Message, tag="decline"):
    """The player refuses to stop the deal in progress."""


class ReclaimSeat(_Message, tag="back"):
    """The player, whose time ran out, takes their seat back from the CPU."""


class ChangeSeat(_Message, tag="seat"):
    """The player moves someone to a seat from the next deal, or with None makes them a watcher."""

    person: int
    seat: Annotated[int, Meta(ge=0)] | None


class RemovePerson(_Message, tag="remove"):
    """The player leaves the table, or as the host removes someone else."""

    person: int


class SayPhrase(_Message, tag="say"):
    """The player says one of the set phrases to everyone at the table."""

    phrase: Phrase


class ChooseFace(_Message, tag="face"):
    """The player chooses the picture that the table shows for them. 0 is their seat's flower."""

    face: Annotated[int, Meta(ge=0, le=MAX_FACE)]


class SendChat(_Message, tag="chat"):
    """The player types a line to everyone at a private table."""

    text: str


class HandOverSeat(_Message, tag="hand_over"):
    """The host of a phone's table gives someone's name, seat and purse to the browser that joined as `to`."""

    person: int
    to: int


class RenewLink(_Message, tag="new_link"):
    """The host of a phone's table replaces its link."""


class CaughtUp(_Message, tag="caught_up"):
    """A guest's clock has run out at a phone's table, and all that they sent before that has arrived."""


class AskForInvitation(_Message, tag="invite"):
    """The player asks for the table's code, link and QR code, to invite others with."""


class AskForScoreboard(_Message, tag="scores"):
    """The player asks for the coins won in each of the table's past deals."""


_AT_ANY_TABLE = (
    MakeMove
    | AskForHint
    | CheckMove
    | SetUpPractice
    | SetUpPastDaily
    | TakeBackMove
    | AskForNewDeal
    | SkipToEnd
    | EndPause
    | ChangeSettings
    | Ping
)
_AT_A_SHARED_TABLE = (
    ExtendOffer
    | AskForCountingTime
    | DeclineNewDeal
    | ReclaimSeat
    | ChangeSeat
    | RemovePerson
    | BlockPerson
    | SayPhrase
    | ChooseFace
    | SendChat
    | HandOverSeat
    | RenewLink
    | CaughtUp
    | AskForInvitation
    | AskForScoreboard
)
Message = _AT_ANY_TABLE | CreateTable | JoinTable | PlayNow | JoinListedTable | _AT_A_SHARED_TABLE
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(data: str | bytes) -> Message:
    """Decode one message from a page, or refuse it as too large or unreadable."""
    encoded = data.encode() if isinstance(data, str) else data
    if len(encoded) > MAX_MESSAGE_BYTES:
        raise Refusal(RefusalCode.TOO_LARGE, f"a message may be {MAX_MESSAGE_BYTES} bytes at most")
    try:
        return _DECODER.decode(encoded)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal(RefusalCode.BAD_MESSAGE, f"unreadable message: {error}") from None
