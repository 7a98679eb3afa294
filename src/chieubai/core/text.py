"""Text as people type it and as their editors save it."""

import io
import re
import unicodedata
from collections.abc import Iterator
from math import inf
from typing import BinaryIO, TextIO

LEGACY = "cp1258"
"""What Notepad calls ANSI in Vietnam."""
LEGACY_WARNING = "this file isn't valid UTF-8, so it was read as Windows-1258; if names look wrong, save it as UTF-8"

_PIECE = 1 << 16
# Emoji selectors, zero-width marks, and the BOMs and end-of-file marks that joined files carry in the middle.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_EMOJI_GLUE = re.compile("([\u200d\ufe0f]+)")
_PLAYER_TAG = re.compile(r"\[\s*player\d", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Normalising takes quadratic time on a run of combining marks, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,100}[^\w\x00-\x7f]{0,20}", re.DOTALL)


def open_text(file: BinaryIO) -> TextIO:
    """A seekable file as a stream of text. Its `encoding` says how it is being read."""
    sample, encoding = _sample(file), "utf-8"
    file.seek(0)
    if sample:
        from charset_normalizer import from_bytes  # slow to import, and most files are plain ASCII

        wide = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if b"\0" in sample else []
        fits = from_bytes(sample, cp_isolation=["utf_8", LEGACY, *wide], threshold=inf, preemptive_behaviour=False)
        # The library ranks them as prose, which cards are not. Ours is the one that gives most plain characters.
        encoding = max(fits, key=lambda fit: _plain_share(str(fit))).encoding if fits else LEGACY
    return io.TextIOWrapper(file, encoding, errors="replace")


def _sample(file: BinaryIO) -> bytes:
    """The first part that isn't plain ASCII, ending on a whole character."""
    while (piece := file.read(_PIECE)) and piece.isascii() and b"\0" not in piece:
        pass
    while not piece[-2:].isascii() and len(piece) < 2 * _PIECE and (more := file.read(4)):
        piece += more
    return piece[: len(piece) // 2 * 2] if b"\0" in piece else piece


def _plain_share(text: str) -> float:
    return len(re.findall("[ -~]", text)) / max(1, len(text))


def decode(data: bytes) -> str:
    return open_text(io.BytesIO(data)).read().removeprefix("\ufeff")


def lines(text: str | TextIO) -> Iterator[str]:
    """Tidied, and split where an editor would. A line that is far too long for any use is cut short."""
    stream = io.StringIO(text, newline=None) if isinstance(text, str) else text
    while line := stream.readline(_PIECE):
        rest = line
        while len(rest) == _PIECE and not rest.endswith("\n"):
            rest = stream.readline(_PIECE)
        tidied = tidy(line).strip()
        yield _tidy_name(line) if _PLAYER_TAG.match(tidied) else tidied


def tidy(text: str) -> str:
    if text.isascii():
        return text
    return _STRETCH.sub(lambda part: unicodedata.normalize("NFC", part[0]), _INVISIBLE.sub("", text))


def _tidy_name(text: str) -> str:
    """Tidies a line that has a player's name, but keeps the joiners and selectors that make an emoji one picture."""
    parts = (part if _EMOJI_GLUE.fullmatch(part) else tidy(part) for part in _EMOJI_GLUE.split(text))
    return "".join(parts).strip(" \t\r\n\u200d\ufe0f").strip()


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms."""
    if text.isascii():
        return text.lower()
    apart = _STRETCH.sub(lambda part: unicodedata.normalize("NFKD", part[0]), _INVISIBLE.sub("", text).lower())
    return _ACCENTS.sub("", apart).replace("đ", "d")
