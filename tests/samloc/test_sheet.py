"""Tests that Sâm lốc's score sheet pays a deal as the referee does, in a few taps."""

from random import Random

import pytest

from chieubai.climbing.events import FailedToBlock, InstantWin
from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal
from chieubai.games.samloc.payments import CardsLeft
from tests.core.sheet_scorer import Scorer
from tests.samloc.deals import rich_deal, some_move


def enter(deal):
    """Tap in what happened, as a scorer who watched the deal would."""
    scorer, caller, winner = Scorer("samloc", deal.rules.text), deal.board.caller, deal.winner
    if any(isinstance(event, InstantWin) for event in deal.events(0)):
        return scorer.tap("instant", f"#{winner}")
    if caller is not None and winner is not None:
        return scorer.tap("sam", f"#{caller}", "made" if winner == caller else f"#{winner}")
    for cut in (paid for paid in deal.transfers if paid.reason == "cut"):
        doublings = (cut.amount // deal.rules.coins.cut).bit_length() - 1
        scorer.tap("cut", f"#{cut.payer}", f"#{cut.payee}", *[f"double.{deal.rules.pair_of_twos}"] * doublings)
    if winner is None:
        return scorer.tap("on_twos", f"#{deal.board.turn}")
    scorer.tap(f"#{winner}")
    for seat, left in enumerate(map(CardsLeft.of, deal.hands)):
        scorer.tap(*["all_left" if left.cards == 10 else left.cards] * (seat != winner))
        scorer.tap(*["two", f"#{seat}"] * left.twos, *["four", f"#{seat}"] * left.fours)
    for event in deal.events(0):
        if isinstance(event, FailedToBlock) and deal.seats > 2:
            scorer.tap("den", f"#{event.seat}")
    return scorer


def test_any_deal_is_paid_as_the_referee_pays_it():
    for seed in range(300):
        deal = rich_deal(chance := Random(seed))
        while not deal.over:
            deal.apply(deal.due[0], some_move(deal, chance))
        scorer = enter(deal)
        assert (scorer.points, scorer.form["notes"]) == (net_coins(deal.transfers, deal.seats), [])


@pytest.mark.parametrize(
    ("taps", "points"),
    [
        ("#1 3 all_left 5", [-3, 28, -20, -5]),
        ("#1 3 4 5 two #3 den #0", [-22, 22, 0, 0]),
        ("cut #0 #2 double.safe #1 3 4 5", [-43, 12, 36, -5]),
        ("sam #2 made", [-20, -20, 60, -20]),
        ("sam #2 #3", [0, 0, -60, 60]),
    ],
)
def test_these_taps_give_these_points(taps, points):
    assert Scorer("samloc", "").tap(*(int(it) if it.isdigit() else it for it in taps.split())).points == points


@pytest.mark.parametrize("entry", [{"winner": 1, "den": 1}, {"caller": 2, "blocker": 2}, {"twos": [7]}])
def test_an_impossible_entry_is_refused(entry):
    with pytest.raises(Refusal):
        Scorer("samloc", "").ask(entry)
