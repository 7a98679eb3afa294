"""Worked examples of each option. The coins were worked out from the rules, not from the referee."""

from fractions import Fraction
from math import comb
from random import Random

import pytest

from chieubai.climbing.move_parser import read_cards
from chieubai.core.refusal import Refusal
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.odds import odds
from chieubai.games.tienlen.plugin import PLUGIN
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK
from chieubai.plugin import LEVELS
from tests.tienlen.deals import coins, dealt, ending, play

UNTOUCHED = "3D 4D 5D 6D 7D 8D 9D JD QD KD 3H 5H 2D"  # 13 cards, with a red 2
PAIRS, FOUR, HIGHER_FOUR = "4S 4C 5S 5C 6S 6C", "8S 8C 8D 8H", "9S 9C 9D 9H"
FOUR_PAIRS = "TS TC JS JC QS QC KS KC"


def legal(deal):
    return list(deal.view(deal.due[0]).legal)


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "expected"),
    [
        ("players=3", ("3S", "4S", "5S 2S"), "3S, 4S", [30, 0, -30]),
        ("players=2", ("3S", "4S 2H"), "3S", [40, -40]),
        ("players=3", ("3S", "4S", UNTOUCHED), "3S", [60, 0, -60]),
        ("players=2", ("3S", UNTOUCHED), "3S", [60, -60]),
        # 2 a card; 10 for the black 2; 13 cards doubled, and 20 for the red 2.
        ("count", ("3S", "4S 5S", "6S 2S 7S", UNTOUCHED), "3S", [92, -4, -16, -72]),
        ("winner", ("3S", "4S 5S", "6S 2S 7S", UNTOUCHED), "3S", [110, -20, -30, -60]),
        ("winner", ("3S", f"{FOUR} 4S", "5S", "6S"), "3S", [100, -60, -20, -20]),
    ],
)
def test_seats_and_scoring(rules, hands, moves, expected):
    deal = ending(*hands, rules=rules, moves=moves)
    assert (deal.over, coins(deal)) == (True, expected)


@pytest.mark.parametrize("players", [2, 3])
def test_the_lowest_card_dealt_opens_a_first_deal(players):
    for seed in range(10):
        deal = PLUGIN.game.shuffle(f"players={players} instant_wins=off", None, Random(seed))
        lowest = min(hand & -hand for hand in deal.dealt)
        assert [hand.bit_count() for hand in deal.dealt] == [HAND_SIZE] * players
        assert all(read_cards(move) & lowest for move in legal(deal))


@pytest.mark.parametrize(
    ("late_cut", "open_to_seat_1"),
    [
        ("off", None),
        ("four_pairs", [FOUR_PAIRS, "pass"]),
        ("any", [FOUR, FOUR_PAIRS[:-6], FOUR_PAIRS, FOUR_PAIRS[6:], "pass"]),
    ],
)
def test_a_late_cut(late_cut, open_to_seat_1):
    hands = "3S 3C", f"{FOUR} {FOUR_PAIRS} 2H", "2S 4S", "5S 5C"
    deal = ending(*hands, rules=f"late_cut={late_cut} instant_wins=off", moves="3S, pass, 2S, pass, pass")
    assert (deal.due, open_to_seat_1 and legal(deal)) == ((1,) if open_to_seat_1 else (2,), open_to_seat_1)
    if open_to_seat_1:
        with pytest.raises(Refusal, match="having passed"):
            deal.apply(1, "2H")
        # Seats 3 and 0 have passed, and hold no bomb, but are asked all the same.
        play(deal, f"{FOUR_PAIRS}, pass, pass, pass")
        assert (coins(deal), deal.due, deal.position.table) == ([0, 10, -10, 0], (1,), None)


def test_nobody_is_asked_again_when_nothing_could_cut():
    deal = ending(
        "3S 3C 3D 4S", "5S 5C", "2S 2C 2D 6S", "7S 7C", rules="late_cut=any", moves="3S 3C 3D, pass, 2S 2C 2D"
    )
    assert play(deal, "pass, pass").due == (2,)


