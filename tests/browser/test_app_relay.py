"""A table that a phone hosts, with only static files and brokers on loopback."""

import re
import shutil
import time
from collections import Counter, defaultdict
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from chieubai.bench.browser import FileServer
from chieubai.bench.relay import guest_download
from chieubai.site.python_bundle import write_files
from tests.browser.phone import next_version
from tests.browser.relay_table import STARTING_MS, Relative, audit, play_until
from tests.browser.visitor import HOME_NETWORK
from tests.hosting import chieubai

ZALO = "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 Chrome/120 Mobile Safari/537.36 Zalo android/12100"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def relays(running_relays):
    for relay in running_relays:
        relay.reset()
    return running_relays


@pytest.fixture
def server(site, tmp_path):
    with closing(FileServer(shutil.copytree(site, tmp_path / "www/cards").parent)) as running:
        yield running


@pytest.fixture
def relative(browser, server, relays):
    """Opens a browser for one of the family. Any error on its page, or request to another host, fails the test."""
    family = []

    def open_browser(name, **options):
        family.append(Relative(browser, f"{server.url}/cards", name, **options))
        return family[-1]

    yield open_browser
    for person in family:
        person.context.close()
    assert [error for person in family for error in person.errors] == []


def gather(relative, game, guests, **settings):
    """Returns a host and their guests, with the first deal dealt."""
    link = (host := relative("Bà ngoại", hosting=True)).make_table(game)
    family = [host, *(relative(name).join(link) for name in guests)]
    host.choose(**settings)
    host.page.click("#start")
    for person in family:
        expect(person.page.locator("#hand button").first).to_be_visible()
    return family


def waiting_note(person):
    return person.page.locator("#offline, #people .offline-note").filter(visible=True).first


@pytest.mark.slow
def test_a_guest_who_comes_first_waits_plays_a_deal_and_has_it_in_past_deals(relative, relays, server):
    host = relative("Bà ngoại", hosting=True).open("/")
    assert [relay.connects for relay in relays] == [[], []]
    link = host.make_table("tienlen", "Nhà bà ngoại")
    expect(host.page.locator("#come-back")).to_contain_text("come back and keep this page open")
    expect(qr_code := host.page.locator(".invitation img")).to_be_visible()
    qr_code.evaluate("it => it.decode()")  # fails if it is no picture
    host.open("/")
    expect(host.page.locator("#tables")).to_contain_text("Nhà bà ngoại", timeout=STARTING_MS)

    server.sent.clear()
    guest = relative(MARKUP, user_agent=ZALO).knock(f"{link}?utm_source=zalo")
    expect(guest.page.locator("h1")).to_have_text("Nhà bà ngoại")
    expect(guest.page.locator("main")).to_contain_text("Bà ngoại's phone deals and holds everyone's cards")
    expect(guest.page.locator("#join-status")).to_contain_text("Waiting for Bà ngoại")
    host.link("Nhà bà ngoại").tap()
    expect(guest.page.locator("#people .here").first).to_contain_text(MARKUP)
    assert guest_download(server) < 350_000
    assert [path for path, _ in server.sent if "/python/" in path] == []
    assert guest.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert guest.fit_faults() == guest.accessibility_faults() == host.accessibility_faults() == []

    guest.page.click("#gathering-chat")
    guest.page.fill("#chat-text", "Con tới rồi <b>nè</b>")
    guest.page.press("#chat-text", "Enter")
    expect(host.page.locator(".last-said")).to_have_text(f"{MARKUP}: Con tới rồi <b>nè</b>")
    guest.page.keyboard.press("Escape")
    host.page.click("#start")
    play_until([host, guest], lambda: guest.states and guest.state["over"] and host.state["over"])
    (replayed,) = audit([host, guest]).values()
    expect(guest.result.get_by_role("link", name="Review")).to_have_attribute("href", re.compile(guest.state["token"]))

    seen = b"".join(relays[0].connects) + b"".join(it.topic.encode() + it.payload for it in relays[0].published)
    assert [word for word in ("ngoại".encode(), b"onerror", b"tienlen", b'"move"', b"Con t") if word in seen] == []
    assert {it.flags for it in relays[0].published} == {0}, "a broker was asked to acknowledge or retain a message"
    assert {connect[7] for connect in relays[0].connects} == {2}, "a broker was asked for a session or a will"

    expect(guest.open("/").page.locator("#tables")).to_contain_text("Nhà bà ngoại")
    guest.tab("Me").link("Past deals").tap()
    coins = abs(guest.state["purses"][1] - 1000)
    expect(guest.page.locator(".rows li")).to_contain_text([str(coins)], timeout=STARTING_MS)
    assert replayed.record.tags["Player1"] == MARKUP


