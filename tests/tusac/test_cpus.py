"""These tests cover the moves of Tứ Sắc's CPUs."""

from random import Random

import pytest

from chieubai.games.tusac.plugin import PLUGIN
from chieubai.plugin import LEVELS
from tests.tusac.deals import EIGHTEEN, TWELVE, dealt


def choice(level, deal, seat):
    return PLUGIN.levels[level](deal.view(seat), Random(0), 0.2)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["standard", "traditional"])
def test_every_cpu_goes_out_when_it_can(level, rules):
    assert choice(level, dealt("Hr", f"{EIGHTEEN} Rr Cr", rules=rules, moves="0: discard Hr"), 1) == "out"


@pytest.mark.parametrize("level", LEVELS)
def test_every_cpu_discards_rubbish(level):
    assert choice(level, dealt(f"{EIGHTEEN} Rr Cr Pr"), 0) in ("discard Pr", "discard Rr", "discard Cr")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_near_group_is_kept(level):
    assert choice(level, dealt(f"{EIGHTEEN} Rr Cr Pr"), 0) == "discard Pr"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_take_that_sheds_rubbish_is_made(level):
    deal = dealt("Hr", f"{TWELVE} Rr Cr Ar Pr Pg Cw Aw Er", moves="0: discard Hr")
    assert choice(level, deal, 1) == "take Rr Cr"
