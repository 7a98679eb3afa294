"""Decodes files into text, and normalises text as people type it."""

import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, TextIO

from chieubai.core.refusal import InputErrorCode, Unreadable

WINDOWS_1258 = "cp1258"
"""The encoding that Notepad calls ANSI in Vietnam."""
WINDOWS_1258_WARNING = (
    "this file isn't valid UTF-8, so it was read as Windows-1258; if names look wrong, save it as UTF-8"
)

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", WINDOWS_1258]
_BLOCK = 1 << 16
# Emoji selectors, zero-width marks, and the BOMs and end-of-file marks that joined files carry in the middle.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_EMOJI_GLUE = re.compile("([\u200d\ufe0f]+)")
_PLAYER_TAG = re.compile(r"\[\s*player\d", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Normalising takes quadratic time on a run of combining marks, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,100}[^\w\x00-\x7f]{0,20}", re.DOTALL)


def open_text(file: BinaryIO) -> TextIO:
    """Open a seekable binary file as a stream of text, whose `encoding` says how it is being read.

    Raises Unreadable if the file is in none of the supported encodings.
    """
    from charset_normalizer import from_bytes  # slow to import on a phone, where most visits read no file

    matches = from_bytes(_sample(file), cp_isolation=_ENCODINGS, threshold=1)
    # Almost any bytes can be read as Windows-1258, and the library often ranks that above valid UTF-8.
    is_utf_8 = any(it.encoding == "utf_8" for it in matches)
    match = next((it for it in matches if not (is_utf_8 and it.encoding == WINDOWS_1258)), None)
    if match is None:
        raise Unreadable(
            InputErrorCode.UNREADABLE, "this text isn't valid UTF-8, UTF-16 or Windows-1258; save it as UTF-8"
        )
    file.seek(0)
    return io.TextIOWrapper(file, match.encoding, errors="replace")


def _sample(file: BinaryIO) -> bytes:
    """Return one block to stand for a file of any size: the first that isn't all ASCII, or else the very first."""
    blocks = iter(lambda: file.read(_BLOCK), b"")
    first = next(blocks, b"")
    sample = next((block for block in chain([first], blocks) if not block.isascii()), first)
    while not sample[-2:].isascii() and len(sample) < 2 * _BLOCK and (more := file.read(4)):
        sample += more  # so as not to end in the middle of a character
    return sample


def decode(data: bytes) -> str:
    """Decode bytes as `open_text` would, without any byte order mark."""
    return open_text(io.BytesIO(data)).read().removeprefix("\ufeff")


def lines(text: str | TextIO) -> Iterator[str]:
    """Yield the text's lines, stripped and passed through `tidy`. A line of over 65,536 characters is cut short."""
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else text
    while line := stream.readline(_BLOCK):
        rest = line
        while len(rest) == _BLOCK and not rest.endswith("\n"):
            rest = stream.readline(_BLOCK)
        tidied = tidy(line).strip()
        yield _tidy_name(line) if _PLAYER_TAG.match(tidied) else tidied


def tidy(text: str) -> str:
    """Remove invisible characters, and compose letters with their accents (NFC)."""
    if text.isascii():
        return text
    return _STRETCH.sub(lambda part: unicodedata.normalize("NFC", part[0]), _INVISIBLE.sub("", text))


def _tidy_name(text: str) -> str:
    """Tidy a line that has a player's name, but keep the joiners and selectors that make an emoji one picture."""
    parts = (part if _EMOJI_GLUE.fullmatch(part) else tidy(part) for part in _EMOJI_GLUE.split(text))
    return "".join(parts).strip(" \t\r\n\u200d\ufe0f").strip()


def fold(text: str) -> str:
    """Convert text to lower case without accents or full-width forms, so that it can be matched loosely."""
    if text.isascii():
        return text.lower()
    apart = _STRETCH.sub(lambda part: unicodedata.normalize("NFKD", part[0]), _INVISIBLE.sub("", text).lower())
    return _ACCENTS.sub("", apart).replace("đ", "d")