@pytest.mark.slow
def test_removing_someone_renews_the_link_and_the_others_stay(relative):
    old_link = (host := relative("Bà", hosting=True)).make_table("tienlen")
    rude, present, absent = (relative(name).join(old_link) for name in ("Tèo", "Lan", "Minh"))
    absent.page.goto("about:blank")
    host.page.get_by_role("button", name="Remove Tèo").click()
    host.button("Yes, remove").click()
    expect(rude.page.locator("#join-status")).to_contain_text("The host has removed you")
    expect(host.page.locator("#invite-link")).not_to_have_value(old_link)
    new_link = host.page.input_value("#invite-link")
    expect(present.page.locator("#invite-link")).to_have_value(new_link)
    assert new_link.partition("#")[2][:20] not in str(rude.page.evaluate("({ ...localStorage })"))

    expect(relative("Tèo again").knock(old_link).page.locator("#join-status")).to_contain_text("has been replaced")
    expect(rude.knock(new_link).page.locator("#join-status")).to_contain_text("The host has removed you")
    host.reload()
    absent.page.goto(old_link)
    expect(absent.page.locator("#invite-link")).to_have_value(new_link, timeout=STARTING_MS)
    relative("Hoa").join(new_link)
    expect(host.page.locator("#people .here").first).to_have_text(re.compile(r"Bà.*Lan.*Minh.*Hoa"))


@pytest.mark.slow
def test_the_host_hands_a_seat_to_a_new_browser_and_the_table_changes_game(relative):
    host, in_zalo = gather(relative, "tienlen", ["Lan"])
    hand, in_chrome = in_zalo.cards(), relative("Lan").join(host.people().locator("#invite-link").input_value())
    host.page.click("#open-hand-over")
    host.button("Hand it over").click()
    expect(in_zalo.page.locator("#join-status")).to_contain_text("handed your seat and purse to another browser")
    expect(in_chrome.page.locator("#hand button")).to_have_count(len(hand))
    assert (in_chrome.cards(), in_chrome.reload().online().cards()) == (hand, hand)

    host.choose(game="tusac", helps="false")
    host.page.click("#close-people")
    expect(in_chrome.page.locator("#open-tracker")).to_be_hidden()
    host.page.click("#new-deal")
    in_chrome.button("Agree").click()
    for person in (host, in_chrome):
        expect(person.page.locator("#tray")).to_be_attached()
        expect(person.online().page.locator("#hand button").first).to_be_visible()
        expect(person.page.locator("#helps")).to_be_hidden()


@pytest.mark.slow
def test_no_clock_runs_while_the_host_is_asleep_or_cut_off(relative, relays):
    host, guest = gather(relative, "tienlen", ["Lan"], clock=15)
    play_until([host], lambda: guest.state.get("due"))
    turn = guest.state["turn"]

    host.freeze()
    expect(waiting_note(guest)).to_contain_text("Waiting for Bà ngoại")
    guest.page.wait_for_timeout(25_000)  # longer than the clock, and than a dropped guest's seat is kept
    host.freeze(False)
    guest.online()

    relays[0].jammed = True  # it stays connected, and delivers nothing
    relays[1].broker.kill()
    expect(waiting_note(host)).to_contain_text("No relay answers")
    guest.page.wait_for_timeout(25_000)
    relays[0].broker.kill()
    expect(waiting_note(guest)).to_contain_text("No relay answers")
    relays[1].broker.start()
    assert (guest.online().state["turn"], guest.state["due"]) == (turn, True)
    play_until([guest], lambda: guest.state["turn"] > turn, seconds=14)
    expect(guest.page.locator("#notice")).to_be_empty()


