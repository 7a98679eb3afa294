"""Reads typed Phỏm moves, such as "discard 9D", "bốc", "hạ 9 10 J tép" or "gửi 8C vào 9C"."""

import re
from typing import Literal, NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.core.card_grammar import GameWords
from chieubai.core.card_reader import CardReader
from chieubai.core.card_tokenizer import MAX_TYPED, too_long
from chieubai.core.deck import DECK, Cards
from chieubai.core.refusal import Unreadable, quoted
from chieubai.core.text import fold, tidy
from chieubai.games.phom.cards import RANKED_DECK, write
from chieubai.games.phom.message_codes import RecordErrorCode

Verb = Literal["draw", "take", "discard", "lay", "send", "out"]

_VERB_WORDS: dict[Verb, str] = {
    "draw": "draw, draws, bốc, bốc bài, bốc nọc, rút, rút bài",
    "take": "take, takes, ăn, ăn bài, ăn chốt",
    "discard": "discard, discards, throw, throws, play, plays, đánh, ra, vứt, bỏ",
    "lay": "lay, lays, lay down, lays down, meld, melds, hạ, hạ phỏm, hạ bài",
    "send": "send, sends, lay off, lays off, gửi, gởi, gửi bài",
    "out": "out, go out, goes out, win, wins, ù, ù tròn",
}
_VERBS = {fold(word): verb for verb, words in _VERB_WORDS.items() for word in words.split(", ")}
_VERB_GAP = re.compile(r"([\s:,]+)")
_BEFORE_TARGET = re.compile(r"\s(?:to|on|onto|v[àa]o|cho|sang)\s+(?:(?:the\s+)?meld\s|ph[ỏo]m\s)?|->|→", re.IGNORECASE)

_READER = CardReader(
    RANKED_DECK,
    GameWords(
        triple="triple a_triple trips three_of_a_kind sám bộ_ba",
        four="quad quads four_of_a_kind tứ_quý",
        run="straight a_straight run a_run sảnh dây",
        lookalikes="đây đấy",
    ),
)
read_cards, read_hands, read_in_order = _READER.read_cards, _READER.read_hands, _READER.read_in_order


class Move(NamedTuple):
    """A parsed move: its verb, and the cards that go with it."""

    verb: Verb
    cards: Cards = 0
    """The cards that leave the hand. A typed take may name the card taken instead."""
    target: Cards = 0
    """For a send, any cards of the meld that it goes to. A record has the lowest, and a typed move may have none."""

    @property
    def text(self) -> str:
        """The move as a record writes it."""
        if self.verb in ("draw", "take", "out"):
            return self.verb
        target = f" to {write(self.target & -self.target)}" if self.target else ""
        return f"{self.verb} {write(self.cards)}{target}"


DRAW, TAKE, OUT = Move("draw"), Move("take"), Move("out")


@bounded_cache(8192)
def parse_move(text: str, hand: Cards = DECK, laid: Cards = DECK, offered: Cards = DECK) -> Move:
    """Parse a typed move. Raise a Refusal if it is no move; whether it is legal isn't checked.

    Suits that were left out are worked out from the mover's hand, the cards laid in melds, or the card on offer.
    """
    if len(text) > MAX_TYPED:
        raise too_long()
    verb, rest = _split_verb(text, hand)
    if verb in ("draw", "out") and rest:
        raise Unreadable(RecordErrorCode.NOT_A_MOVE, f"{verb} can't be followed by {quoted(rest)}")
    named, *target = _BEFORE_TARGET.split(rest, maxsplit=1) if verb == "send" else [rest]
    cards = read_cards(named, offered if verb == "take" else hand)
    if verb == "lay" and not cards:
        raise Unreadable(RecordErrorCode.NOT_A_MOVE, "lay needs the cards of one meld, as in lay 9C TC JC")
    if (verb in ("discard", "send") or (verb == "take" and rest)) and cards.bit_count() != 1:
        raise Unreadable(RecordErrorCode.ONE_CARD, f"a {verb} is one card, not {cards.bit_count()}")
    return Move(verb, cards, read_cards(target[0], laid) if target else 0)


def read_move(text: str) -> str:
    """Rewrite a typed move as `View.legal` spells it."""
    return parse_move(text).text


def _split_verb(text: str, hand: Cards) -> tuple[Verb, str]:
    """Split a move into its verb and the rest. With no verb, one card is a discard and several are a meld."""
    parts = _VERB_GAP.split(tidy(text).strip(" \t.!"), maxsplit=2)
    for length in (3, 1):
        if (said := fold(" ".join(parts[:length:2]))) in _VERBS:
            return _VERBS[said], "".join(parts[length + 1 :])
    try:
        count = read_cards(text, hand).bit_count()
    except Unreadable:
        count = 0
    if not count:
        message = f"{quoted(text)} is no move: write draw, take, discard, lay, send or out"
        raise Unreadable(RecordErrorCode.NOT_A_MOVE, message)
    return "discard" if count == 1 else "lay", text