@pytest.mark.parametrize(("stacked", "expected"), [("keep", [-20, -30, -40, 90]), ("refund", [0, 0, -90, 90])])
def test_stacked_cuts(stacked, expected):
    hands = "2H 3S", f"{PAIRS} 3C", f"{FOUR} 3D", f"{HIGHER_FOUR} 3H"
    deal = ending(*hands, rules=f"stacked_cuts={stacked}", moves=f"2H, {PAIRS}, {FOUR}, {HIGHER_FOUR}")
    assert coins(deal) == expected


@pytest.mark.parametrize(
    ("hand", "way"),
    [
        ("7S 7C 7H 8S 8D 8H 9C 9D 9H", "three_triples_run"),
        ("4S 4C 4H 7S 7D 7H JC JD JH 2S 2C 2D", "four_triples"),
        ("5S 5C 5D 5H QS QC QD QH", "two_fours"),
        ("3D 4H 5D 5H 7D 8H 9D TD TH QH KD AH 2D", "one_colour"),
        ("3S 3C 3D 3H", "four_threes"),
    ],
)
def test_extended_instant_wins(hand, way):
    extended = RULEBOOK.read("instant_wins=extended")
    assert instant_wins(read_cards(hand), extended, True) == [way]
    assert instant_wins(read_cards(hand), extended, False) == [way] * (way != "four_threes")
    assert instant_wins(read_cards(hand), RULEBOOK.read(""), True) == []
    assert coins(dealt(hand, leader=None, rules="instant_wins=extended players=3")) == [60, -30, -30]


def test_instant_wins_can_be_off_and_odds_follow():
    assert not dealt("2S 2C 2D 2H", rules="instant_wins=off").over
    assert set(odds(RULEBOOK.read("northern")).values()) == {0}
    extended, hands = odds(RULEBOOK.read("instant_wins=extended")), comb(52, 13)
    assert extended["one_colour"] == Fraction(2 * comb(26, 13), hands)
    assert extended["two_fours"] == Fraction(comb(13, 2) * comb(44, 5) - 2 * comb(13, 3) * 40, hands)
    assert odds(RULEBOOK.read(""))["any_instant_win"] < extended["any_instant_win"] < extended["any_in_first_deal"]


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "winner", "expected"),
    [
        # Last pays 20 and 20 for the red 2. Seat 3 is third, and so pays nothing for its own 2.
        ("", ("2H", "3S", "4S", "5S 2S"), "2H, pass, pass, pass, 3S, 4S", 1, [-40, 40, 10, -10]),
        ("scoring=count", ("2H", "3S", "4S", "5S 6S"), "2H, pass, pass, pass, 3S", 1, [-22, 28, -2, -4]),
        ("players=2", ("2S", "3S 4S"), "2S", 1, [-30, 30]),
        # The first to end on 2s ranks lowest, and both pay for them.
        ("", ("2S", "2H", "3S", "4S 5S"), "2S, 2H, pass, pass, 3S", 2, [-30, -30, 50, 10]),
        # The 2 still lies on the table, and can be cut.
        ("players=3", ("2S", FOUR, "3S"), f"2S, {FOUR}", 1, [-40, 40, 0]),
    ],
)
def test_ending_on_twos(rules, hands, moves, winner, expected):
    deal = ending(*hands, rules=f"last_two=loses {rules}", moves=moves)
    assert (deal.over, deal.winner, coins(deal)) == (True, winner, expected)


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "expected"),
    [
        # Seat 0 comes second, so it forgoes third's 10 and pays last's 20. Stuck cards are still their holder's.
        ("", ("3S KS", "9S", "4S 5S", "6S 2S"), "3S, 9S, pass, pass, KS, 4S, pass, 5S", [-20, 30, 0, -10]),
        ("scoring=winner", ("3S KS", "9S", "4S", "6S"), "3S, 9S", [-60, 60, 0, 0]),
        ("scoring=count", ("3S KS", "9S", "4S 5S", UNTOUCHED), "3S, 9S", [-32, 78, 0, -46]),
        ("scoring=winner", ("3S 8S", "9S", "4S", "6S"), "3S, 9S", [-20, 60, -20, -20]),
        ("scoring=winner", ("3S KS", "4S 5S", "9S", "6S"), "3S, pass, 9S", [-20, -20, 60, -20]),
    ],
    ids=["places", "winner", "frozen", "no card would have stopped it", "not the next player"],
)
def test_den_bai(rules, hands, moves, expected):
    deal = ending(*hands, rules=f"must_block=on {rules}", moves=moves)
    assert (deal.over, coins(deal)) == (True, expected)


