"""Text as people type it and as their editors save it."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO, TextIO

LEGACY = "cp1258"
"""What Notepad calls ANSI in Vietnam."""
LEGACY_WARNING = "this file isn't valid UTF-8, so it was read as Windows-1258; if names look wrong, save it as UTF-8"

_PIECE = 1 << 16
# Emoji selectors, zero-width marks, and the BOMs and end-of-file marks that joined files carry in the middle.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Normalising takes quadratic time on a run of combining marks, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,100}[^\w\x00-\x7f]{0,20}", re.DOTALL)


def open_text(file: BinaryIO) -> TextIO:
    """A seekable file as a stream of text. Its `encoding` says how it is being read."""
    sample, encodings = _sample(file)
    file.seek(0)
    guess = None
    if sample:
        from charset_normalizer import from_bytes  # slow to import, and most files are plain ASCII

        guess = from_bytes(sample, cp_isolation=encodings, threshold=1, preemptive_behaviour=False).best()
    return io.TextIOWrapper(file, guess.encoding if guess else "utf-8", errors="replace")


def _sample(file: BinaryIO) -> tuple[bytes, list[str]]:
    """The first part that isn't plain ASCII, and what it might be. The library misjudges cards among more choices."""
    if b"\0" in (start := file.read(32)):
        return start, ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    file.seek(0)
    while (piece := file.read(_PIECE)) and piece.isascii():
        pass
    return piece + file.readline(_PIECE), ["utf_8", LEGACY]


def decode(data: bytes) -> str:
    return open_text(io.BytesIO(data)).read().removeprefix("\ufeff")


def lines(text: str | TextIO) -> Iterator[str]:
    """Tidied, and split where an editor would. A line that is far too long for any use is cut short."""
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else text
    while line := stream.readline(_PIECE):
        rest = line
        while len(rest) == _PIECE and not rest.endswith("\n"):
            rest = stream.readline(_PIECE)
        yield tidy(line).strip()


def tidy(text: str) -> str:
    if text.isascii():
        return text
    return _STRETCH.sub(lambda part: unicodedata.normalize("NFC", part[0]), _INVISIBLE.sub("", text))


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms."""
    if text.isascii():
        return text.lower()
    apart = _STRETCH.sub(lambda part: unicodedata.normalize("NFKD", part[0]), _INVISIBLE.sub("", text).lower())
    return _ACCENTS.sub("", apart).replace("đ", "d")
