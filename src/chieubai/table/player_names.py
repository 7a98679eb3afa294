"""This module checks people's names: which are allowed, and which could be mistaken for each other."""

import pkgutil
import re
import unicodedata
from functools import cache

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.text import fold, tidy
from chieubai.table.typed_text import characters, clean_line

MAX_NAME = 40
"""The most characters in a name. A letter with its accents counts as one, and so does an emoji of joined parts."""

_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f"
    "\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
"""Unicode's Default_Ignorable_Code_Point, which Python's own tables lack."""
_MARKS = ("(CPU)", "(máy)", "(bot)")
"""The marks that follow the name of a CPU or a bot."""


def clean_name(text: str) -> str:
    """Make typed text into a name: one line of visible characters. Refuse an empty or an overlong one."""
    if (name := clean_line(text, MAX_NAME)) is None:
        raise Refusal(RefusalCode.NAME_TOO_LONG, f"a name may be {MAX_NAME} characters at most", most=MAX_NAME)
    if not name:
        raise Refusal(RefusalCode.NAME_NEEDED, "a name is needed to sit at this table")
    return name


def clean_title(text: str) -> str:
    """Make typed text into a table's title, which is like a name except that it may be empty."""
    return clean_name(text) if clean_line(text, MAX_NAME) != "" else ""


def numbered(name: str, number: int) -> str:
    """Return "Lan 2" for a second Lan. A long name is cut, between characters, to make space."""
    suffix = f" {number}"
    return "".join(characters(name)[: MAX_NAME - len(suffix)]) + suffix


def shown_name(name: str, bot: bool) -> str:
    """Return the name as others see it, with a mark if it is a bot's."""
    return f"{name} (bot)" if bot else name


def is_marked(name: str) -> bool:
    """Return whether the name would pass for a CPU's or a bot's."""
    return _as_read(name).endswith(tuple(map(_as_read, _MARKS)))


def table_keys(name: str) -> set[tuple[str, str]]:
    """Return the keys by which names are compared at one table. Two that share a key need telling apart.

    Accents count, so Lan and Làn may both sit.
    """
    visible = _visible(name)
    return {("by shape", _skeleton(visible)), ("in any case", _skeleton(visible, keep_ascii=True).casefold())}


def name_key(name: str) -> str:
    """Return a key shared by all public names that differ only in case, accents, punctuation or look-alikes."""
    read = _as_read(name)
    return "".join(filter(str.isalnum, read)) or read.replace("\0", "")


def _as_read(name: str) -> str:
    # Look-alikes are replaced before and after folding, since a letter may have one in only one of its cases.
    # A capital I looks like an l, so once case is ignored, an i must count as one too.
    return fold(_skeleton(fold(_skeleton(_visible(name))))).replace("i", "l")


def _visible(name: str) -> str:
    return _IGNORABLE.sub("", tidy(name))


def _skeleton(name: str, keep_ascii: bool = False) -> str:
    """Replace each character by the one that stands for its look-alikes, as in Unicode's UTS 39."""
    prototypes = _prototypes()
    apart = unicodedata.normalize("NFD", name)
    replaced = (char if keep_ascii and char.isascii() else prototypes.get(char, char) for char in apart)
    return unicodedata.normalize("NFD", "".join(replaced))


@cache
def _prototypes() -> dict[str, str]:
    """Map each character to the one that stands for its look-alikes, from Unicode's confusables data.

    The package lists each pair both ways round. The prototype is the side that has many partners.
    """
    # Only its data is read, since its code imports an HTTP client that the app for phones leaves out.
    confusables_data = msgspec.json.decode(pkgutil.get_data("confusable_homoglyphs", "confusables.json") or b"")

    def plain(text: str) -> str:
        return text.replace("\u200e", "")  # the package wraps right-to-left letters in these marks

    prototypes = {}
    for char, partners in confusables_data.items():
        if len(plain(char)) == 1 and len(partners) == 1:
            partner = partners[0]["c"]
            if len(plain(partner)) > 1 or len(confusables_data[partner]) > 1 or plain(partner) < plain(char):
                prototypes[plain(char)] = plain(partner)
    return prototypes
