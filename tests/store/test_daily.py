"""Tests the daily deal after the clock has been ahead and then set right."""

import pytest

from chieubai.coach.daily import day_of
from chieubai.store.errors import StaleTable
from chieubai.store.models import DAY_S
from tests.store.stores import STORES
from tests.table.harness import START, TableHarness

pytestmark = pytest.mark.parametrize("store", STORES, indirect=True)

TODAY = day_of(START)


def connect(store, days):
    """Opens the daily table while the clock is so many days after START. Gives the evening and the page."""
    store.now = START + days * DAY_S
    it = TableHarness(store.claim_table(store.open_own_table("lan", "tienlen", "daily")))
    it.restart(after=days * DAY_S)
    page = it.connect()
    store.keep(it)
    return it, page


def make_a_move(store, it, page):
    it.until(lambda: page.state["scene"]["legal"])
    page.move(page.state["scene"]["legal"][0])
    store.keep(it)


@pytest.mark.parametrize("days_ahead", [1, 400])
def test_todays_deal_comes_and_so_does_each_days_after_it(store, days_ahead):
    make_a_move(store, *connect(store, days_ahead))
    assert connect(store, 0)[1].state["deal"] == TODAY
    page = connect(store, days_ahead)[1]
    assert (page.state["deal"], page.state["moved"]) == (TODAY + days_ahead, 1)


def test_a_deal_that_the_wrong_clock_cut_short_goes_on(store):
    make_a_move(store, *connect(store, 0))
    connect(store, 2)
    make_a_move(store, *connect(store, 0))
    page = connect(store, 0)[1]
    assert (page.state["deal"], page.state["moved"], store.past_deals("lan", None, 9)) == (TODAY, 2, [])


def test_a_table_left_open_until_a_day_that_was_dealt_already_must_be_loaded_again(store):
    connect(store, 1)
    it, _ = connect(store, 0)
    it.wait(DAY_S)
    it.connect()
    with pytest.raises(StaleTable):
        store.keep(it)
