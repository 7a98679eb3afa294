"""Reads typed cards of the 52-card deck, and works out from a hand any suits that were left out."""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import groupby, product

from chieubai.core.caches import bounded_cache
from chieubai.core.card_grammar import CardGrammar, CardPattern, GameWords
from chieubai.core.card_tokenizer import MAX_TYPED, too_long
from chieubai.core.deck import DECK, Card, Cards, Deck, each, gather, lowest
from chieubai.core.record import BadRecord, Record
from chieubai.core.refusal import Ambiguous, Illegal, InputErrorCode, Unreadable, quoted

PASS = "pass"


class CardsErrorCode(StrEnum):
    """The codes for typed cards that can be read but don't name distinct, definite cards."""

    NAMED_TWICE = auto()
    WHICH_SUITS = auto()


class CardReader:
    """Turns typed text into one game's card numbers. Each method raises a Refusal for text that it can't read.

    Every game reads "TD", "10♦", "mười rô" and "ten of diamonds". `words` adds the game's own, such as "đôi".
    """

    def __init__(self, deck: Deck, words: GameWords | None = None) -> None:
        self._deck = deck
        self._grammar = CardGrammar(deck, words or GameWords())
        self._masks = {name: 1 << card for card, name in enumerate(deck.names)}

    def read_cards(self, text: str, hand: Cards = DECK) -> Cards:
        """Read cards in any order. Where a suit is left out, `hand` must allow only one choice."""
        return self._read_as_written(text) or self._choose_suits(self._grammar.parse(text) or (), hand, text)

    def read_play(self, text: str, hand: Cards = DECK) -> Cards | None:
        """Read a move as `read_cards` does, or return None if it is a pass."""
        if text == PASS:
            return None
        if cards := self._read_as_written(text):
            return cards
        patterns = self._grammar.parse(text, may_pass=True)
        return None if patterns is None else self._choose_suits(patterns, hand, text)

    def read_in_order(self, text: str) -> list[Card]:
        """Read cards whose order matters, such as a stock. Each must have its suit."""
        if self._read_as_written(text):
            return [lowest(self._masks[word]) for word in text.split()]
        patterns = self._grammar.parse(text) or ()
        self._choose_suits(patterns, DECK, text)  # refuses a card that is named twice
        return [lowest(self._choose_suits([pattern], DECK, text)) for pattern in patterns]

    def read_hands(self, record: Record, sizes: Sequence[int]) -> list[Cards]:
        """Read a record's Hand tags, given each seat's number of cards. Raise BadRecord if two hands share a card."""
        hands: list[Cards] = []
        for tag, size in zip(record.hand_tags(len(sizes)), sizes, strict=True):
            hand = record.read_tag(tag, self.read_cards)
            if hand.bit_count() != size:
                raise record.wrong_size(tag, hand.bit_count(), size)
            for seat, earlier in enumerate(hands):
                if hand & earlier:
                    twice = self._deck.write(hand & earlier)
                    message = f"{twice} is in both Hand{seat} and {tag}"
                    raise BadRecord(CardsErrorCode.NAMED_TWICE, message, record.line_of(tag), cards=twice)
            hands.append(hand)
        return hands

    @bounded_cache(4096)
    def _read_as_written(self, text: str) -> Cards:
        """Quickly read cards in the form that `Deck.write` gives. Return 0 for any other text."""
        if len(text) > MAX_TYPED:  # raising keeps such text out of the cache
            raise too_long()
        words = text.split()
        return sum(map(self._masks.__getitem__, words)) if len(self._masks.keys() & words) == len(words) else 0

    def _choose_suits(self, patterns: Sequence[CardPattern], hand: Cards, text: str) -> Cards:
        """Return the only cards that match the patterns. A pattern that allows several suits is filled from `hand`."""
        cards, write = 0, self._deck.write
        for rank, alike in groupby(sorted(patterns), lambda pattern: pattern[0]):
            masks = [suits << 4 * rank for _, suits in alike]
            if twice := next((mask for mask in masks if mask.bit_count() == 1 and masks.count(mask) > 1), 0):
                raise Unreadable(CardsErrorCode.NAMED_TWICE, f"{write(twice)} is named twice", cards=write(twice))
            # Five of a rank are already too many, and each further one would multiply the search.
            options = [each(mask if mask.bit_count() == 1 else mask & hand) for mask in masks[:5]]
            ways = {gather(way) for way in product(*options) if len(set(way)) == len(masks)}
            if not ways:
                raise Illegal(
                    InputErrorCode.NOT_HELD, f"there are too few {self._deck.ranks[rank]}s for {quoted(text)}"
                )
            if len(ways) > 1:
                choices = write(gather({card for way in ways for card in each(way)}))
                message = f"{quoted(text)} could mean any of {choices}: give the suits"
                raise Ambiguous(CardsErrorCode.WHICH_SUITS, message, cards=choices)
            cards |= ways.pop()
        return cards
