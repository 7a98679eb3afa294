"""Finds the best way to arrange a Tứ Sắc hand in groups, and the cards that would complete it."""

from collections.abc import Sequence
from typing import NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.games.tusac.cards import (
    ALL,
    COPIES,
    FAMILY_MASKS,
    FAMILY_OF,
    ONE,
    Card,
    Cards,
    count,
    each,
    holds,
    kinds,
    size,
)
from chieubai.games.tusac.groups import SHAPES_WITH, Group, doubles, group, payment, total_lenh
from chieubai.games.tusac.rules import STANDARD, TRADITIONAL, Rules


class Arrangement(NamedTuple):
    """A hand split into groups and rubbish, with its total lệnh and whether its payment is doubled."""

    groups: tuple[Group, ...]
    loose: Cards
    """The rubbish: the cards that are in no group."""
    lenh: int
    doubled: bool

    def payment(self, rules: Rules) -> int:
        """Return what each other player would pay if this hand went out."""
        return payment(self.lenh, self.doubled, rules)

    def wins(self, rules: Rules) -> bool:
        """Return whether the hand is complete and meets the table's minimum."""
        return not self.loose and self.lenh >= rules.minimum


_NOTHING = Arrangement((), 0, 0, False)


def arrange(hand: Cards, rules: Rules, laid: Sequence[Group] = (), taken: Card | None = None) -> Arrangement:
    """Arrange the hand with the least rubbish; among those, so as to meet the minimum, and then to be paid most.

    `laid` is the groups already on the mat. `taken` is one more card, taken from an offer.
    """
    return _arranged(hand, rules, tuple(laid), taken)


@bounded_cache(1 << 12)  # at a table, a hand is shown again after each of the others' moves
def _arranged(hand: Cards, rules: Rules, laid: tuple[Group, ...], taken: Card | None) -> Arrangement:
    start = Arrangement(laid, 0, total_lenh(laid), any(doubles(group, rules) for group in laid))
    ways = [start]
    for family, mask in enumerate(FAMILY_MASKS):
        extra = taken if taken is not None and FAMILY_OF[taken] == family else None
        if hand & mask or extra is not None:
            parts = _family(hand & mask, extra, rules)
            ways = [_join(way, part) for way in ways for part in parts]
            ways = ways if len(parts) == 1 else _best(ways)
    return max(ways, key=lambda way: (way.lenh >= rules.minimum, way.payment(rules), way.lenh))


def rubbish(hand: Cards, rules: Rules) -> int:
    """Count the cards that the hand's best arrangement leaves out of every group."""
    locks = rules.traditional
    return sum([family_rubbish(hand & mask, locks) for mask in FAMILY_MASKS])


@bounded_cache(1 << 13)
def family_rubbish(cards: Cards, locks: bool) -> int:
    """Count the rubbish among one family's cards. `locks` says that a khạp may not be split."""
    return size(_family(cards, None, TRADITIONAL if locks else STANDARD)[0].loose)


def is_locked(hand: Cards, card: Card, rules: Rules) -> bool:
    """Return whether the card is in a khạp or quằn that traditional play forbids splitting."""
    return rules.traditional and count(hand, card) >= 3


def completes(hand: Cards, card: Card, rules: Rules, laid: Sequence[Group]) -> bool:
    """Return whether the hand could go out by taking the card."""
    mask = FAMILY_MASKS[FAMILY_OF[card]]
    return not rubbish(hand & ~mask, rules) and arrange(hand, rules, laid, card).wins(rules)


def waits(hand: Cards, rules: Rules, laid: Sequence[Group]) -> list[Card]:
    """List the cards that would complete the hand, leaving out any that it has all four of."""
    if rubbish(hand, rules) > 3:
        return []
    own = hand + sum(group.cards for group in laid)
    return [card for card in ALL if count(own, card) < COPIES and completes(hand, card, rules, laid)]


@bounded_cache(1 << 14)
def _family(cards: Cards, taken: Card | None, rules: Rules) -> tuple[Arrangement, ...]:
    """Return the best arrangements of one family's cards: one that doubles and one that doesn't, where both exist."""
    if taken is not None:
        ways = [_join(Arrangement((), ONE[taken], 0, False), rest) for rest in _family(cards, None, rules)]
        for shape in SHAPES_WITH[taken]:
            if may_use(cards, shape - ONE[taken], rules):
                ways += _with(group(shape, True, rules), cards - shape + ONE[taken], rules)
        return tuple(_best(ways))
    if not cards:
        return (_NOTHING,)
    first = each(cards)[0]
    ways = []
    for shape in SHAPES_WITH[first]:
        if may_use(cards, shape, rules):
            ways += _with(group(shape, False, rules), cards - shape, rules)
    if not is_locked(cards, first, rules):
        ways += [_join(Arrangement((), ONE[first], 0, False), way) for way in _family(cards - ONE[first], None, rules)]
    return tuple(_best(ways))


def may_use(hand: Cards, cards: Cards, rules: Rules) -> bool:
    """Return whether the hand has these cards, and can spare them without splitting a locked khạp."""
    return holds(hand, cards) and all(
        count(cards, card) == count(hand, card) for card in kinds(cards) if is_locked(hand, card, rules)
    )


def _with(first: Group, rest: Cards, rules: Rules) -> list[Arrangement]:
    """Return the best arrangements of `rest`, each with the group `first` added."""
    start = Arrangement((first,), 0, first.lenh, doubles(first, rules))
    return [_join(start, way) for way in _family(rest, None, rules)]


def _join(a: Arrangement, b: Arrangement) -> Arrangement:
    return Arrangement(a.groups + b.groups, a.loose + b.loose, a.lenh + b.lenh, a.doubled or b.doubled)


def _best(ways: list[Arrangement]) -> list[Arrangement]:
    """Among the ways with least rubbish, keep the one with most lệnh that doubles and the one that doesn't."""
    least = min(size(way.loose) for way in ways)
    tidiest = sorted((way for way in ways if size(way.loose) == least), key=lambda way: (-way.lenh, len(way.groups)))
    return list({way.doubled: way for way in reversed(tidiest)}.values())
