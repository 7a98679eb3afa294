"""Reads typed Tứ Sắc moves and cards, such as "discard Rr", "đánh xe đỏ" or "ăn 2 chốt xanh"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.core.card_tokenizer import GAP
from chieubai.core.refusal import Unreadable, quoted
from chieubai.core.text import fold, tidy
from chieubai.games.tusac.cards import COPIES, NAMES, Card, Cards, gather, in_words, kinds, size, write
from chieubai.games.tusac.hand_parser.grammar import read_unmarked
from chieubai.games.tusac.hand_parser.tokenizer import contradiction
from chieubai.games.tusac.message_codes import CardsErrorCode, RecordErrorCode

Verb = Literal["discard", "take", "out", "pass"]

_VERB_WORDS: dict[Verb, str] = {
    "discard": "discard, discards, throw, throws, play, plays, đánh, ra, vứt, quăng",
    "take": "take, takes, ăn, khui",
    "out": "out, go out, goes out, win, wins, tới, ù",
    "pass": "pass, passes, skip, bỏ, bỏ qua, bỏ lượt, qua, thôi, không ăn",
}
_VERBS = {fold(word): verb for verb, words in _VERB_WORDS.items() for word in words.split(", ")}
_NUMBERS = {5: "five", 6: "six", 7: "seven", 8: "eight"}
_GAPS = re.compile(f"({GAP.pattern}+)")
_PLAIN = {name: card for card, name in enumerate(NAMES)}


class Move(NamedTuple):
    """A parsed move: its verb, and the cards or the count that go with it."""

    verb: Verb
    cards: Cards = 0
    """The cards that leave the hand."""
    declared: int | None = None
    """The lệnh that a winner counts for themselves."""

    @property
    def text(self) -> str:
        """The move as a record writes it."""
        return f"{self.verb} {write(self.cards) if self.declared is None else self.declared}".strip()


PASS, OUT = Move("pass"), Move("out")


def read_in_order(text: str) -> list[Card]:
    """Read typed cards in the order given. The number of copies isn't checked."""
    words = text.split()
    if all(word in _PLAIN for word in words):
        return [_PLAIN[word] for word in words]
    return read_unmarked(text)


def read_cards(text: str) -> Cards:
    """Read typed cards as a collection. Raise a Refusal if they can't be read, or the deck hasn't that many."""
    cards = read_in_order(text)
    check_copies(cards)
    return gather(cards)


def check_copies(cards: Sequence[Card]) -> None:
    """Raise Unreadable if any card appears more than four times."""
    for card, copies in Counter(cards).most_common(1):
        if copies > COPIES:
            message = f"{_NUMBERS.get(copies, copies)} {in_words(card)}: the deck has four"
            raise Unreadable(CardsErrorCode.TOO_MANY, message, cards=NAMES[card], count=copies)


@bounded_cache(4096)
def parse_move(text: str) -> Move:
    """Parse a typed move. Raise a Refusal if it is no move; whether it is legal isn't checked."""
    said, rest = _split_verb(text)
    verb = "discard" if said == "bo" and rest else _VERBS[said]
    if verb == "out" and (count := re.fullmatch("([0-9]{1,3})(?: *lenh)?", fold(rest))):
        return Move(verb, declared=int(count[1]))
    if verb in ("out", "pass") and rest:
        raise Unreadable(RecordErrorCode.NO_MOVE, f"{verb} can't be followed by {quoted(rest)}")
    cards = read_cards(rest)
    if verb == "discard" and size(cards) != 1:
        raise Unreadable(RecordErrorCode.ONE_DISCARD, f"a discard is one card, not {size(cards)}")
    if said == "khui":
        if len(kinds(cards)) != 1:
            raise Unreadable(RecordErrorCode.WHICH_KHUI, "khui needs the name of its card, as in khui Rr")
        if size(cards) == 2:
            raise contradiction("khui", rest)
        cards = gather(3 * kinds(cards))
    return Move(verb, cards)


def read_move(text: str) -> str:
    """Rewrite a typed move as a record spells it."""
    return parse_move(text).text


def without_count(move: str) -> str:
    """Rewrite a record's move as `View.legal` lists it: `out 15` becomes `out`."""
    return parse_move(move)._replace(declared=None).text


def _split_verb(text: str) -> tuple[str, str]:
    """Split a move into its verb, without accents, and the rest as it was typed."""
    parts = _GAPS.split(tidy(text).strip(" .!"), maxsplit=2)
    for length in (3, 1):
        if (said := fold(" ".join(parts[:length:2]))) in _VERBS:
            return said, "".join(parts[length + 1 :])
    raise Unreadable(RecordErrorCode.NO_MOVE, f"{quoted(text)} is no move: write discard, take, out or pass")