@pytest.mark.slow
@pytest.mark.parametrize("older", ["host", "guest"])
def test_the_older_release_is_updated_in_mid_deal(relative, site, tmp_path, older):
    version = "JSON.parse(document.querySelector('#app').textContent).version"
    host, guest = gather(relative, "tienlen", ["Lan"])
    link, hand = host.people().locator("#invite-link").input_value(), guest.cards()
    write_files(tmp_path / "www/cards", new := next_version(site))
    with host.page.expect_event("load", timeout=STARTING_MS):
        if older == "host":
            newcomer = relative("Minh").knock(link)
            expect(newcomer.page.locator("#join-status")).to_contain_text(re.compile("Finding|different versions"))
        else:
            host.page.evaluate(
                "import(new URL('../web/phone/updates.js', location)).then((it) => it.catchUpWithSite())"
            )
    guest.page.wait_for_function(
        f"(wanted) => {version} === wanted", arg=new["version.txt"].decode(), timeout=STARTING_MS
    )
    assert (guest.online().cards(), host.online().page.evaluate(version)) == (hand, new["version.txt"].decode())
    if older == "host":
        newcomer.online()


@pytest.mark.slow
def test_an_offers_traffic_is_the_same_whoever_can_claim(relative, relays):
    host, *guests = gather(relative, "tusac", ["Lan", "Minh", "Hoa"])
    play_until([host, *guests], lambda: all(it.state["over"] for it in [host, *guests]))
    audit([host, *guests])
    offers = defaultdict(set)
    for state in (state for guest in guests for state in guest.states if state["sealed"]):
        offers[state["turn"]] |= {state["seat"]} if state.get("due") else set()
    assert len(set(map(frozenset, offers.values()))) > 2, "different guests should have been able to claim"

    # A guest's traffic is cut into steps at each of the host's full-sized payloads. Only an offer has slots in it.
    slot_up, slot_down, acknowledgement = 37 + 73, 37 + 5 + 160, 37
    steps = defaultdict(list)
    for message in relays[0].published:
        size, so_far = len(message.payload), steps[message.connection]
        if message.kind == "to guest" and size > slot_down:
            so_far.append((message.at, size, []))
        elif message.kind in ("to host", "to guest") and size != acknowledgement and so_far:
            so_far[-1][2].append((message.kind, size, message.at - so_far[-1][0]))
    everyones = [[step for step in it if any(size == slot_down for _, size, _ in step[2])] for it in steps.values()]
    everyones = [it for it in everyones if it]
    assert [len(it) for it in everyones] == [len(offers)] * 3
    for same_offer in zip(*everyones, strict=True):
        assert {size for _, size, _ in same_offer} == {37 + 5 + 448}
        for _, _, inside in same_offer:
            assert {message[:2] for message in inside} == {("to host", slot_up), ("to guest", slot_down)}
            assert [message[0] for message in inside[:8]] == ["to host", "to guest"] * 4


