"""This module checks the lines that people type to each other. They are passed on, and never saved."""

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.replies import ChatLine
from chieubai.table.room import Room
from chieubai.table.typed_text import clean_line

MAX_CHAT = 300
"""The most characters in one line."""


def chat_line(room: Room, person: int, typed: str) -> ChatLine:
    """Return the reply that passes on what the person typed, or refuse it."""
    if room.listed:
        raise Refusal(RefusalCode.NO_CHAT, "where strangers can come in, people talk by set phrases")
    if (text := clean_line(typed, MAX_CHAT)) is None:
        raise Refusal(RefusalCode.CHAT_TOO_LONG, f"a line may be {MAX_CHAT} characters at most", most=MAX_CHAT)
    if not text:
        raise Refusal(RefusalCode.BAD_MESSAGE, "that line has nothing to show")
    return ChatLine(person, text)
