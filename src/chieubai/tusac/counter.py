"""Count a hand of real cards: its best arrangement and payment, or what it still lacks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chieubai.game.deal import Json
from chieubai.game.refusal import Fault, Unreadable, quoted
from chieubai.game.text import tidy
from chieubai.tusac.arrange import Arrangement, arrange, is_locked, waits
from chieubai.tusac.cards import HAND_SIZE, NAMES, ONE, Card, Cards, each, gather, kinds, size, write, write_in_order
from chieubai.tusac.codes import CardsFault, CounterFault, Slip
from chieubai.tusac.groups import GOING_OUT_LENH, Group, Kind, as_group, describe_group
from chieubai.tusac.reading import check_copies
from chieubai.tusac.rules import Rules
from chieubai.tusac.spelling import Mention, read_mentions

MAX_HAND_TEXT = 1000
MAX_CLAIM = 999

_PART = re.compile(r"\[([^\[\]()]*)\]|\(([^\[\]()]*)\)|([^\[\]()]+)|(.)")
_FULL_WIDTH = str.maketrans("［］（）＋", "[]()+")
# What a group is commonly mistaken for, in lệnh. The likeliest come first.
_MISTAKEN_FOR = {
    Kind.THREE: [3, 1],
    Kind.KHAP: [1],
    Kind.KHUI: [8, 3, 4],
    Kind.QUAN: [6, 4],
    Kind.PAIR: [1, 2],
    Kind.SOLDIERS: [1, 2, 4, 3],
    Kind.RUN: [2, 3],
    Kind.GENERAL: [],
}
_MOST_SLIPS = 3


class Hand(NamedTuple):
    held: Cards
    laid: tuple[Group, ...]
    taken: Card | None
    """The winning card, if it was taken."""

    @property
    def cards(self) -> int:
        return size(self.held) + sum(size(group.cards) for group in self.laid) + (self.taken is not None)


def read_hand(text: str, rules: Rules) -> Hand:
    """Held cards are bare, taken groups stand in [ ], a dealt quằn in ( ), and + marks a taken winning card."""
    if len(text) > MAX_HAND_TEXT:
        raise Unreadable(Fault.TOO_LONG, f"a hand may be {MAX_HAND_TEXT:,} characters at most")
    text = tidy(text).translate(_FULL_WIDTH)
    if text.count("+") > 1:
        raise Unreadable(CounterFault.TWO_WINNING, "more than one card is marked +: there is only one winning card")
    if re.search(r"\w\+(?!\w)", text):  # it might be meant for the card on either side
        raise Unreadable(CounterFault.NO_WINNING, "+ must stand just before the winning card")
    hand = _read_parts(text, rules, bare_quan_is_four=False)
    if hand.cards < HAND_SIZE and re.search(r"\bquan\b", text, re.IGNORECASE):  # the hand's size says which it was
        return _read_parts(text, rules, bare_quan_is_four=True)
    return hand


def _read_parts(text: str, rules: Rules, bare_quan_is_four: bool) -> Hand:
    held: list[Card] = []
    laid, taken = [], None
    for part in _PART.finditer(text):
        if part[4]:
            raise Unreadable(CounterFault.BRACKETS, f"the bracket {part[4]} has no partner", text=part[4])
        if part[3] is None:
            laid.append(_read_group(part[0], rules))
            continue
        before, plus, after = part[3].partition("+")
        mentions, rest = read_mentions(before, bare_quan_is_four), read_mentions(after, bare_quan_is_four)
        if plus:
            if not rest:
                raise Unreadable(CounterFault.NO_WINNING, "+ must stand just before the winning card")
            taken, *others = rest[0].cards
            rest[0] = Mention(others)
        held += [card for mention in mentions + rest if not mention.khui for card in mention.cards]
        laid += [_read_group(f"[{write_in_order(m.cards)}]", rules) for m in mentions + rest if m.khui]
    check_copies([*held, *(card for group in laid for card in each(group.cards)), *([] if taken is None else [taken])])
    return Hand(gather(held), tuple(laid), taken)


def score(text: str, rules: Rules, claimed: int | None = None) -> Json:
    hand = read_hand(text, rules)
    if hand.cards not in (HAND_SIZE, HAND_SIZE + 1):
        message = f"{hand.cards} cards: a hand has 20, or 21 with its winning card"
        raise Unreadable(CounterFault.WRONG_COUNT, message, count=hand.cards)
    if hand.cards == HAND_SIZE and hand.taken is not None:
        raise Unreadable(CounterFault.EARLY_WINNING, "20 cards, one marked +: with its winning card a hand has 21")
    best = arrange(hand.held, rules, hand.laid, hand.taken)
    answer: Json = {
        "complete": hand.cards > HAND_SIZE and not best.loose,
        "groups": list(map(describe_group, best.groups)),
    }
    if not answer["complete"]:
        return answer | {"rubbish": size(best.loose), "loose": write(best.loose)} | _lacks(hand, rules)
    answer |= {"lenh": best.lenh, "doubled": best.doubled, "payment": best.payment(rules) if best.wins(rules) else 0}
    if not best.wins(rules):
        answer["below_minimum"] = rules.minimum
    if claimed is not None:
        slips = [] if claimed == best.lenh else list(_slips(best, claimed, rules))[:_MOST_SLIPS]
        answer["claim"] = {"lenh": claimed, "right": claimed == best.lenh, "even": claimed % 2 == 0, "slips": slips}
    return answer


def _read_group(text: str, rules: Rules) -> Group:
    dealt = text[0] == "("
    named = [card for mention in read_mentions(text[1:-1].replace("+", " "), dealt) for card in mention.cards]
    check_copies(named)
    cards = gather(named)
    found = as_group(cards, not dealt, rules.soldiers)
    if dealt and not (found and found.kind is Kind.QUAN):
        message = f"{quoted(text)} is no quằn: ( ) holds four identical cards, and [ ] a group that was taken"
        raise Unreadable(CounterFault.NOT_A_QUAN, message, cards=write(cards))
    if not found:
        raise Unreadable(CardsFault.NOT_A_GROUP, f"{quoted(text)} is not a group", cards=write(cards))
    return found


def _lacks(hand: Hand, rules: Rules) -> Json:
    """With 20 cards, those that would complete it. With 21, the same for each discard that leaves any."""
    if hand.cards == HAND_SIZE:
        return {"waits": [NAMES[card] for card in waits(hand.held, rules, hand.laid)]}
    held = hand.held + (0 if hand.taken is None else ONE[hand.taken])
    spare = [card for card in kinds(held) if card == hand.taken or not is_locked(hand.held, card, rules)]
    swaps = {NAMES[card]: write_in_order(waits(held - ONE[card], rules, hand.laid)).split() for card in spare}
    return {"swaps": {card: wanted for card, wanted in swaps.items() if wanted}}


def _slips(best: Arrangement, claimed: int, rules: Rules) -> Iterator[Json]:
    """Single mistakes that would give the claimed total, likeliest first."""
    error = claimed - best.lenh
    if error == GOING_OUT_LENH and rules.traditional:
        yield {"slip": Slip.BONUS}
    if claimed == best.payment(rules) or (best.doubled and claimed == 2 * best.lenh):
        yield {"slip": Slip.PAYMENT}
    groups = list({(group.kind, group.lenh): group for group in best.groups}.values())
    for group in sorted(groups, key=lambda group: list(_MISTAKEN_FOR).index(group.kind)):
        if group.lenh + error in _MISTAKEN_FOR[group.kind]:
            yield {"slip": Slip.MISVALUED, "counted": group.lenh + error, **describe_group(group)}
    for group in sorted(groups, key=lambda group: size(group.cards)):
        if abs(error) == group.lenh:
            yield {"slip": Slip.LEFT_OUT if error < 0 else Slip.TWICE, **describe_group(group)}
