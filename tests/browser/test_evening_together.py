"""Chat, a table's name, helps and the scoreboard's export, on a server; and Play now for a second person."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.tienlen.deals import about_to_freeze, dealt

FORMULA = "=1+1"


def seated(visit, host, deal, names):
    code, keys = host.shared_table(deal, names)
    return [visit(key=key, path=f"/tienlen/table#{code}") for key in keys]


def test_people_type_to_each_other_and_a_refused_line_is_not_lost(visit, host):
    lan, minh = seated(visit, host, dealt(), ["Lan", "Minh"])
    lan.button("Chat").tap()
    field = lan.page.get_by_label("Type a message")
    field.fill("g " * 200)
    field.press("Enter")
    expect(lan.page.locator("#phrases [role=alert]")).to_contain_text("300 characters at most")
    expect(field).to_have_value("g " * 200)
    field.fill("")
    field.press_sequentially("<b>Ăn cơm chưa?</b> gbx")  # the last letters are the table's shortcuts
    lan.button("Send").dblclick()
    expect(minh.page.locator(".banner.said")).to_have_text("Lan: <b>Ăn cơm chưa?</b> gbx")
    expect(field).to_have_value("")
    assert (lan.lifted(), lan.accessibility_faults()) == ([], [])
    minh.page.locator("#open-phrases.unread").tap()
    expect(minh.page.locator("#chat-log > div")).to_have_text(["Lan: <b>Ăn cơm chưa?</b> gbx"])


def test_the_host_names_the_table_and_turns_off_helps(visit, host):
    lan, minh = seated(visit, host, dealt(), ["Lan", "Minh"])
    minh.page.click("#open-tracker")
    lan.button("People").tap()
    lan.page.select_option("#choose-helps", "false")
    expect(minh.page.locator("#tracker, #open-tracker").filter(visible=True)).to_have_count(0)
    lan.button("Name this table").tap()
    lan.page.keyboard.type("Nhà bà ngoại\n")
    expect(lan.page.locator("#people-title")).to_have_text("Nhà bà ngoại")
    expect(minh.open("/").page.locator("#tables strong")).to_have_text("Nhà bà ngoại")


@pytest.mark.slow
def test_the_scoreboard_is_shared_and_exported(visit, host):
    lan, _ = seated(visit, host, about_to_freeze(), ["Lan", FORMULA])
    lan.lift("2S 2H")
    lan.button("Play").tap()
    lan.button("People").tap()
    with lan.page.expect_download() as saved:
        lan.button("Save as CSV").tap()
    head, first, total = Path(saved.value.path()).read_text("utf-8-sig").splitlines()
    assert (head.split(",")[:2], f'"\'{FORMULA}"' in head) == (['"Deal"', '"Lan"'], True)
    assert (first.split(",")[:2], total.split(",")[1]) == (["1", "210"], "210")
    lan.button("Share as text").tap()
    assert "\nLan: +210\n" in lan.page.input_value("#sheet-text")


@pytest.mark.slow
def test_play_now_follows_the_chosen_way_and_makes_way_for_a_second_person(visit, own_host):
    lan, minh = (visit(path="/", at=own_host) for _ in range(2))
    for person in (lan, minh):
        person.page.check("[name=way-tusac][value=traditional]")
        person.link("Play now Tứ Sắc").tap()
        expect(person.page.locator("#rules-line")).to_contain_text("Traditional")
    expect(lan.page.locator("#notice")).to_contain_text("kept for you to finish later")
    expect(minh.page.locator("#hand button").first).to_be_visible()
    expect(lan.page.locator("#notice")).to_contain_text("waiting on the home page")
    lan.open("/").link("Tứ Sắc: your deal is waiting").tap()
    expect(lan.page.locator("#hand button").first).to_be_visible()
    expect(lan.page.locator("body")).not_to_have_class("public")


@pytest.mark.slow
def test_chat_gives_way_to_a_turn_unless_something_is_being_typed(visit, host):
    lan, minh, hoa = seated(visit, host, dealt("3S", "4S", "5S"), ["Lan", "Minh", "Hoa"])
    for person in (minh, hoa):
        person.button("Chat").tap()
    hoa.page.get_by_label("Type a message").fill("Chờ chút")
    for person, card in ((lan, "3S"), (minh, "4S")):
        person.lift(card)
        person.button("Play").tap()
    expect(hoa.page.locator("#phrases")).to_contain_text("Your turn")
    expect(hoa.page.get_by_label("Type a message")).to_have_value("Chờ chút")