@pytest.mark.parametrize("theirs", ["4S", "2H"])
def test_the_warning_to_block_does_not_depend_on_their_card(theirs):
    sets = ending("3S 3C 8S KS", theirs, "5S 6S", "7S 9S", rules="must_block=on").view(0).scene()["sets"]
    assert [cards for cards, facts in sets.items() if "warning" in facts] == ["3S", "3C", "8S"]


@pytest.mark.parametrize(
    ("table", "hand", "answers"),
    [
        ("5H", "6S 7H 4H 2S", ["7H", "2S"]),
        ("2C", "2S 2D", ["2D"]),
        ("5D 5H", "6S 6C 7D 7H 8S 8H 2S 2C", ["7D 7H", "2S 2C"]),
        ("3C 4C 5C", "4S 5S 6S 7C 8C 9C TD", ["7C 8C 9C"]),
        ("3S 3C 3D", "4S 4D 4H", ["4S 4D 4H"]),
        ("2H", f"{PAIRS} {FOUR}", [FOUR]),
        ("2D 2H", FOUR, []),
        (FOUR, HIGHER_FOUR, [HIGHER_FOUR]),
    ],
)
def test_following_suit(table, hand, answers):
    deal = ending(f"{table} AS", hand, "KS", "KC", rules="follow_suit=on", moves=table)
    assert legal(deal) == [*answers, "pass"]


@pytest.mark.parametrize(
    ("cards", "why"), [("5S 5H", "one colour"), ("4S 5S 6C", "one suit"), (PAIRS, "no consecutive")]
)
def test_northern_play_says_why_a_southern_set_is_none(cards, why):
    with pytest.raises(Refusal, match=why):
        ending(f"{PAIRS} 5H", "3S", "3C", "3D", rules="northern", moves=cards)


def test_consecutive_pairs_are_not_stuck_in_northern_play():
    assert coins(ending("3S", PAIRS, FOUR, "3D", rules="northern", moves="3S")) == [62, -12, -48, -2]


def choice(level, deal):
    return PLUGIN.levels[level](deal.view(deal.due[0]), Random(0), 0.2)


@pytest.mark.parametrize("level", LEVELS)
def test_no_cpu_ends_on_a_two_or_strands_one(level):
    others = "4S 5C 7D", "6S 8C 9D", "TS JC QD"
    assert choice(level, ending("3S 2H", *others, rules="last_two=loses")) == "2H"
    assert choice(level, ending("2H", *others, leader=3, rules="last_two=loses", moves="TS")) == "pass"


@pytest.mark.parametrize("level", LEVELS)
def test_every_cpu_blocks_under_must_block(level):
    assert choice(level, ending("3S 8C AH", "9S", "4S 5C 7D", "6S TC JD", rules="winner must_block=on")) == "AH"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_cpus_shed_cards_when_they_are_counted(level):
    assert choice(level, ending("3S 5C 6C 7D 8H 9S TS", "2H", "4S 4C", "JS JC", rules="count")) == "5C 6C 7D 8H 9S TS"
