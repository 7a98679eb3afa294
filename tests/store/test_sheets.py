"""Tests score sheets, as a page asks for them, in every kind of store."""

import asyncio
import json

import msgspec
import pytest

from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.server.api import MAX_BODY_BYTES
from chieubai.service import sheets
from chieubai.service.service import Service
from chieubai.store.sql.cleanup import SETTINGS_KEPT_S
from tests.core.test_sheets import SAMPLE
from tests.store.stores import STORES

pytestmark = pytest.mark.parametrize("store", STORES, indirect=True)

SHEET = SAMPLE["chieubai.sheet.a"]
FIRST, SECOND = SHEET["rows"]
CORRECTED = FIRST | {"entry": {"order": [0, 2, 3]}, "points": [20, -20, 10, -10]}


class Page:
    def __init__(self, store, player="lan"):
        self._service, self._player = Service(GAMES, store.store, None), player

    async def request(self, path, **fields):
        try:
            return msgspec.to_builtins(await self._service.answer(path, self._player, json.dumps(fields)))
        except Refusal as refusal:
            return {"code": refusal.code}

    def ask(self, name, **fields):
        return asyncio.run(self.request(f"sheets/{name}", **fields))

    def edit(self, kind, edit_id, **fields):
        return self.ask("edit", sheet_id="a", edit={"type": kind, "id": edit_id, **fields})

    def sheet(self, sheet_id="a"):
        return self.ask("open", sheet_id=sheet_id)["sheet"]

    def listed(self):
        return {it["id"]: it["totals"] for it in self.ask("list")["sheets"]}


@pytest.fixture
def page(store):
    (it := Page(store)).ask("add", sheet=SHEET)
    return it


def test_released_sheets_open_whole_and_only_for_their_player(store, page):
    page.ask("add", sheet=SAMPLE["chieubai.sheet.b"])
    assert all(page.sheet(it["id"]).items() >= it.items() for it in SAMPLE.values())
    assert list(page.listed().items()) == [("a", [140, -74, -46, -20]), ("b", [22, -22])]
    other = Page(store, "minh")
    other.ask("delete", sheet_id="a", version=1)
    assert (other.listed(), other.edit("row", "e", was=FIRST, row=None)) == ({}, {"code": "no_sheet"})
    assert page.sheet()["rows"] == SHEET["rows"]


def test_deals_saved_at_the_same_moment_are_all_kept(page):
    async def together():
        edits = [{"type": "row", "id": f"e{n}", "was": None, "row": FIRST | {"id": f"n{n}"}} for n in range(8)]
        await asyncio.gather(*(page.request("sheets/edit", sheet_id="a", edit=edit) for edit in edits * 2))

    asyncio.run(together())
    assert sorted(row["id"] for row in page.sheet()["rows"]) == [*(f"n{n}" for n in range(8)), "r1", "r2"]


def test_an_edit_that_is_sent_again_is_not_made_again(page):
    new = FIRST | {"id": "r3"}
    last = page.edit("row", "save", was=None, row=new)["sheet"]["last"]
    undone = page.edit("undo", "undo", last=last)
    assert undone["sheet"]["rows"] == [FIRST, SECOND]
    assert page.edit("undo", "undo", last=last) == page.edit("row", "save", was=None, row=new) == undone


@pytest.mark.parametrize(
    ("was", "row", "after"),
    [
        (None, FIRST | {"id": "r3"}, [FIRST, SECOND, FIRST | {"id": "r3"}]),
        (FIRST, CORRECTED, [CORRECTED, SECOND]),
        (FIRST, None, [SECOND]),
    ],
    ids=["added", "mended", "deleted"],
)
def test_undo_can_be_undone(page, was, row, after):
    seen = [page.edit("row", "e", was=was, row=row)["sheet"]]
    for n in range(3):
        seen.append(page.edit("undo", f"u{n}", last=seen[-1]["last"])["sheet"])
    assert [(it["rows"], it["last"]["undone"]) for it in seen] == [(after, False), ([FIRST, SECOND], True)] * 2


def test_nothing_overwrites_what_its_page_has_not_seen(page):
    stale = page.edit("row", "e1", was=SECOND, row=None)
    page.edit("row", "e2", was=FIRST, row=CORRECTED)
    assert [
        page.edit("row", "e3", was=FIRST, row=FIRST | {"points": [1, -1, 0, 0]}),
        page.edit("row", "e4", was=FIRST, row=None),
        page.edit("undo", "e5", last=stale["sheet"]["last"]),
        page.ask("delete", sheet_id="a", version=stale["version"]),
    ] == [{"code": "sheet_changed"}] * 4
    page.edit("settings", "e6", names=["Lan", None, None, None], rules="count")
    now = page.edit("settings", "e7", names=[None, "Minh", None, None], rules=None)
    assert [now["sheet"][it] for it in ("rows", "rules")] == [[CORRECTED], "count"]
    assert now["sheet"]["names"][:3] == ["Lan", "Minh", "007"]
    for _ in range(2):
        assert (page.ask("delete", sheet_id="a", version=now["version"]), page.listed()) == ({"id": "a"}, {})


