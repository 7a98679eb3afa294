"""A player who is alone needn't sit through what can't concern them, and learns nothing from the timing."""

from random import Random

import pytest

from chieubai.registry import GAMES
from tests.table.harness import TableHarness
from tests.tienlen.deals import dealt


def shuffled(seed, rules="traditional"):
    return GAMES["tusac"].game.shuffle(rules, 0, Random(seed))


def about_to_turn(rules):
    """Returns a table at which the player takes the stock's next card, unless a CPU claims the one on offer."""
    harness, me = TableHarness.alone(shuffled(1, rules))
    while not (me.state["scene"]["at_stock_next"] and not me.due):
        me.make_some_move() if me.due else harness.step()
    return harness, me


@pytest.mark.parametrize("rules", ["standard", "traditional"])
def test_a_tap_ends_the_pause_and_changes_nothing_else(rules):
    (patient, waiting), (hurried, tapping) = about_to_turn(rules), about_to_turn(rules)
    turn = tapping.state["turn"]
    tapping.send("hurry")
    assert hurried.until(lambda: tapping.state["turn"] > turn) == 0
    assert patient.until(lambda: waiting.state["turn"] > turn) > 0
    assert tapping.state == waiting.state


def test_a_late_tap_does_not_end_the_next_pause():
    harness, me = TableHarness.alone(dealt("3S"))
    me.move("3S")
    me.send("hurry", turn=me.state["turn"] - 1)
    turn = me.state["turn"]
    assert harness.until(lambda: me.state["turn"] > turn) > 0


def test_a_shared_table_cannot_be_hurried():
    _, lan, _ = TableHarness.shared(shuffled(1), "Lan", "Minh")
    assert lan.try_to("hurry") == "bad_message"


def test_an_offer_that_the_player_cannot_claim_takes_as_long_whether_or_not_a_cpu_can():
    waits = {True: set(), False: set()}
    for seed in range(2, 5):
        harness, me = TableHarness.alone(shuffled(seed))
        while not me.state["over"]:
            turn, events, deal = me.state["turn"], [it["event"] for it in me.state["events"]], harness.deal()
            if me.due:
                me.make_some_move()
                continue
            cpu_can_claim = any(len(deal.view(seat).legal) > 1 for seat in deal.due)
            seconds = harness.until(lambda me=me, turn=turn: me.state["turn"] > turn)
            if events == ["discarded"]:
                waits[cpu_can_claim].add(round(seconds, 3))
    assert waits[True] == waits[False] == {0.675}
