"""Tests the public Python API, `chieubai.api`."""

import io
import json

import pytest

from chieubai.api import Cpu, Deal, Error, games, read_deals
from tests.hosting import chieubai


@pytest.mark.parametrize("game", games())
@pytest.mark.parametrize("level", ["random", "easy", "casual", "medium", "hard"])
def test_a_deal_between_cpus_repeats_and_its_record_replays(game, level):
    def played():
        deal, cpu = Deal(game, "players=3", opener=1, seed=5), Cpu(game, level, seed=1)
        deal.tags["Player0"] = "Bà Tư"
        while not deal.over:
            deal.apply(deal.due[0], cpu.choose(deal.view(deal.due[0])))
        return deal

    deal = played()
    first, second = read_deals(io.StringIO(deal.record() + played().record()))
    assert (first.record(), first.tags, first.seats) == (second.record(), {"Player0": "Bà Tư"}, 3)
    assert Deal(game, "players=3", opener=1, seed=5).due == ([0, 1, 2] if game == "maubinh" else [1])
    answer = json.loads(chieubai("replay", "-", "--json", stdin=deal.record()).stdout)
    assert (answer["coins"], answer["winner"]) == (deal.coins, deal.winner)


def test_a_record_is_never_written_that_could_not_be_read():
    (deal := Deal("tusac")).tags |= {"game": "poker", "Round": 3}
    assert (deal.copy().game, deal.copy().tags) == ("tusac", {"Round": "3"})
    deal.tags["bad name"] = "x"
    with pytest.raises(Error, match="can't be 'bad name'"):
        deal.record()


def test_a_copy_and_a_view_stay_as_they_were():
    deal = Deal("Tiến lên", seed=1)
    view, copy = deal.view(deal.due[0]), deal.copy()
    deal.apply(view.seat, "ba bích")
    assert (deal.moves, copy.moves, copy.view(view.seat), len(view.hand)) == ([(view.seat, "3S")], [], view, 13)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Deal("poker"), "unknown game"),
        (lambda: Deal("tusac", "northern"), "unknown rule set"),
        (lambda: Deal("tusac", "players=2", opener=2), "no seat"),
        (lambda: Deal("tusac").view(-1), "no seat"),
        (lambda: Deal("tienlen", opener=0, seed=1).apply(0, "pass"), "may not pass"),
        (lambda: Deal.from_record(""), "no record"),
        (lambda: Deal.from_record('\n[Game "tusac"]'), "line 2: the Stock tag"),
        (lambda: Cpu("tusac", "expert"), "unknown level"),
        (lambda: Cpu("tusac", "hard", effort=-1), "effort"),
        (lambda: Cpu("tusac").choose(Deal("tienlen").view(0)), "plays tusac"),
        (lambda: Cpu("tusac").choose(Deal("tusac", opener=0).view(1)), "no move"),
    ],
)
def test_mistakes_raise_one_error_that_names_the_cause(attempt, message):
    with pytest.raises(Error, match=message):
        attempt()
