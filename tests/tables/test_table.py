import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from chieubai.game.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.tables import pacing
from chieubai.tables.database import Database
from chieubai.tables.lobby import MAX_PAGES_A_PERSON, Lobby
from chieubai.tables.store import Store
from chieubai.tables.watcher import Watcher
from tests.hosting import put_deal
from tests.tienlen.deals import about_to_freeze, about_to_go_out, cut_coming, dealt, play
from tests.tusac import deals as tusac

CUT = "3S 3C 4S 4C 5S 5C"
ME = Watcher(print)


class Home:
    """A store, and a page's view of one table in it."""

    def __init__(self, path):
        self.path, self.database = path, Database(path)
        self.store = Store(self.database)
        self.lobby = Lobby(self.store, GAMES)
        self.told = []

    def visit(self, scenario, deal=None, purses=(), kit=GAMES["tienlen"]):
        async def run():
            if deal:
                await put_deal(self.store, await self.store.open_table("key", kit.game.name), deal, purses)
            self.page = Watcher(self.told.append)
            async with asyncio.timeout(60), self.lobby.sit("key", kit, self.page) as table:
                await scenario(table)

        asyncio.run(run())
        return self.told[-1]

    def reopened(self):
        return self.visit(lambda table: asyncio.sleep(0))

    def query(self, sql):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute(sql).fetchall()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(pacing, "rest", lambda *_: 3600)
    made = Home(tmp_path / "db")
    yield made
    made.database.close()


def test_a_first_visit_is_dealt_a_first_deal_that_is_there_on_the_second(home):
    first = home.reopened()
    assert (first["deal"], sum(first["purses"]), home.reopened()) == (1, 4000, first)
    assert "Leader" not in home.query("SELECT record FROM deals")[0][0]


def test_new_deal_voids_the_deal_but_cuts_stand_and_the_same_seat_leads(home):
    async def scenario(table):
        await table.move(ME, 1, 1, CUT)
        await table.new_deal(ME, 1)

    state = home.visit(scenario, cut_coming())
    assert state["previous"] == {"void": True, "coins": [20, 0, 0, -20], "refilled": []}
    (old,), (new,) = home.query("SELECT record FROM deals ORDER BY number")
    assert ('[Void "yes"]' in old, '[Leader "3"]' in new, "Void" in new) == (True, True, False)
    assert home.query("SELECT payer, payee, amount FROM transfers WHERE deal = 1") == [(3, 0, 20)]


def test_the_three_of_spades_still_opens_if_no_deal_has_been_finished(home):
    home.visit(lambda table: table.new_deal(ME, 1), dealt("3S", leader=None, moves="3S"))
    assert "Leader" not in home.query("SELECT record FROM deals WHERE number = 2")[0][0]


def test_once_someone_is_out_new_deal_plays_the_deal_out_and_the_winner_leads(home):
    state = home.visit(lambda table: table.new_deal(ME, 1), play(about_to_go_out(), "2H"))
    (old,), (new,) = home.query("SELECT record FROM deals ORDER BY number")
    assert (state["previous"]["void"], "Void" in old, '[Leader "0"]' in new) == (False, False, True)
    assert {"last", "third"} <= {reason for (reason,) in home.query("SELECT reason FROM transfers WHERE deal = 1")}


def test_skipping_is_only_for_a_seat_that_is_out(home):
    async def scenario(table):
        with pytest.raises(Refusal, match="only once you are out"):
            await table.skip(ME, 1)
        await table.move(ME, 1, home.told[-1]["turn"], "2H")
        await table.skip(ME, 1)

    state = home.visit(scenario, about_to_go_out())
    assert (state["over"], state["purses"]) == (True, home.reopened()["purses"])


def test_a_purse_may_dip_during_a_deal_and_is_refilled_when_it_ends(home):
    state = home.visit(lambda table: table.move(ME, 1, 1, CUT), cut_coming(), [1000, 1000, 1000, 5])
    assert (state["purses"][3], state["refilled"], home.reopened()["purses"][3]) == (-15, [], -15)
    assert home.visit(lambda table: table.new_deal(ME, 1))["previous"]["refilled"] == [3]


def test_an_empty_purse_is_refilled_once_and_the_table_is_told(home):
    state = home.visit(lambda table: table.move(ME, 1, 4, "2S 2H"), about_to_freeze(), [1000, 80, 61, 10])
    assert (state["purses"], state["refilled"]) == ([1210, 1000, 1, 1000], [1, 3])
    assert (home.reopened()["purses"], home.told[-1]["refilled"]) == (state["purses"], [1, 3])
    assert home.query("SELECT payee, amount FROM transfers WHERE payer IS NULL") == [(1, 1000), (3, 1060)]


