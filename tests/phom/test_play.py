"""Tests Phỏm's referee: against the naive one, and on positions where the rules are easy to misread."""

from collections import Counter
from random import Random

import pytest

from chieubai.core.deal import SPECTATOR
from chieubai.core.events import net_coins
from chieubai.core.record import BadRecord
from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.games.phom.cards import RANKED_DECK
from chieubai.games.phom.events import CardDrawn, CardMoved
from chieubai.games.phom.game import PHOM
from chieubai.games.phom.message_codes import PaymentReason
from tests.phom.deals import dealt, lesson_before, play, rich_deal, some_move
from tests.phom.naive import NaiveDeal


@pytest.mark.parametrize("deals", [400, pytest.param(10_000, marks=pytest.mark.full)])
def test_the_referee_agrees_with_a_naive_one(deals):
    reasons = Counter()
    for seed in range(deals):
        chance = Random(seed)
        deal = rich_deal(chance)
        naive = NaiveDeal(deal.record().tags)
        while not deal.over:
            assert sorted(deal.view(naive.turn).legal) == naive.legal(), deal.record().text()
            move = some_move(deal, chance)
            deal.apply(naive.turn, move)
            naive.apply(move)
            assert net_coins(deal.transfers, deal.seats) == naive.coins, deal.record().text()
            assert [RANKED_DECK.write_in_order(pile).split() for pile in deal.board.piles] == naive.piles
        assert deal.winner == naive.winner
        reasons.update(paid.reason for paid in deal.transfers)
    assert set(reasons) >= set(PaymentReason) - {"den", "khan"}


def refused(deal, move):
    """Return the code with which the move is refused, after checking that it changed nothing."""
    before = deal.record(), deal.hands[:]
    with pytest.raises(Refusal) as raised:
        deal.apply(deal.due[0], move)
    assert (deal.record(), deal.hands) == before
    return raised.value.code


def coins(deal):
    return net_coins(deal.transfers, deal.seats)


NO_CA = "AS 2C 3D 4H 5S 6C 7D 8H 9S"
OTHER_NO_CA = "AC 2D 3H 4S 5C 6D 7H 8S 9C"


def test_of_two_hands_with_no_ca_the_first_from_the_leader_wins():
    winners = [dealt(NO_CA, "", OTHER_NO_CA, leader=leader, rules="").winner for leader in (1, 3)]
    assert winners == [2, 0]
    assert coins(dealt(NO_CA, leader=1, rules="")) == [75, -25, -25, -25]
    assert not dealt(NO_CA, leader=1, rules="khan=off").over


def test_queen_king_ace_is_no_run():
    deal = dealt("AS", "QS KS 9H 7D 5C JH TC 8C 6D", moves="discard AS")
    assert refused(deal, "take") == "makes_no_meld"


def test_each_taken_card_needs_a_meld_of_its_own_but_may_change_it():
    hands = "7S 9S", "5S 6S 7C 7D 8S KH JD TH QC"
    round_one = "discard 7S, take, discard KH, draw, discard KS, draw, discard KC, draw"
    deal = dealt(*hands, stock="KD KS KC QH", moves="discard 7S, take")
    assert refused(deal, "discard 7S") == "taken_card"
    assert {"discard 5S", "discard 7C"} <= set(deal.view(1).legal)  # either meld will do
    deal = dealt(*hands, stock="KS KC QH", moves=f"{round_one}, discard 9S")
    assert refused(deal, "take") == "two_taken"  # 7-8-9 would hold both


def test_a_discard_may_not_break_a_taken_cards_meld():
    assert refused(lesson_before("discard JH"), "discard 4H") == "breaks_meld"


def test_in_a_laying_turn_no_taken_card_or_whole_meld_may_stay_and_sending_waits_for_both():
    deal = lesson_before("lay 4H 5H 6H")
    assert [refused(deal, move) for move in ("discard 3D", "send 9C to TC")] == ["lay_first", "no_own_meld"]
    assert refused(play(deal, "lay 7S 7C 7D"), "send 9C to TC") == "lay_taken_first"
    deal = lesson_before("lay 7S 7C 7D")
    assert [move for move in deal.view(0).legal if move[:7] == "discard"] == ["discard 7S", "discard 7C", "discard 7D"]
    assert refused(lesson_before("send 9C to TC", "send=off"), "send 9C to TC") == "no_sending"
    assert refused(lesson_before("discard JH"), "lay 7S 7C 7D") == "not_laying"


@pytest.mark.parametrize(("rules", "last_card", "each"), [("", "KD", 25), ("", "4S", 50), ("tron=plain", "4S", 25)])
def test_the_leader_may_go_out_before_discarding(rules, last_card, each):
    deal = dealt(f"AS 2S 3S 7C 7D 7H 9C TC JC {last_card}", rules=f"khan=off {rules}", moves="out")
    assert coins(deal) == [3 * each, -each, -each, -each]


def test_a_card_moves_to_the_robbed_pile_and_only_the_drawer_sees_a_draw():
    deal = lesson_before("discard JH")
    assert [event for event in deal.events(0) if isinstance(event, CardMoved)] == [CardMoved(0, "QS", 3)]
    assert [seat["pile"] for seat in deal.view(0).scene()["seats"]] == ["KD", "TS 9H", "KC QD", "QH QS"]
    for viewer in (SPECTATOR, 0, 1):
        draws = [event for event in deal.events(viewer) if isinstance(event, CardDrawn)]
        assert [bool(event.cards) for event in draws] == [event.seat == viewer for event in draws]


def test_the_first_leader_is_drawn_by_lot_and_then_the_winner_leads():
    assert {PHOM.shuffle("", None, Random(seed)).board.leader for seed in range(30)} == {0, 1, 2, 3}
    assert dealt(leader=2).next_opener == 2
    assert dealt(NO_CA, leader=1, rules="").next_opener == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('[Leader "0"]\n', "", "the Leader tag is missing"),
        ('[Leader "0"]', '[Leader "1"]', "Hand0 has 10 cards, not 9"),
        ('[Stock "AC ', '[Stock "', "Stock has 14 cards, not 15"),
        ('[Stock "AC ', '[Stock "KD ', "KD is in both Hand0 and Stock"),
        ('[Stock "AC ', '[Stock "3C ', "3C is named twice"),
        ("[Stock", "[Nọc", "'Nọc' isn't Stock"),
        ("0: take", "0: take 5C", "the card on offer is 6H, not 5C"),
        ("0: take", "0: discard JH", "a turn begins with a draw or a take"),
        ("0: discard KD", "0: draw", "it is time to discard"),
        ("0: discard KD", "0: out", "would be left over"),
        ("send 9C to TC", "send 9C to 8S", "9C doesn't fit the meld 8S 8C 8H"),
        ("send 9C to TC", "send 9C to KH", "no meld on the table holds KH"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(old, new, message):
    with pytest.raises(BadRecord, match=message):
        resume(PHOM, PHOM.lesson.replace(old, new))
