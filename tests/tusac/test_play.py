"""Tests Tứ Sắc's referee: offers, claims, going out and payments, in standard and traditional play."""

from random import Random

import pytest

from chieubai.core.record import BadRecord
from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.games.tusac.cards import write, write_in_order
from chieubai.games.tusac.events import ClaimOutranked
from chieubai.games.tusac.game import TUSAC
from tests.tusac.deals import EIGHTEEN, FIFTEEN, TWELVE, coins, dealt, legal, play, played_until

T = "traditional"
WAITING = f"{EIGHTEEN} Rr Cr"  # for Hr, with 7 lệnh


def laid(deal, seat):
    return [write(group.cards) for group in deal.laid[seat]]


def refused(deal, move, message):
    with pytest.raises(Refusal, match=message):
        play(deal, move)


def test_a_dealt_quan_is_laid_at_once():
    deal = dealt("", "", "Hr Hr Hr Hr")
    assert (laid(deal, 2), deal.view(0).counts, deal.view(0).request()["history"]) == (
        ["Hr Hr Hr Hr"],
        [21, 20, 16, 20],
        [[2, "quan Hr"]],
    )


def test_a_drawn_quan_stays_in_hand_and_may_be_split():
    deal = dealt("Ar", "Hr Hr Hr", stock="Hr", moves="0: discard Ar")
    assert (laid(deal, 1), "discard Hr" in legal(deal)[1], write_in_order(deal.dead)) == ([], True, "Ar")


@pytest.mark.parametrize(("rules", "paid", "may_discard"), [("", 7, True), (T, 20, False)])
def test_a_dealer_may_go_out_at_once(rules, paid, may_discard):
    deal = dealt(f"{WAITING} Hr", rules=rules)
    assert (len(legal(deal)[0]) > 1) == may_discard
    assert coins(play(deal, "0: out")) == [3 * paid, -paid, -paid, -paid]


def test_only_seats_that_could_claim_are_asked():
    deal = dealt("Hr", "", "Hr", "Rr Cr", moves="0: discard Hr")
    assert legal(deal) == {2: ["pass", "take Hr"], 3: ["pass", "take Rr Cr"]}
    refused(deal, "1: pass", "no claim left")


@pytest.mark.parametrize(
    ("hands", "claims", "taker", "why"),
    [
        (("Rr Cr", "", "Hr"), "1: take Rr Cr, 3: take Hr", 3, ("chan", "le")),
        (("Hr", "", "Hr Hr"), "3: take Hr Hr, 1: take Hr", 1, ("chan", "chan")),
        (("Hr", "", WAITING), "1: take Hr, 3: out", 3, ("out", "chan")),
    ],
)
def test_going_out_beats_chan_beats_le_and_then_the_nearest_wins(hands, claims, taker, why):
    deal = dealt("Hr", *hands, moves=f"0: discard Hr, {claims}")
    assert (deal.winner if deal.over else deal.due[0]) == taker
    told = {seat: [event for event in deal.events(seat) if isinstance(event, ClaimOutranked)] for seat in range(4)}
    assert told == {0: [], 2: [], taker: [], 4 - taker: [ClaimOutranked(taker, *why)]}


def test_a_take_that_completes_the_hand_is_offered_only_as_going_out():
    deal = dealt("Hr", WAITING, moves="0: discard Hr")
    assert legal(deal) == {1: ["out", "pass"]}
    refused(deal, "1: take Rr Cr", "write out")


def test_a_discarded_general_can_complete_a_hand_but_not_be_taken_alone():
    deal = dealt("Kr", f"{EIGHTEEN} Hr Hr", "Rr", moves="0: discard Kr")
    assert legal(deal) == {1: ["out", "pass"]}


