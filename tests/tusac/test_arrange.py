"""Tests the best arrangement of a hand against a brute force written straight from the table of groups."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.games.tusac.arrange import arrange, rubbish, waits
from chieubai.games.tusac.cards import NAMES, size, write, write_in_order
from chieubai.games.tusac.move_parser import read_cards
from chieubai.games.tusac.rules import RULEBOOK, STANDARD, TRADITIONAL
from tests.tusac.deals import EIGHTEEN

rules = st.builds(
    lambda *words: RULEBOOK.read(" ".join(words)),
    st.sampled_from(["standard", "traditional"]),
    st.sampled_from(["soldiers=2", "soldiers=4"]),
    st.sampled_from(["double=quan", "double=four", "double=off"]),
)
RUNS = [[piece + colour for piece in pieces] for pieces in ("KAE", "RCH") for colour in "gywr"]
SOLDIERS = ["Pg", "Py", "Pw", "Pr"]
GROUPS = [
    *([name] * copies for name in NAMES for copies in (1, 2, 3, 4) if copies > 1 or name[0] == "K"),
    *RUNS,
    *(list(some) for width in (3, 4) for some in combinations(SOLDIERS, width)),
]


def value(cards, rules):
    """Return the cards' lệnh and whether they double, or None if they are no group. The taken card ends in +."""
    names, taken = [card[:2] for card in cards], any("+" in card for card in cards)
    if not any(sorted(names) == sorted(group) for group in GROUPS):
        return None
    if len(set(names)) > 1:
        return (rules.soldiers if len(names) == 4 else 1), False
    if len(names) == 4:
        return (6, rules.double == "four") if taken else (8, rules.double != "off")
    return (len(names) if names[0][0] == "K" else 0 if len(names) == 2 else 1 if taken else 3), False


def brute_force(cards, rules):
    """Find every (rubbish, lệnh, doubled) that some arrangement gives."""
    locked = {name: n for name, n in Counter(cards).items() if n >= 3 and rules.traditional}

    @cache
    def ways(rest):
        if not rest:
            return {(0, 0, False)}
        found = set() if rest[0] in locked else {(loose + 1, lenh, doubled) for loose, lenh, doubled in ways(rest[1:])}
        for others in {some for width in range(4) for some in combinations(rest[1:], width)}:
            group = (rest[0], *others)
            if all(group.count(name) in (0, n) for name, n in locked.items()) and (worth := value(group, rules)):
                left = tuple(sorted((Counter(rest) - Counter(group)).elements()))
                found |= {(loose, lenh + worth[0], doubled or worth[1]) for loose, lenh, doubled in ways(left)}
        return found

    return ways(tuple(sorted(cards)))


def pay(lenh, doubled, rules):
    return (1 + doubled) * (lenh + 3) + 10 if rules.traditional else (1 + doubled) * lenh


@given(st.permutations((RUNS[3] + RUNS[7] + SOLDIERS) * 4), st.integers(1, 11), st.booleans(), rules)
def test_the_best_arrangement_equals_brute_force(deck, count, taken, rules):
    held, extra = deck[:count], [deck[count]] * taken
    best = arrange(read_cards(" ".join(held)), rules, taken=NAMES.index(extra[0]) if taken else None)
    ways = brute_force(held + [f"{card}+" for card in extra], rules)
    assert (size(best.loose), -best.payment(rules)) == min((loose, -pay(*worth, rules)) for loose, *worth in ways)
    assert (size(best.loose), best.lenh, best.doubled) in ways
    assert sum(group.cards for group in best.groups) + best.loose == read_cards(" ".join(held + extra))


@given(st.permutations(GROUPS), st.booleans(), rules)
def test_a_complete_hands_lenh_is_always_odd(groups, taken, rules):
    cards = []
    for group in [*groups, *[["Kg"], ["Ky"], ["Kw"], ["Kr"]] * 4]:
        if len(cards + group) <= 21 and max(Counter(cards + group).values()) <= (
            2 if rules.traditional and set(group) & set(cards) else 4
        ):
            cards += group
    last = NAMES.index(cards.pop()) if taken else None
    best = arrange(read_cards(" ".join(cards)), rules, taken=last)
    assert (best.loose, best.lenh % 2) == (0, (len(cards) + taken) % 2)


def test_a_khap_may_be_split_only_in_standard_play():
    hand = read_cards("Rr Rr Rr Cr Hr")
    assert (rubbish(hand, STANDARD), rubbish(hand, TRADITIONAL)) == (0, 2)
    assert write(arrange(hand, TRADITIONAL).loose) == "Cr Hr"


def test_of_two_equal_counts_the_one_that_doubles_is_chosen():
    hand, card = read_cards("Pg Pg Pg Py Pw Pr"), NAMES.index("Pg")
    assert arrange(hand, RULEBOOK.read("soldiers=4 double=four"), taken=card)[2:] == (7, True)


@pytest.mark.parametrize(
    ("rest", "rules", "wanted"),
    [
        ("Rr Cr", "", "Hr"),
        ("Pg Py", "", "Pw Pr"),
        ("Ar Ar", "", "Kg Ky Kw Kr Ar"),
        ("Rr Ar", "", ""),
        ("Rr Cr", "minimum=9", ""),
    ],
)
def test_waits(rest, rules, wanted):
    assert write_in_order(waits(read_cards(f"{EIGHTEEN} {rest}"), RULEBOOK.read(rules), ())) == wanted
