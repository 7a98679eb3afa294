"""Text as people type it and as their editors save it."""

import codecs
import re
import unicodedata

_BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Emoji selectors, zero-width marks, and the BOMs and end-of-file marks that joined files carry in the middle.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def decode(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, "replace")
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return data.decode("utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1258", "replace")  # what Notepad calls ANSI in Vietnam


def tidy(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def lines(text: str) -> list[str]:
    """Split where an editor would, so that line numbers agree with it."""
    return tidy(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", tidy(text).lower())).replace("đ", "d")
