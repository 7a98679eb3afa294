"""These tests cover what a private table has for a long evening: chat, a name, helps, and a host who steps away."""

import pytest

from chieubai.table.chat import MAX_CHAT
from chieubai.table.room import HOST_KEPT_S
from tests.table.harness import LAN, MINH, TableHarness
from tests.tienlen.deals import dealt

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("  Chào  cả nhà!\n<b>nè</b> ", "Chào cả nhà! <b>nè</b>"),
        ("Vie\u0323\u0302t\u202e\x07", "Việt"),
        (FAMILY * MAX_CHAT, FAMILY * MAX_CHAT),
    ],
    ids=["spaces and markup", "accents and controls", "longest"],
)
def test_a_typed_line_reaches_everyone_as_one_line_and_is_not_saved(typed, heard):
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    saves = len(harness.changes)
    minh.send("chat", text=typed)
    assert lan.heard[-1] == minh.heard[-1] == {"type": "chat", "person": MINH, "text": heard}
    assert len(harness.changes) == saves


@pytest.mark.parametrize(
    ("typed", "code"),
    [("a" * (MAX_CHAT + 1), "chat_too_long"), ("a" + "\u0301" * 50, "chat_too_long"), ("\u3164 \u200b", "bad_message")],
    ids=["too long", "a pile of accents", "invisible"],
)
def test_a_bad_line_reaches_nobody(typed, code):
    _, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    assert (minh.try_to("chat", text=typed), "chat" in lan.latest) == (code, False)


def test_nobody_types_where_strangers_can_come():
    _, lan = TableHarness.shared(dealt(), "Lan", listed=True)
    assert lan.try_to("chat", text="hi") == TableHarness.public().connect("Lan").try_to("chat", text="hi") == "no_chat"


def test_the_host_names_the_table_and_turns_off_helps():
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    assert (minh.try_to("settings", title="Mine"), lan.try_to("settings", title="x" * 41)) == (
        "not_host",
        "name_too_long",
    )
    assert "helps_off" not in minh.state
    lan.send("settings", title=" Nhà  bà ngoại ", helps=False)
    harness.restart()
    lan = harness.connect("Lan")
    assert (lan.room["settings"]["title"], lan.state["helps_off"], minh.state["helps_off"]) == (
        "Nhà bà ngoại",
        True,
        True,
    )
    lan.send("settings", title=" ")
    assert lan.room["settings"]["title"] == ""


@pytest.mark.parametrize("maker_has_left", [False, True])
def test_the_host_keeps_the_role_through_a_short_drop_out(maker_has_left):
    harness, lan, minh, hoa = TableHarness.shared(dealt(), "Lan", "Minh", "Hoa")
    if maker_has_left:
        assert lan.try_to("remove", person=LAN) == "left"
    host, number = (minh, MINH) if maker_has_left else (lan, LAN)
    host.leave()
    harness.wait(HOST_KEPT_S - 1)
    assert hoa.room["host"] == number
    harness.connect(host.key).leave()
    assert harness.until(lambda: hoa.room["host"] != number) == HOST_KEPT_S