@pytest.mark.slow
def test_junk_repeats_and_floods_change_nothing(relative, relays):
    host, guest = gather(relative, "tienlen", ["Lan"])
    play_until([host, guest], lambda: guest.state["moved"] >= 2 or guest.state["over"])
    chance, heard = Random(0), [(it.topic, it.payload) for it in relays[0].published]
    topics, hellos = sorted({topic for topic, _ in heard}), sum(it.kind == "hello" for it in relays[0].published)
    junk = [(topic, chance.randbytes(size)) for topic in topics for size in (0, 1, 9, 37, 126, 215, 16_000)]
    spoiled = [(topic, data[:12] + chance.randbytes(len(data[12:]))) for topic, data in heard * 20]
    reflected = [(other, data) for _, data in heard for other in topics]
    relays[0].inject([*junk, *spoiled, *reflected, *heard * 20])
    play_until([host, guest], lambda: guest.state["over"] and host.state["over"])
    audit([host, guest])
    assert sum(it.kind == "hello" for it in relays[0].published) == hellos, "the guest had to connect again"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        pytest.param("tienlen", {}, marks=pytest.mark.timeout(1200)),  # about five minutes
        pytest.param("tusac", {"offer": 4}, marks=pytest.mark.full),  # about fifteen
    ],
)
def test_four_browsers_finish_a_match_through_faults(relative, relays, game, settings):
    """Between them, the two games meet 100 faults at the least."""
    family = gather(relative, game, ["Lan", "Minh", "Hoa"], match=5, **settings)
    host, chance, done, thaw = family[0], Random(game), Counter(), {}
    kinds = ["drop", "repeat", "reorder"] * 10 + ["kill a broker"] * 8 + ["reload a guest", "freeze a guest"] * 4
    faults = [*kinds, *["reload the host", "freeze the host"] * 2]
    chance.shuffle(faults)
    last_step = [0]

    def make_trouble():
        now = time.monotonic()
        for person in [it for it in thaw if thaw[it] < now]:
            del thaw[person]
            person.freeze(False)
        step = len(family[1].states)
        if faults and not thaw and step >= last_step[0] + 2:
            last_step[0] = step
            done[fault := faults.pop()] += 1
            victim = host if fault.endswith("host") else chance.choice(family[1:])
            if fault.startswith("reload"):
                victim.page.reload()
            elif fault.startswith("freeze"):
                victim.freeze()
                thaw[victim] = now + chance.choice([2, 6, 10])
            elif fault == "kill a broker":
                doomed, spare = chance.sample(relays, 2)
                spare.broker.start()
                doomed.broker.kill()
            else:
                for relay in relays:  # on both, or the other's copy would hide it
                    relay.faults.extend([fault] * 3)
        return thaw

    def match_over():
        return all(it.states[-1]["match"] and it.states[-1]["match"]["over"] for it in family)

    play_until(family, match_over, make_trouble, seconds=2400)
    deals = audit(family)
    assert (len(deals), done.total(), faults) == (5, 50, [])
    for person in family:
        expect(person.result.locator(".podium")).to_be_visible()


def test_over_plain_http_invite_says_why_it_cannot_work(relative, server, relays):
    person = relative("Bà")
    for path in ("invite/", f"join/#{'A' * 43}", "tienlen/table/#123456789"):
        person.page.goto(f"http://{HOME_NETWORK}:{server.server_port}/cards/{path}")
        expect(person.page.get_by_role("alert")).to_contain_text("plain http")
    assert [relay.connects for relay in relays] == [[], []]


def test_a_pasted_link_is_checked(relative, server):
    person, fragment = relative("Lan").open("/join/#cut-short"), f"{'A' * 43}.QsOg"
    expect(person.page.get_by_role("alert")).to_contain_text("isn't a whole invitation")
    person.page.fill("#link", f"https://cards.example/join/#{fragment}")
    person.button("Open it").tap()
    expect(person.page.get_by_role("alert")).to_contain_text("another site")
    person.page.fill("#link", f"Vào làm ván Tiến lên nè! {server.url}/cards/join/#{fragment}.")
    person.button("Open it").tap()
    expect(person.page.locator("h1")).to_have_text("Play with Bà")


def test_an_app_with_no_relay_has_no_invite(relative, tmp_path):
    assert chieubai("site", tmp_path / "www/cards", "--relay", "none").returncode == 0
    person = relative("Bà").open("/")
    expect(person.page.get_by_role("link", name=re.compile("Invite|Join"))).to_have_count(0)
    assert [(tmp_path / "www/cards" / it).exists() for it in ("vendor/mqtt.js", "invite/index.html")] == [False, False]