@pytest.mark.parametrize(("rules", "left"), [("standard", 0), (T, 7)])
def test_a_deal_is_drawn_when_the_stock_runs_low(rules, left):
    deal = TUSAC.shuffle(f"{rules} minimum=99", 2, Random(1))
    while not deal.over:
        deal.apply(deal.due[0], deal.view(deal.due[0]).legal[-1])
    assert (len(deal.stock), deal.winner, coins(deal), deal.next_opener) == (left, None, [0] * 4, 2)


@pytest.mark.parametrize(
    ("rules", "rest", "card", "lenh", "paid"),
    [
        ("standard", "Kr Kr Kr Hr Hr", "Hr", 9, 9),
        ("standard", "Ar Ar Hr Hr Hr", "Hr", 11, 11),
        ("standard double=four", "Ar Ar Hr Hr Hr", "Hr", 11, 22),
        (T, "Ar Ar Hr Hr Hr", "Hr", 11, 38),
        (f"{T} double=quan", "Ar Ar Hr Hr Hr", "Hr", 11, 24),
        ("standard", "Ar Ar Ar Ar Hr", "Hr", 13, 26),
        ("standard double=off", "Ar Ar Ar Ar Hr", "Hr", 13, 13),
        ("standard", "Ar Ar Pg Py Pw", "Pr", 7, 7),
        ("standard soldiers=4", "Ar Ar Pg Py Pw", "Pr", 9, 9),
    ],
)
def test_payments(rules, rest, card, lenh, paid):
    deal = dealt(card, f"{FIFTEEN} {rest}", rules=f"{rules} players=2", moves=f"0: discard {card}, 1: out")
    assert (deal.score, coins(deal), deal.next_opener) == ({"lenh": lenh}, [-paid, paid], 1)


def test_in_traditional_play_only_the_near_player_takes_for_a_pair_or_a_le():
    deal = dealt("Hr", "Rr Cr", "Hr", "Hr Hr Rr Cr", rules=T, moves="0: discard Hr")
    assert legal(deal) == {1: ["pass", "take Rr Cr"]}  # seat 3's three would strand its Xe and Pháo
    deal = dealt("Hr", "Hr", "", "Hr Hr", rules=T, moves="0: discard Hr, 1: take Hr, 3: take Hr Hr")
    assert laid(deal, 3) == ["Hr Hr Hr"]


def test_a_khui_may_not_be_passed_and_a_khap_is_locked():
    deal = dealt("Hr", "", "Hr Hr Hr", rules=T, moves="0: discard Hr")
    assert (legal(deal), deal.view(2).scene()["duty"]) == ({2: ["take Hr Hr Hr"]}, "khui")
    refused(deal, "2: pass", "may not pass")
    refused(deal, "2: take Hr Hr", "locked")
    refused(dealt("Rr Rr Rr Cr Hr", rules=T), "0: discard Rr", "locked")


def test_bung():
    deal = dealt("Rr", "Rr Rr Cr Hr", rules=T, moves="0: discard Rr")
    assert legal(deal) == {1: ["pass", "take Cr Hr", "take Rr"]}
    refused(deal, "1: take Rr Rr", "more rubbish")


def test_in_traditional_play_only_rubbish_is_discarded():
    assert legal(dealt(f"{EIGHTEEN} Kr Ar Hr", rules=T)) == {0: ["discard Ar", "discard Hr"]}


def test_a_turned_card_is_passed_on_to_the_next_player_alone():
    deal = dealt("Ar", "Hr", "Rr Cr", "Hr", stock="Hr Er", rules=T, moves="0: discard Ar")
    assert legal(deal) == {1: ["pass", "take Hr"]}
    assert legal(play(deal, "1: pass")) == {2: ["pass", "take Rr Cr"]}
    assert play(deal, "2: pass").view(0).request()["history"][1:3] == [[1, "turn Hr"], [2, "turn Er"]]


