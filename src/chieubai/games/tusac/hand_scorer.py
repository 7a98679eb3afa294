"""Scores a typed hand of real cards: its best arrangement and payment, or what it still lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from chieubai.core.deal import Json
from chieubai.core.refusal import InputErrorCode, Refusal, Unreadable, quoted
from chieubai.games.tusac.arrange import Arrangement, arrange, is_locked, waits
from chieubai.games.tusac.cards import HAND_SIZE, NAMES, ONE, Card, Cards, gather, kinds, size, write, write_in_order
from chieubai.games.tusac.groups import GOING_OUT_LENH, Group, GroupKind, as_group, describe_group
from chieubai.games.tusac.hand_parser.grammar import CardPlace, HandItem, read_items, two_readings
from chieubai.games.tusac.message_codes import CardsErrorCode, HandErrorCode, MiscountCause
from chieubai.games.tusac.move_parser import check_copies
from chieubai.games.tusac.rules import Rules

MAX_HAND_TEXT = 1000
MAX_CLAIM = 999

# What a group is commonly mistaken for, in lệnh. The likeliest come first.
_MISTAKEN_FOR = {
    GroupKind.THREE: [3, 1],
    GroupKind.KHAP: [1],
    GroupKind.KHUI: [8, 3, 4],
    GroupKind.QUAN: [6, 4],
    GroupKind.PAIR: [1, 2],
    GroupKind.SOLDIERS: [1, 2, 4, 3],
    GroupKind.RUN: [2, 3],
    GroupKind.GENERAL: [],
}
_MOST_MISCOUNTS = 3


class TypedHand(NamedTuple):
    """A hand that was typed in to be scored: its held cards, its laid groups and its winning card."""

    held: Cards
    laid: tuple[Group, ...]
    taken: Card | None
    """The winning card, if it was taken."""
    items: tuple[HandItem, ...] = ()
    """What each part of the typed text was read as."""

    @property
    def cards(self) -> int:
        """The number of cards in all."""
        return size(self.held) + sum(size(group.cards) for group in self.laid) + (self.taken is not None)


def read_hand(text: str, rules: Rules) -> TypedHand:
    """Parse a typed hand, in which [ ] holds a taken group, ( ) a dealt quằn, and + marks a taken winning card."""
    if len(text) > MAX_HAND_TEXT:
        raise Unreadable(InputErrorCode.TOO_LONG, f"a hand may be {MAX_HAND_TEXT:,} characters at most")
    # Without its accents, "quan" is quằn where quân would leave the hand short.
    quan_is_four = "quan" in text.lower() and sum(len(item.cards) for item in read_items(text)) < HAND_SIZE
    hand = _gather_hand(read_items(text, quan_is_four), rules)
    if hand.cards in (HAND_SIZE, HAND_SIZE + 1) and any(map(str.isdigit, text)):
        _refuse_second_reading(hand, text, quan_is_four, rules)
    return hand


def _refuse_second_reading(hand: TypedHand, text: str, quan_is_four: bool, rules: Rules) -> None:
    """Refuse a hand such as "Kr 2 Rr 3 Cg" if it is as good when each digit counts the card before it, not after."""
    try:
        other = _gather_hand(read_items(text, quan_is_four, digits_follow=True), rules)
    except Refusal:
        return
    if other[:3] == hand[:3] or other.cards not in (HAND_SIZE, HAND_SIZE + 1):
        return
    if _rubbish(other, rules) <= _rubbish(hand, rules):
        at = next(at for at, item in enumerate(hand.items) if item != other.items[at])
        raise two_readings([word for item in hand.items[at : at + 2] for word in item.words])


def _rubbish(hand: TypedHand, rules: Rules) -> int:
    return size(arrange(hand.held, rules, hand.laid, hand.taken).loose)


def _gather_hand(items: list[HandItem], rules: Rules) -> TypedHand:
    check_copies([card for item in items for card in item.cards])
    held = gather(card for item in items if item.place is CardPlace.HELD for card in item.cards)
    laid = tuple(_laid_group(item, rules) for item in items if item.place in (CardPlace.TAKEN, CardPlace.DEALT))
    taken = next((item.cards[0] for item in items if item.place is CardPlace.WINNING), None)
    return TypedHand(held, laid, taken, tuple(items))


def score(text: str, rules: Rules, claimed: int | None = None) -> Json:
    """Parse a typed hand, and score it as `score_hand` does."""
    return score_hand(read_hand(text, rules), rules, claimed)


def score_hand(hand: TypedHand, rules: Rules, claimed: int | None = None) -> Json:
    """Return a complete hand's groups, lệnh and payment, or an incomplete one's rubbish and the cards it waits for.

    `claimed` is the player's own total, which is checked. Raises Unreadable unless the hand has 20 or 21 cards.
    """
    if hand.cards not in (HAND_SIZE, HAND_SIZE + 1):
        message = f"{hand.cards} cards: a hand has 20, or 21 with its winning card"
        raise Unreadable(HandErrorCode.WRONG_COUNT, message, count=hand.cards)
    if hand.cards == HAND_SIZE and hand.taken is not None:
        raise Unreadable(HandErrorCode.EARLY_WINNING, "20 cards, one marked +: with its winning card a hand has 21")
    best = arrange(hand.held, rules, hand.laid, hand.taken)
    answer: Json = {
        "complete": hand.cards > HAND_SIZE and not best.loose,
        "groups": list(map(describe_group, best.groups)),
    }
    if not answer["complete"]:
        return answer | {"rubbish": size(best.loose), "loose": write(best.loose)} | _missing_cards(hand, rules)
    answer |= {"lenh": best.lenh, "doubled": best.doubled, "payment": best.payment(rules) if best.wins(rules) else 0}
    if not best.wins(rules):
        answer["below_minimum"] = rules.minimum
    if claimed is not None:
        slips = [] if claimed == best.lenh else list(_miscounts(best, claimed, rules))[:_MOST_MISCOUNTS]
        answer["claim"] = {"lenh": claimed, "right": claimed == best.lenh, "even": claimed % 2 == 0, "slips": slips}
    return answer


def _laid_group(item: HandItem, rules: Rules) -> Group:
    dealt, cards = item.place is CardPlace.DEALT, gather(item.cards)
    found = as_group(cards, not dealt, rules.soldiers)
    if dealt and not (found and found.kind is GroupKind.QUAN):
        message = f"{quoted(item.typed)} is no quằn: ( ) holds four identical cards, and [ ] a group that was taken"
        raise Unreadable(HandErrorCode.NOT_A_QUAN, message, cards=write(cards))
    if not found:
        raise Unreadable(CardsErrorCode.NOT_A_GROUP, f"{quoted(item.typed)} is not a group", cards=write(cards))
    return found


def describe_item(item: HandItem) -> Json:
    """Return, as JSON, one part of the typed text and the cards that it was read as."""
    return {"typed": item.typed, "cards": write_in_order(item.cards), "place": item.place.value}


def _missing_cards(hand: TypedHand, rules: Rules) -> Json:
    """List the cards that would complete a hand of 20. For a hand of 21, list them for each discard that leaves any."""
    if hand.cards == HAND_SIZE:
        return {"waits": [NAMES[card] for card in waits(hand.held, rules, hand.laid)]}
    held = hand.held + (0 if hand.taken is None else ONE[hand.taken])
    spare = [card for card in kinds(held) if card == hand.taken or not is_locked(hand.held, card, rules)]
    swaps = {NAMES[card]: write_in_order(waits(held - ONE[card], rules, hand.laid)).split() for card in spare}
    return {"swaps": {card: wanted for card, wanted in swaps.items() if wanted}}


def _miscounts(best: Arrangement, claimed: int, rules: Rules) -> Iterator[Json]:
    """Yield the single mistakes that would give the claimed total, likeliest first."""
    error = claimed - best.lenh
    if error == GOING_OUT_LENH and rules.traditional:
        yield {"slip": MiscountCause.BONUS}
    if claimed == best.payment(rules) or (best.doubled and claimed == 2 * best.lenh):
        yield {"slip": MiscountCause.PAYMENT}
    groups = list({(group.kind, group.lenh): group for group in best.groups}.values())
    for group in sorted(groups, key=lambda group: list(_MISTAKEN_FOR).index(group.kind)):
        if group.lenh + error in _MISTAKEN_FOR[group.kind]:
            yield {"slip": MiscountCause.MISVALUED, "counted": group.lenh + error, **describe_group(group)}
    for group in sorted(groups, key=lambda group: size(group.cards)):
        if abs(error) == group.lenh:
            yield {"slip": MiscountCause.LEFT_OUT if error < 0 else MiscountCause.TWICE, **describe_group(group)}
