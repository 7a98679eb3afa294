"""The best way to arrange a hand: its rubbish, its lệnh, and the cards that would complete it."""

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
    groups: tuple[Group, ...]
    loose: Cards
    """The rubbish."""
    lenh: int
    doubled: bool

    def payment(self, rules: Rules) -> int:
        return payment(self.lenh, self.doubled, rules)

    def wins(self, rules: Rules) -> bool:
        return not self.loose and self.lenh >= rules.minimum


_NOTHING = Arrangement((), 0, 0, False)


def arrange(hand: Cards, rules: Rules, laid: Sequence[Group] = (), taken: Card | None = None) -> Arrangement:
    """The least rubbish, then the minimum met, then the most pay. `taken` is one more card, which was not held."""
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
    locks = rules.traditional
    return sum([family_rubbish(hand & mask, locks) for mask in FAMILY_MASKS])


@bounded_cache(1 << 13)
def family_rubbish(cards: Cards, locks: bool) -> int:
    return size(_family(cards, None, TRADITIONAL if locks else STANDARD)[0].loose)


def is_locked(hand: Cards, card: Card, rules: Rules) -> bool:
    return rules.traditional and count(hand, card) >= 3


def completes(hand: Cards, card: Card, rules: Rules, laid: Sequence[Group]) -> bool:
    """Whether the hand could go out by taking the card."""
    mask = FAMILY_MASKS[FAMILY_OF[card]]
    return not rubbish(hand & ~mask, rules) and arrange(hand, rules, laid, card).wins(rules)


def waits(hand: Cards, rules: Rules, laid: Sequence[Group]) -> list[Card]:
    """The cards that would complete the hand, leaving out any that it has all four of."""
    if rubbish(hand, rules) > 3:
        return []
    own = hand + sum(group.cards for group in laid)
    return [card for card in ALL if count(own, card) < COPIES and completes(hand, card, rules, laid)]


@bounded_cache(1 << 14)
def _family(cards: Cards, taken: Card | None, rules: Rules) -> tuple[Arrangement, ...]:
    """The best arrangements of one family's cards: one that doubles and one that doesn't, where both exist."""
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
    """Whether the hand has these cards, and can spare them without splitting a locked khạp."""
    return holds(hand, cards) and all(
        count(cards, card) == count(hand, card) for card in kinds(cards) if is_locked(hand, card, rules)
    )


def _with(first: Group, rest: Cards, rules: Rules) -> list[Arrangement]:
    start = Arrangement((first,), 0, first.lenh, doubles(first, rules))
    return [_join(start, way) for way in _family(rest, None, rules)]


def _join(a: Arrangement, b: Arrangement) -> Arrangement:
    return Arrangement(a.groups + b.groups, a.loose + b.loose, a.lenh + b.lenh, a.doubled or b.doubled)


def _best(ways: list[Arrangement]) -> list[Arrangement]:
    least = min(size(way.loose) for way in ways)
    tidiest = sorted((way for way in ways if size(way.loose) == least), key=lambda way: (-way.lenh, len(way.groups)))
    return list({way.doubled: way for way in reversed(tidiest)}.values())