def test_a_move_that_cannot_be_saved_is_refused_unseen_and_can_be_made_later(home):
    async def scenario(table):
        await home.database.run(lambda db: db.execute("PRAGMA query_only = ON"))
        for change in (
            table.move(ME, 1, 1, CUT),
            table.new_deal(ME, 1),
            table.change_settings(home.page, {"level": "hard"}),
        ):
            with pytest.raises(Refusal, match="could not save"):
                await change
        await table.refresh(home.page)
        assert home.told[1:] == [home.told[0] | {"first_event": 2, "events": []}]
        await home.database.run(lambda db: db.execute("PRAGMA query_only = OFF"))
        await table.move(ME, 1, 1, CUT)

    assert home.visit(scenario, cut_coming())["purses"] == [1020, 1000, 1000, 980]


def test_two_pages_making_the_same_move_make_it_once(home):
    async def scenario(table):
        results = await asyncio.gather(*(table.move(ME, 1, 1, CUT) for _ in range(2)), return_exceptions=True)
        assert (results[0], results[1].code) == (None, "stale")

    assert home.visit(scenario, cut_coming())["purses"][0] == 1020


def test_over_many_deals_every_purse_is_the_sum_of_its_transfers(home, monkeypatch):
    monkeypatch.setattr(pacing, "rest", lambda *_: 0)

    async def scenario(table):
        while (state := home.told[-1])["deal"] < 6:
            if state["over"]:
                await table.new_deal(ME, state["deal"])
            elif state["scene"]["legal"]:
                await table.move(ME, state["deal"], state["turn"], state["scene"]["legal"][0])
            await asyncio.sleep(0.001)

    home.visit(scenario)
    paid = "SELECT total(amount) FROM transfers WHERE"
    sums = home.query(f"SELECT coins, 1000 + ({paid} payee = account) - ({paid} payer = account) FROM purses")
    assert len(sums) == 4
    assert all(purse == total for purse, total in sums)


def test_a_cpu_that_fails_is_reported_and_tried_again(home, monkeypatch):
    monkeypatch.setattr(pacing, "rest", lambda *_: 0)
    answers = iter([None, "pass", "pass", "pass"])
    kit = replace(GAMES["tienlen"], levels={"medium": lambda *_: next(answers).strip()})

    async def scenario(table):
        for _ in range(3000):
            if home.told[-1].get("turn") == 4:
                return
            await asyncio.sleep(0.01)

    assert home.visit(scenario, dealt("3S", moves="3S"), kit=kit)["turn"] == 4
    assert home.told[1]["code"] == "fault"


def test_a_damaged_deal_is_refused_and_left_as_it_is(home):
    home.reopened()
    asyncio.run(home.database.run(lambda db: db.execute("UPDATE deals SET record = 'scribble'")))
    with pytest.raises(Refusal, match="damaged"):
        home.reopened()
    assert home.query("SELECT record FROM deals") == [("scribble",)]


def test_a_table_takes_only_so_many_pages(home):
    async def open_pages(count):
        async with home.lobby.sit("key", GAMES["tienlen"], Watcher(home.told.append)):
            if count > 1:
                await open_pages(count - 1)

    with pytest.raises(Refusal, match="pages already"):
        asyncio.run(open_pages(MAX_PAGES_A_PERSON + 1))
    assert len(home.told) == MAX_PAGES_A_PERSON


def test_fewer_seats_keep_their_purses_and_a_missing_winner_does_not_lead(home):
    async def scenario(table):
        await table.change_settings(home.page, {"rules": "players=2 instant_wins=off"})
        await table.new_deal(ME, 1)
        await table.change_settings(home.page, {"rules": "northern"})
        await table.new_deal(ME, 2)

    assert home.visit(scenario, cut_coming(), [1, 2, 3, 4])["purses"] == [1, 2, 3, 4]
    assert [len(state["purses"]) for state in home.told] == [4, 4, 2, 2, 4]


def test_an_offer_is_told_and_paced_alike_whether_or_not_a_cpu_could_claim(tmp_path, monkeypatch):
    def told_and_rested(name, *others):
        home, rests = Home(tmp_path / name), []
        monkeypatch.setattr(pacing, "rest", lambda pace, news, dealt: rests.append(list(news)) or 0.05)
        kit = replace(GAMES["tusac"], levels={"medium": lambda view, *_: view.legal[-1]})

        async def scenario(table):
            await table.move(ME, 1, 0, "discard Hr")
            while home.told[-1]["turn"] < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

        home.visit(scenario, tusac.dealt(f"{tusac.EIGHTEEN} Hr Ar Ar", *others, stock="Er"), kit=kit)
        home.database.close()
        return home.told[:3], rests[:3]

    assert told_and_rested("nobody") == told_and_rested("all", "Hr", "Rr Cr", "Hr Hr")


def test_a_win_is_saved_with_its_claim_though_it_is_shown_after_a_pause(home):
    deal = tusac.dealt(f"{tusac.EIGHTEEN} Rr Cr", "", "", "Hr", dealer=3, moves="3: discard Hr")
    state = home.visit(lambda table: table.move(ME, 1, 1, "out"), deal, kit=GAMES["tusac"])
    assert (state["over"], home.query("SELECT coins FROM purses")) == (False, [(1021,), (993,), (993,), (993,)])
    assert home.visit(lambda table: asyncio.sleep(0), kit=GAMES["tusac"])["purses"] == [1021, 993, 993, 993]
