"""Typed cards and moves, to the cards that they mean in a hand."""

from itertools import groupby, product

from chieubai.core.caches import bounded_cache
from chieubai.core.refusal import Ambiguous, Fault, Illegal, Unreadable, quoted
from chieubai.core.words import MAX_TYPED, too_long
from chieubai.games.tienlen.cards import DECK, RANKS, SUITS, Cards, each, gather, write
from chieubai.games.tienlen.codes import RecordFault
from chieubai.games.tienlen.spelling import PASS as PASS
from chieubai.games.tienlen.spelling import Slot, read_slots

_PLAIN = {rank + suit: 1 << 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}


def read_cards(text: str, hand: Cards = DECK) -> Cards:
    """Where a suit isn't given, `hand` must settle it."""
    return _plain(text) or _settle(read_slots(text) or (), hand, text)


def read_play(text: str, hand: Cards = DECK) -> Cards | None:
    """The cards of a move, or None for a pass."""
    if text == PASS:
        return None
    return _plain(text) or (None if (slots := read_slots(text, may_pass=True)) is None else _settle(slots, hand, text))


@bounded_cache(4096)
def _plain(text: str) -> Cards:
    """The quick way, for cards as we write them. Anything else gives 0."""
    if len(text) > MAX_TYPED:  # by raising, it keeps such text out of the cache
        raise too_long()
    words = text.split()
    return sum(map(_PLAIN.__getitem__, words)) if len(_PLAIN.keys() & words) == len(words) else 0


@bounded_cache(4096)
def read_move(text: str) -> str:
    cards = read_play(text)
    return PASS if cards is None else write(cards)


def _settle(slots: tuple[Slot, ...], hand: Cards, text: str) -> Cards:
    """The one way in which the hand can fill the slots."""
    cards = 0
    for rank, alike in groupby(sorted(slots), lambda slot: slot[0]):
        masks = [suits << 4 * rank for _, suits in alike]
        if twice := next((mask for mask in masks if mask.bit_count() == 1 and masks.count(mask) > 1), 0):
            raise Unreadable(RecordFault.NAMED_TWICE, f"{write(twice)} is named twice", cards=write(twice))
        options = [each(mask if mask.bit_count() == 1 else mask & hand) for mask in masks[:5]]
        ways = {gather(way) for way in product(*options) if len(set(way)) == len(masks)}
        if not ways:
            raise Illegal(Fault.NOT_HELD, f"there are too few {RANKS[rank]}s for {quoted(text)}")
        if len(ways) > 1:
            choices = write(gather({card for way in ways for card in each(way)}))
            message = f"{quoted(text)} could mean any of {choices}: give the suits"
            raise Ambiguous(RecordFault.WHICH_SUITS, message, cards=choices)
        cards |= ways.pop()
    return cards
