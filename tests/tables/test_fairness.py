"""Nobody at a shared table can get out of a loss, take the table over, or hurry the players."""

import pytest

from chieubai.tables import attendance, shared
from chieubai.tables.company import MAX_PEOPLE
from tests.tables.evening import LAN, MINH, refused, until
from tests.tienlen.deals import about_to_freeze, dealt, play


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_S", 0.2)


async def drop(it, guest, seen_by):
    await it.go(guest)
    await until(lambda: seen_by.company["people"][guest.person - LAN]["away"])


@pytest.mark.parametrize("how", ["removed", "dropped", "left"])
def test_a_deal_is_played_out_unless_everyone_dealt_in_agrees(evening, how):
    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh")
        await (drop(it, minh, lan) if how == "dropped" else it.table.dismiss(lan if how == "removed" else minh, MINH))
        await it.table.new_deal(lan, 1)
        (first,) = (await it.table.scores())["deals"][:1]
        assert (first["void"], any(first["coins"].values())) == (False, True)
        told = next(message for message in lan.heard if message.get("deal") == 2)["previous"]
        assert (told["void"], told["coins"][0]) == (False, first["coins"][LAN])

    evening(scenario)


def test_a_deal_that_everyone_gives_up_is_void_and_marked_so(evening):
    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh")
        await it.table.new_deal(minh, 1)
        await drop(it, minh, lan)
        await it.table.new_deal(lan, 1)
        assert (await it.table.scores())["deals"][0] == {
            "deal": 1,
            "coins": {LAN: 0, MINH: 0, 2: 0, 3: 0},
            "void": True,
        }

    evening(scenario)


@pytest.mark.parametrize("how", ["removed", "left"])
def test_the_maker_can_always_come_back_as_host(evening, how):
    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh")
        if how == "left":
            await it.table.dismiss(lan, LAN)
        await it.go(lan)
        await until(lambda: minh.company["host"] == MINH)
        if how == "removed":
            await it.table.dismiss(minh, LAN)
        lan = await it.come("Lan", "Lan" if how == "left" else None)
        assert {message["host"] for message in lan.heard if message["type"] == "company"} == {LAN}
        await refused("not_host", it.table.dismiss(minh, LAN))

    evening(scenario)


def test_only_open_pages_count_toward_the_people_at_once(evening):
    async def scenario(it):
        _, minh = await it.begin(dealt(), "Lan", "Minh")
        await it.go(minh)
        crowd = [await it.come(f"guest {n}", "Guest") for n in range(MAX_PEOPLE - 1)]
        await refused("table_full", it.come("late", "Late"))
        await it.go(crowd[-1])
        await it.come("late", "Late")
        await refused("table_full", it.come(f"guest {MAX_PEOPLE - 2}"))
        assert (await it.come("Minh")).state["seat"] == 1  # a crowd never locks a player out of their own hand

    evening(scenario)


def test_a_watcher_starts_the_next_deal_only_when_no_player_is_left(evening):
    async def scenario(it):
        (lan,) = await it.begin(play(about_to_freeze(), "2S 2H"), "Lan")
        hoa = await it.come("hoa", "Hoa")
        assert hoa.company["dealers"] == [LAN]
        await refused("not_seated", it.table.new_deal(hoa, 1))
        await drop(it, lan, hoa)
        await it.table.new_deal(hoa, 1)
        assert hoa.state["deal"] == 2

    evening(scenario)


def test_the_time_that_a_page_was_silent_counts_toward_its_grace(evening, monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_S", 1000)

    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh")
        minh.silent_for = 1000
        await drop(it, minh, lan)
        assert lan.company["people"][1]["away"] == "dropped"

    evening(scenario)


def test_a_player_who_has_walked_away_does_not_hold_the_next_deal_back(evening, monkeypatch):
    monkeypatch.setattr(shared, "PATIENCE_S", 0.05)

    async def scenario(it):
        await it.begin(about_to_freeze(), "Lan")
        hoa = await it.come("hoa", "Hoa")
        await until(lambda: hoa.state["over"])
        await it.table.new_deal(hoa, 1)
        assert hoa.state["seat"] == 1

    evening(scenario)
