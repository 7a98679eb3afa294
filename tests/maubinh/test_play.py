"""Tests Mậu binh's referee on set hands, and against the naive one."""

from itertools import combinations
from random import Random

import pytest

from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal
from chieubai.games.maubinh.events import AcesCounted, HandSwept, InstantWinClaimed, RowShown
from chieubai.games.maubinh.game import MAUBINH
from chieubai.games.maubinh.instant_wins import PRICES, instant_win
from chieubai.games.maubinh.rows import write
from chieubai.games.maubinh.rules import STANDARD
from tests.maubinh import conformance, naive
from tests.maubinh.deals import FAIR_HAND, GOOD_ROWS, SIX_PAIRS, dealt, finished, rich_deal, shown_down

BONUS_ROWS = "2S 2C 2D / 5S 5C 5D 3S 3C / 9S 9C 9D 9H 4S"
WEAK_ROWS = "3D 4C 6S / 7S 8C TS JC KD / 6C 6D 7C QS AH"


def coins(deal):
    return net_coins(deal.transfers, deal.seats)


@pytest.mark.parametrize("deals", [300, pytest.param(5000, marks=pytest.mark.full)])
def test_it_pays_what_the_naive_referee_does_and_the_showdown_adds_up_to_that(deals):
    reasons = set()
    for seed in range(deals):
        deal = finished(rich_deal(chance := Random(seed)), chance)
        conformance.check_payments(deal)
        reasons |= {paid.reason for paid in deal.transfers}
        chi = [0] * deal.seats
        for event in deal.events(0):
            if isinstance(event, InstantWinClaimed):
                chi = [
                    it - paid + sum(event.chi) * (seat == event.seat)
                    for seat, (it, paid) in enumerate(zip(chi, event.chi, strict=True))
                ]
            elif isinstance(event, RowShown | HandSwept | AcesCounted):
                chi[event.seat] += event.chi
                chi[getattr(event, "other", 0)] -= event.chi * isinstance(event, HandSwept)
        assert [5 * it for it in chi] == coins(deal)
    assert len(reasons) == 6


def test_instant_wins_are_the_naive_referees():
    hands = [hand for seed in range(60) for hand in rich_deal(Random(seed)).hands]
    hands += [
        dealt(it).hands[0]
        for it in ("AS 2C 3D 3H 4S 5C 6D 7H TS JC QD KH AH", "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH")
    ]
    found = [instant_win(hand, STANDARD) for hand in hands]
    assert [way and list(PRICES).index(way) for way in found] == [naive.instant_win(write(it).split()) for it in hands]
    assert set(found) == {None, *PRICES}


@pytest.mark.parametrize(
    ("hand", "shows"),
    [
        ("2S 3S 4D 5H 6S 8D 9S TD TH JH QD KC AS", naive.is_run),
        ("AS 2C 3D 3H 4S 5C 6D 7H TS JC QD KH AH", naive.is_run),
        ("2S 5S 9S JS KS 3H 7H QH 2D 4D 8D TD KD", naive.is_one_suit),
        ("2S 5S 9S JS KS 3H 7H QH 2H 4H 8H TH KH", naive.is_one_suit),
    ],
)
def test_a_claim_is_shown_in_the_rows_that_make_it(hand, shows):
    deal = dealt(hand)
    offered = deal.view(0).scene()["claim"]["cards"]
    for seat in deal.due:
        deal.apply(seat, deal.view(seat).default_move)
    cards = next(it.cards for it in deal.events(0) if isinstance(it, InstantWinClaimed)).split()
    assert (cards, sorted(cards)) == (offered.split(), sorted(hand.split()))
    assert all(map(shows, (cards[:3], cards[3:8], cards[8:])))


def test_a_tie_for_the_most_is_nobodys_first_place():
    deals = (finished(rich_deal(chance := Random(seed)), chance) for seed in range(300))
    tied = next(deal for deal in deals if deal.transfers and deal.winner is None)
    assert 1 not in [tied.outcome(seat).place for seat in range(tied.seats)]


@pytest.mark.parametrize(
    ("rules", "chi"), [("", 18), ("bonuses=double", 36), ("sweep=plus_three", 12), ("aces=on", 18)]
)
def test_a_sweep_with_three_bonuses(rules, chi):
    assert coins(shown_down(BONUS_ROWS, WEAK_ROWS, rules=f"players=2 {rules}")) == [5 * chi, -5 * chi]


