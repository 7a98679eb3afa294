"""Tests which cards make a set, which set beats which, and how a hand is arranged."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.climbing.arrange import set_cost
from chieubai.climbing.cards import each, gather, write
from chieubai.climbing.move_parser import read_cards
from chieubai.core.refusal import Illegal
from chieubai.games.tienlen import sets
from chieubai.games.tienlen.arrange import arrange, hand_cost
from chieubai.games.tienlen.rules import STANDARD
from tests.tienlen.deals import ending

THREE_PAIRS, HIGHER_THREE_PAIRS = "4S 4C 5S 5C 6S 6C", "4D 4H 5D 5H 6D 6H"
FOUR, HIGHER_FOUR = "8S 8C 8D 8H", "9S 9C 9D 9H"
FOUR_PAIRS, HIGHER_FOUR_PAIRS = "TS TC JS JC QS QC KS KC", "JD JH QD QH KD KH AD AH"
FIVE_PAIRS = "3D 3H 4D 4H 5D 5H 6D 6H 7D 7H"

hands = st.sets(st.integers(16, 51), min_size=1, max_size=10).map(gather)


def as_set(text):
    return sets.as_set(read_cards(text))


def beats(played, table):
    return sets.beats(as_set(played), as_set(table), STANDARD)


@pytest.mark.parametrize(
    ("cards", "kind", "top"),
    [
        ("2H", "single", "2H"),
        ("9C 9S", "pair", "9C"),
        ("2S 2C 2D", "triple", "2D"),
        (FOUR, "four", "8H"),
        ("5D 3S 4C", "straight", "5D"),
        ("3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH", "straight", "AH"),
        (THREE_PAIRS, "pairs", "6C"),
        (FIVE_PAIRS, "pairs", "7H"),
    ],
)
def test_sets(cards, kind, top):
    assert (as_set(cards).kind, write(1 << as_set(cards).top)) == (kind, top)


@pytest.mark.parametrize(
    "cards",
    [
        "KS KC AS AC 2S 2C",
        "QS KS AS 2S",
        "AS 2S 3S",
        "2S 3S 4S",
        "3S 4S",
        "3S 3C 4S 4C",
        "3S 4S 6S",
        "3S 3C 4S 5S",
        "3S 3C 3D 4S 4C 4D 5S 5C 5D",
    ],
)
def test_not_sets(cards):
    assert as_set(cards) is None


@pytest.mark.parametrize(
    ("higher", "lower"),
    [("4S", "3H"), ("2S", "AH"), ("9C 9H", "9S 9D"), ("2S 2H", "2C 2D"), ("3S 4S 5H", "3H 4H 5D")],
)
def test_the_top_card_decides(higher, lower):
    assert beats(higher, lower)
    assert not beats(lower, higher)


def test_what_each_bomb_cuts():
    tables = ["2H", "2D 2H", THREE_PAIRS, FOUR, FOUR_PAIRS, "2S 2C 2D", FIVE_PAIRS, "AH", "QS QH", "3S 4D 5D 6D"]
    assert [table for table in tables if beats(HIGHER_THREE_PAIRS, table)] == ["2H", THREE_PAIRS]
    assert [table for table in tables if beats(HIGHER_FOUR, table)] == tables[:4]
    assert [table for table in tables if beats(HIGHER_FOUR_PAIRS, table)] == tables[:5]
    assert [table for table in tables if beats(FIVE_PAIRS, table)] == []
    assert beats("3S 3C 4S 4C 5S 5C 6S 6C", HIGHER_FOUR)


@pytest.mark.parametrize(
    ("played", "table", "code"),
    [
        (FOUR, "QS QH", "cannot_cut"),
        ("2S 2H", FOUR, "other_kind"),
        ("2H", "5S 5C 5D 5H", "other_kind"),
        ("6S 7S 8S 9S", "3S 4S 5S", "other_kind"),
        (THREE_PAIRS, "2S 2H", "cannot_cut"),
        (THREE_PAIRS, FOUR, "too_low"),
        ("4H", "5S", "too_low"),
    ],
)
def test_refused_answers_say_why(played, table, code):
    deal = ending(f"{table} 3C", played, "3D", "3H", moves=table)
    with pytest.raises(Illegal) as refused:
        deal.apply(1, played)
    assert refused.value.code == code


@given(hands)
def test_a_hands_sets_are_exactly_its_subsets_that_are_sets(hand):
    subsets = [gather(some) for size in range(1, 11) for some in combinations(each(hand), size)]
    assert sorted(found.cards for found in sets.sets_in(hand)) == sorted(filter(sets.as_set, subsets))


@given(hands, st.booleans())
def test_an_arrangement_uses_each_card_once_and_none_is_lighter(hand, northern):
    def lightest(cards):
        ways = [found for found in sets.sets_in(cards, northern) if found.cards & cards & -cards]
        return min((set_cost(found) + lightest(cards ^ found.cards) for found in ways), default=0)

    assert sorted(card for group in arrange(hand, northern) for card in each(group.cards)) == each(hand)
    assert (
        sum(map(set_cost, arrange(hand, northern)))
        == pytest.approx(hand_cost(hand, northern))
        == pytest.approx(lightest(hand))
    )