@pytest.mark.parametrize(
    "change",
    [
        {"rows": [FIRST]},
        {"rows": [SECOND, FIRST]},
        {"rows": [FIRST | {"entry": {"order": [2, 0, 3, 1]}}, SECOND]},
        {"rows": [FIRST, SECOND, FIRST | {"id": "r3"}]},
        {"names": ["Lan", *SHEET["names"][1:]]},
        {"rules": "count"},
    ],
)
def test_copies_that_differ_at_all_are_both_kept_once(store, page, change):
    async def two_tabs():
        return await asyncio.gather(*(page.request("sheets/add", sheet=SHEET | change) for _ in range(2)))

    assert sorted((it["id"], it["kept_both"]) for it in asyncio.run(two_tabs())) == [("a-2", False), ("a-2", True)]
    assert list(page.listed()) == ["a", "a-2"]
    assert page.sheet().items() >= (SHEET | {"copied_at": None}).items()
    assert page.sheet("a-2").items() >= (change | {"copied_at": int(store.now) * 1000}).items()


def test_a_sheet_that_is_sent_again_after_it_was_changed_is_no_new_copy(page):
    page.edit("row", "e", was=FIRST, row=CORRECTED)
    assert (page.ask("add", sheet=SHEET)["id"], page.listed()) == ("a", {"a": [150, -74, -56, -20]})


def test_sheets_are_exported_outlast_clearing_and_are_erased(store, page):
    store.open_own_table("lan", "tienlen", "own")
    store.now += 2 * SETTINGS_KEPT_S
    store.clear_unplayed([])
    assert asyncio.run(page.request("community/export"))["rows"]["score_sheets"] == [{"body": page.sheet()}]
    store.erase("lan")
    store.open_own_table("lan", "tienlen", "own")  # SQLite gives them the same row id again
    assert page.listed() == {}


def test_what_no_page_would_send_is_refused(page):
    before = page.ask("open", sheet_id="a")
    changes = [
        {"format": 2},
        {"id": "a%"},
        {"id": "a\n"},
        {"names": ["Lan"]},
        {"names": ["x" * 201] * 4},
        {"names": ["Lan", "Minh"]},
        {"rows": [FIRST, FIRST]},
        {"rows": [FIRST | {"points": [1.5, 0, 0, 0]}]},
        {"at": 10**16},
    ]
    answers = [
        *(page.ask("add", sheet=SHEET | change) for change in changes),
        *(page.ask(name) for name in ("add", "open", "edit", "delete")),
        page.edit("row", "e", was=None, row=None),
        page.edit("row", "e", was=FIRST, row=FIRST | {"points": [1, -1]}),
        page.edit("settings", "e", names=["Lan", "Minh"], rules=None),
    ]
    assert answers == [{"code": "bad_message"}] * len(answers)
    assert "code" in page.ask("add", sheet=SHEET | {"game": "chess"})
    assert "code" in page.edit("settings", "e", names=[None] * 4, rules="no such rules")
    assert (page.ask("open", sheet_id="a"), list(page.listed())) == (before, ["a"])


def test_limits_lie_above_a_tet_and_a_full_sheet_can_still_be_trimmed(page, monkeypatch):
    # Ten days of 250 deals, each with every kind of fact.
    tet = SHEET | {"id": "tet", "rows": [SECOND | {"id": f"{n:013}"} for n in range(2500)]}
    assert len(msgspec.json.encode(tet)) < sheets.MAX_SHEET_BYTES < MAX_BODY_BYTES - 1000
    assert page.ask("add", sheet=tet)["id"] == "tet"
    assert page.ask("add", sheet=tet | {"rows": [*tet["rows"], *(SECOND | {"id": f"n{n}"} for n in range(600))]}) == {
        "code": "sheet_full"
    }
    monkeypatch.setattr(sheets, "MAX_SHEETS", 2)
    assert page.ask("add", sheet=SHEET | {"id": "c"}) == {"code": "too_many_sheets"}
    assert page.edit("row", "e1", was=FIRST, row=CORRECTED)["version"] == 2
    monkeypatch.setattr(sheets, "MAX_PLAYER_BYTES", 1000)
    assert page.edit("row", "e2", was=None, row=FIRST | {"id": "r3"}) == {"code": "too_many_sheets"}
    assert page.edit("row", "e3", was=SECOND, row=None)["sheet"]["rows"] == [CORRECTED]