@pytest.mark.parametrize(
    ("rows", "rules", "is_foul"),
    [
        ("QS QC 5S / QD QH 5C 4C 3C / KS KC KD 2S 7H", "", False),
        ("QS QC 6S / QD QH 5C 4C 3C / KS KC KD 2S 7H", "", True),
        ("2S 3C 4D / 9S TC JD QH KS / 9C TD JH QS KC", "", False),
        ("2S 7C 8D / 9S TC JD QH KS / AC 2D 3H 4S 5C", "", False),
        ("2S 7C 8D / 9S TC JD QH KS / AC 2D 3H 4S 5C", "wheel=lowest", True),
    ],
)
def test_what_is_foul(rows, rules, is_foul):
    assert dealt(rows, rules=f"foul=refused {rules}").view(0).allows(MAUBINH.read_move(rows)) != is_foul


def test_nothing_is_shown_until_the_last_hand_is_in_and_then_one_row_at_a_time():
    deal, steps = dealt(FAIR_HAND, rules="players=2"), []
    deal.apply(0, GOOD_ROWS, pause=True)
    assert (deal.turn, deal.events(1), deal.view(1).scene()["handed_in"]) == (0, [], "")
    deal.apply(1, deal.view(1).default_move, pause=True)
    while not deal.over:
        assert (deal.transfers, deal.winner, deal.view(0).scene()["results"]) == ([], None, ())
        steps.append(getattr(deal.events(0)[-1], "row", ""))
        deal.advance()
    assert steps[:4] == ["", "front", "middle", "back"]


def test_the_scene_ranks_and_names_every_row_as_the_naive_referee_does():
    scene = dealt("AS 2S 3S 4S 5S 5C 5D 5H 6C 6D 9S KH KC").view(0).scene()
    hand, ranks = scene["hand"].split(), scene["ranks"]
    for size, listed in ((3, ranks["threes"]), (5, ranks["fives"])):
        pairs = sorted(zip(listed, map(naive.row_value, combinations(hand, size)), strict=True))
        assert [value for _, value in pairs] == sorted(value for _, value in pairs)
        assert len({rank for rank, _ in pairs}) == len({tuple(value) for _, value in pairs})
        for rank, value in pairs:
            assert [kind for lowest, kind in ranks["kinds"] if lowest <= rank][-1] == naive.KINDS[value[0]]


@pytest.mark.parametrize(
    "typed",
    [
        "7♥ 7♦ 4♠ / 9c 9h js jd 3c / kh kd ks qh qc",
        "KS KD KH QC QH | 3C 9C 9H JS JD | 4S 7D 7H",
        "đôi 7, 4; đôi 9, đôi J, 3; sám K, đôi Q",
        "set 7 7 4 / 9 9 J J 3 / K K K Q Q",
    ],
)
def test_rows_as_people_type_them(typed):
    (deal := dealt(FAIR_HAND)).apply(0, typed)
    assert deal.record().moves == [(0, GOOD_ROWS)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("set", "three rows with / between them"),
        (FAIR_HAND, "three rows with / between them"),
        ("4S 7D 7H 3C / 9C 9H JS JD / QC QH KS KD KH", "4, 4, 5 cards"),
        ("4S 7D 7H / 4S 9C 9H JS JD / QC QH KS KD KH", "4S is in two rows"),
        ("2S 7D 7H / 3C 9C 9H JS JD / QC QH KS KD KH", "does not hold 2S"),
        ("Tới trắng!", "no instant win"),
    ],
)
def test_a_bad_move_is_refused_with_the_cause(typed, message):
    with pytest.raises(Refusal, match=message):
        dealt(FAIR_HAND).apply(0, typed)


def test_a_request_needs_only_the_hand_and_may_leave_out_a_claim():
    assert MAUBINH.read_request({"seat": 1, "hand": SIX_PAIRS, "legal": ["set"]}).default_move.count("/") == 2
    with pytest.raises(Refusal, match="this hand's moves are: set"):
        MAUBINH.read_request({"seat": 1, "hand": FAIR_HAND, "legal": ["set", "claim"]})