def test_a_turned_general_must_be_taken_by_its_turner():
    deal = dealt("Hr", "Kr Ar Er Ar Er", "Kr Kr", stock="Kr", rules=T, moves="0: discard Hr")
    assert legal(deal) == {1: ["take", "take Ar Er"]}
    deal = dealt("Hr", "", "Kr Kr Kr", stock="Kr", rules=T, moves="0: discard Hr, 1: take, 2: take Kr Kr Kr")
    assert (laid(deal, 1), laid(deal, 2)) == ([], ["Kr Kr Kr Kr"])


@pytest.mark.parametrize("rules", ["standard", T])
def test_a_complete_hand_below_the_minimum_plays_on(rules):
    deal = dealt("Hr", f"{TWELVE} Rw Cw Hw Ar Ar Ar Rr Cr", rules=f"{rules} minimum=11", moves="0: discard Hr")
    assert legal(deal) == {1: ["pass", "take Rr Cr"]}
    refused(deal, "1: out", "9 lệnh is below")
    moves = legal(play(deal, "1: take Rr Cr"))[1]
    assert ("out" in moves, "discard Kg" in moves, "discard Ar" in moves) == (False, True, rules == "standard")


@pytest.mark.parametrize(
    ("move", "winner", "won"), [("out", 1, 21), ("out 7", 1, 21), ("out 11", 1, 21), ("out 8", None, -21)]
)
def test_counting_for_yourself(move, winner, won):
    deal = dealt("Hr", WAITING, rules="count=self", moves="0: discard Hr")
    assert (deal.view(1).scene()["lenh"], deal.view(1).scene()["out"]["lenh"]) == (None, None)
    play(deal, f"1: {move}")
    assert (deal.winner, coins(deal)[1], deal.next_opener) == (winner, won, winner or 0)
    assert coins(resume(TUSAC, deal.record().text())) == coins(deal)


def test_a_count_is_declared_only_where_the_rules_ask():
    refused(dealt(f"{WAITING} Hr"), "0: out 7", "only under count=self")


def test_a_paused_offer_looks_the_same_until_it_is_closed():
    deal = dealt("Hr", "", "Hr")
    deal.apply(0, "discard Hr", pause=True)
    before = deal.view(1), deal.turn
    deal.apply(2, "take Hr", pause=True)
    assert ((deal.view(1), deal.turn), deal.due) == (before, ())
    deal.advance()
    assert deal.due == (2,)


def test_the_scene_warns_of_doubtful_discards_and_shows_what_each_waits_for():
    discards = dealt(f"{WAITING} Pr").view(0).scene()["discards"]
    assert [discards[card]["warning"] for card in ("Kg", "Rg", "Pr")] == ["general", "breaks", None]
    assert discards["Pr"]["waits"] == "Hr"


@pytest.mark.parametrize(
    ("old", "new", "message", "line"),
    [
        ('[Dealer "0"]\n', "", "Dealer tag is missing", 1),
        ('[Dealer "0"]', '[Dealer "1"]', "Hand0 has 21 cards, not 20", 4),
        ("[Hand3", "[Note", "Hand3 tag is missing", 1),
        ('Stock "Ar', 'Stock "Hr', "five red Mã", 8),
        ('Stock "Ar', 'Stock "', "the deck lacks Ar", 8),
        ('"standard"', '"standard players=3"', "these rules seat 3", 7),
    ],
)
def test_a_bad_set_up_names_its_cause_and_line(old, new, message, line):
    with pytest.raises(BadRecord, match=message) as error:
        resume(TUSAC, dealt(stock="Ar").record().text().replace(old, new))
    assert error.value.line == line


def test_the_number_of_players_may_be_left_to_the_hands():
    text = played_until(lambda deal: deal.over, "players=2").record().text()
    assert resume(TUSAC, text.replace(" players=2", "")).record().text() == text


def test_seven_khap_below_the_minimum_can_still_discard():
    hand = " ".join(f"3 {card}" for card in ("Kr", "Ar", "Er", "Rr", "Cr", "Hr", "Pr"))
    assert len(legal(dealt(hand, rules=f"{T} minimum=23 players=2"))[0]) == 7
