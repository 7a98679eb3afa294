"""This module cleans the text that people type for others to read: names, a table's title, and chat."""

import re
import unicodedata

_MAX_CODE_POINTS_A_CHARACTER = 16
"""The longest emoji has 10. Without a limit, a pile of accents could cover the text around it."""
# Letters and symbols that are drawn as nothing: Hangul fillers, the empty Braille cell, and the like.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442"), " ")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")
"""The blocks where new emoji go. Python's own tables may not know the newest."""
_EMOJI_JOINER = re.compile("[\u200d\U000e0020-\U000e007f]")


def clean_line(text: str, most: int) -> str | None:
    """Make typed text into one line of printable characters.

    Return "" if nothing in it is visible, and None if it has more than `most` characters.
    """
    if len(text) > most * _MAX_CODE_POINTS_A_CHARACTER:
        return None
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_BLANKS).split())
    line = " ".join("".join(filter(_is_printable, spaced)).split())
    if not any(map(_is_visible, line)):
        return ""
    found = characters(line)
    return line if len(found) <= most and max(map(len, found)) <= _MAX_CODE_POINTS_A_CHARACTER else None


def characters(text: str) -> list[str]:
    """Split text as a reader would. A letter with its accents is one character, and so is an emoji of joined parts."""
    from wcwidth.grapheme import iter_graphemes  # slow to import, and only a shared table needs it

    return list(iter_graphemes(text))


def _is_printable(char: str) -> bool:
    return not unicodedata.category(char).startswith("C") or bool(_EMOJI.match(char) or _EMOJI_JOINER.match(char))


def _is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] in "LNPS" or bool(_EMOJI.match(char))
