"""Tests the phone's Python as it hosts a shared table, and as it takes in a guest's deals."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from chieubai.core.record_links import pack
from chieubai.phone import hosted_table
from tests.phone.test_app import Phone
from tests.store.stores import won
from tests.tienlen.deals import dealt


class Page:
    """One page's end of a connection to the phone's Python."""

    def __init__(self, connect):
        self.replies = asyncio.Queue()
        self._tell = connect(self.replies.put_nowait)

    def send(self, kind, **fields):
        self._tell(json.dumps({"type": kind} | fields))

    async def next_of(self, *kinds):
        """Returns the next reply of one of these types, or None if the connection closes first."""
        while text := await asyncio.wait_for(self.replies.get(), 30):
            if (reply := json.loads(text))["type"] in kinds:
                return reply
        return None

    async def code(self):
        self.send("invite")
        return (reply := await self.next_of("invitation")) and reply["code"]


@asynccontextmanager
async def hosting(tmp_path):
    phone = Phone(tmp_path)
    wanted = json.dumps({"type": "host", "game": "tienlen", "name": "Bà", "title": "Nhà bà ngoại"})
    code = json.loads(await phone.app.create_table(wanted, "keys"))["code"]
    await (host := Page(lambda post: phone.app.host(code, post))).next_of("company")
    yield phone, code, host
    await phone.app.step_aside()


def guest(phone, code, key, name=""):
    return Page(lambda post: phone.app.admit(code, key, name, post))


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(hosted_table, "LEASE_S", 600)


def test_a_removal_renews_the_code_and_only_members_keep_the_old_one(tmp_path):
    async def play():
        async with hosting(tmp_path) as (phone, old, host):
            rude, polite = guest(phone, old, "a", "Tèo"), guest(phone, old, "b", "Lan")
            number = (await rude.next_of("company"))["you"]
            await polite.next_of("company")
            host.send("remove", person=number)
            assert (await rude.next_of("refused"))["code"] == "removed"
            new = await polite.code()
            assert new not in (old, None)
            assert json.loads(await phone.app.table_keys(old)) == {"keys": "keys", "codes": [new, old]}
            arrivals = [(old, "b", ""), (old, "c", "Tèo"), (new, "a", "Tèo"), (new, "d", "Hoa")]
            answers = [await guest(phone, *it).next_of("company", "refused") for it in arrivals]
            assert [it.get("code") for it in answers] == [None, "no_table", "removed", None]

    asyncio.run(play())


def test_someone_who_played_and_left_cannot_come_back_by_a_replaced_link(tmp_path):
    async def play():
        async with hosting(tmp_path) as (phone, old, host):
            number = (await (rude := guest(phone, old, "a", "Tèo")).next_of("company"))["you"]
            host.send("new_deal", deal=0)
            await rude.next_of("state")
            rude.send("new_link")
            assert (await rude.next_of("refused"))["code"] == "not_host"
            rude.send("remove", person=number)
            await rude.next_of()
            host.send("new_link")
            assert await host.code() != old
            assert (await guest(phone, old, "a", "Tèo").next_of("company", "refused"))["code"] == "no_table"

    asyncio.run(play())


def test_guests_are_connected_only_while_the_host_is_and_the_table_outlasts_a_backup(tmp_path):
    async def play():
        async with hosting(tmp_path) as (phone, code, host):
            await (lan := guest(phone, code, "a", "Lan")).next_of("company")
            host.send("new_deal", deal=0)
            hand = (await lan.next_of("state"))["scene"]["hand"]
            host.send("remove", person=4)
            assert (await lan.next_of(), await guest(phone, code, "a").next_of("company")) == (None, None)
            await phone.app.back_up(file := str(tmp_path / "backup.zip"), "{}")
        (tmp_path / "new").mkdir()
        await (phone := Phone(tmp_path / "new")).restore(file)
        await Page(lambda post: phone.app.host(code, post)).next_of("company")
        assert (await guest(phone, code, "a").next_of("state"))["scene"]["hand"] == hand
        assert [table["title"] for table in (await phone.ask("tables"))["tables"]] == ["Nhà bà ngoại"]
        await phone.app.step_aside()

    asyncio.run(play())


def test_a_table_whose_host_has_slept_closes_before_it_acts(tmp_path, monkeypatch):
    async def play():
        async with hosting(tmp_path) as (phone, code, host):
            await (lan := guest(phone, code, "a", "Lan")).next_of("company")
            monkeypatch.setattr(hosted_table, "LEASE_S", -1)
            host.send("new_deal", deal=0)
            assert (await host.next_of("state"), await lan.next_of("state")) == (None, None)

    asyncio.run(play())


def test_a_guests_deal_joins_past_deals_once_and_a_bad_one_is_refused(tmp_path):
    async def add():
        phone, record = Phone(tmp_path), won().record()
        record.tags["Player1"] = "Lan"
        good = {"token": pack(record.text()), "seat": 1, "at": 1_800_000_000}
        bad = [{"token": pack(dealt().record().text())}, {"token": "junk"}, {"seat": 9}, {"at": None}]
        answers = [json.loads(await phone.app.add_guest_deal(json.dumps(good | it))) for it in [{}, {}, *bad]]
        assert [it.get("code") for it in answers] == [None, None, "bad_link", "bad_link", "no_seat", "bad_message"]
        (listed,) = (await phone.ask("coach/deals"))["deals"]
        assert (listed["deal"], listed["seat"], listed["at"]) == (good["token"], 1, good["at"])
        assert (await phone.ask("tables"))["tables"] == []
        assert "code" not in await phone.ask("coach/progress", game="tienlen")
        await phone.app.step_aside()

    asyncio.run(add())
