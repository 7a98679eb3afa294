"""Tests entering Tiến lên deals on the score sheet."""

from collections import Counter
from random import Random

import pytest

from chieubai.climbing.cards import gather
from chieubai.climbing.events import RoundStarted, SetPlayed
from chieubai.climbing.move_parser import read_cards
from chieubai.core.events import net_coins
from chieubai.core.replay import resume
from chieubai.games.tienlen.deal import Deal
from chieubai.games.tienlen.game import TIENLEN
from chieubai.games.tienlen.message_codes import PaymentReason
from chieubai.games.tienlen.payments import stuck, worth
from chieubai.games.tienlen.rules import RULEBOOK
from chieubai.games.tienlen.score_sheet import PRIZES
from chieubai.games.tienlen.sets import cuts, require_set
from tests.core.sheet_scorer import Scorer


def eventful_deal(rule_set, seed):
    """Play a deal with many bombs and stuck cards: the deck is barely shuffled, and players hoard and pass."""
    chance = Random(seed)
    options = [
        f"{option.name}={chance.choice(list(option.values))}" for option in RULEBOOK.options if chance.random() < 0.3
    ]
    rules, deck = RULEBOOK.read(" ".join([rule_set, *options])), list(range(52))
    runs = [deck[at : at + size] for size in [chance.choice([1, 2, 4])] for at in range(0, 52, size)]
    chance.shuffle(runs)
    deck = [card for run in runs for card in run]
    deal = Deal(rules, [gather(deck[13 * seat : 13 * seat + 13]) for seat in range(rules.players)], 0)
    shyness = [chance.choice([0, 0, 0.9]) for _ in range(4)]
    while not deal.over:
        legal = deal.view(seat := deal.due[0]).legal
        plays = [move for move in legal if move != "pass"]
        deal.apply(
            seat, "pass" if "pass" in legal and (not plays or chance.random() < shyness[seat]) else chance.choice(plays)
        )
    return deal


def prize(played):
    kind = played.twos, played.size, worth(played)
    return next(f"prize.{name}" for name, scorer in PRIZES.items() if (scorer.twos, scorer.size, worth(scorer)) == kind)


def enter_cuts(scorer, deal):
    table, stacked = None, False
    for event in deal.events(0):
        if isinstance(event, RoundStarted):
            table, stacked = None, False
        elif isinstance(event, SetPlayed):
            played = require_set(read_cards(event.cards))
            if table and cuts(played, table[1], deal.rules):
                scorer.tap(*(["stacked"] if stacked else ["cut", f"#{table[0]}"]), f"#{event.seat}", prize(table[1]))
                stacked = True
            table = event.seat, played


def enter(deal):
    """Enter what the players saw happen, without looking at what the referee paid."""
    scorer, position = Scorer("tienlen", deal.rules.text), deal.position
    if not deal.history:
        return scorer.tap("instant", f"#{deal.winner}")
    enter_cuts(scorer, deal)
    for seat, twos in position.ended_on_twos:
        scorer.tap("on_twos", f"#{seat}", prize(twos))
    for seat in position.frozen:
        scorer.tap("frozen", f"#{seat}")
    for seat in position.out:
        if (scorer.question or "").startswith("place"):
            scorer.tap(f"#{seat}")
    while scorer.question == "cards_left":
        scorer.tap(position.hands[scorer.form["question"]["seats"][0]].bit_count())
    for seat, hand in enumerate(position.hands):
        for held in stuck(hand, deal.rules) if seat != deal.winner else []:
            scorer.tap("stuck", f"#{seat}", prize(held))
    return scorer.tap("blamed", f"#{position.not_blocked.seat}") if position.not_blocked else scorer


@pytest.mark.parametrize("deals", [300, pytest.param(5000, marks=pytest.mark.full)])
def test_entering_a_deal_gives_the_coins_that_its_replay_does(deals):
    reasons = Counter()
    for rule_set in RULEBOOK.rule_sets:
        for seed in range(deals):
            record = (deal := eventful_deal(rule_set.name, seed)).record().text()
            assert enter(deal).points == net_coins(resume(TIENLEN, record).transfers, deal.seats), record
            reasons.update(paid.reason for paid in deal.transfers)
    assert set(reasons) == set(PaymentReason)


@pytest.mark.parametrize(
    ("rules", "taps", "points"),
    [
        ("standard", ["#2", "#0", "#3"], [10, -20, 20, -10]),
        ("count", ["#1", 3, "all_left", 5], [-6, 68, -52, -10]),
        ("winner players=3", ["#0"], [40, -20, -20]),
        ("northern players=2", ["#1", 7], [-14, 14]),
    ],
)
def test_a_usual_deal_takes_five_taps_with_save(rules, taps, points):
    scorer = Scorer("tienlen", rules).tap(*taps)
    assert (scorer.points, scorer.taps + 1 <= 5) == (points, True)


def test_stuck_cards_that_cost_nothing_are_pointed_out():
    scorer = Scorer("tienlen", "standard").tap("#0", "#1", "#2", "stuck", "#2", "prize.red_two")
    assert (scorer.points, [(note["key"], note["seats"]) for note in scorer.form["notes"]]) == (
        [20, 10, -10, -20],
        [("sheet.spared", [2])],
    )


@pytest.mark.parametrize(
    ("stuck", "queried"),
    [
        (["#1", "prize.red_two", "stuck", "#2", "prize.mixed_twos"], []),
        (["#1", "prize.four"], [1]),
        (["#1", "prize.red_two", "stuck", "#2", "prize.red_twos"], [2]),
    ],
)
def test_stuck_cards_that_nobody_could_have_held_are_queried(stuck, queried):
    scorer = Scorer("tienlen", "count").tap("#0", 1, 5, 5, "stuck", *stuck)
    assert [(note["key"], *note["seats"]) for note in scorer.form["notes"]] == [
        ("sheet.too_many", at) for at in queried
    ]


def test_mending_who_went_out_keeps_the_blame_and_the_counts():
    scorer = Scorer("tienlen", "must_block=on").tap("#0", "#1", "#2", "blamed", "#1")
    assert scorer.take_out("order").tap("#0", "#1", "#3").points == [20, -20, 0, 0]
    assert scorer.take_out("order").tap("#1", "#0", "#3").question == "blamed.who"  # a winner can't be to blame
    scorer = Scorer("tienlen", "count").tap("#0", 1, 2, 3).take_out("order").tap("#1")
    assert (scorer.form["question"]["seats"], scorer.tap(5).points) == ([0], [-10, 20, -4, -6])


@pytest.mark.parametrize(
    ("mend", "as_if"),
    [
        ("prize.red_two", ["cut", "#0", "#1", "prize.red_two", "stacked", "#2", "prize.four"]),
        ("cut.none", ["cut", "#1", "#2", "prize.four"]),
    ],
)
def test_mending_a_cut_keeps_the_one_stacked_on_it(mend, as_if):
    scorer = Scorer("tienlen", "standard").tap("cut", "#0", "#1", "prize.black_two", "stacked", "#2", "prize.four")
    assert scorer.take_out("cut.was").tap(mend).form == Scorer("tienlen", "standard").tap(*as_if).form
