"""Reviews, puzzles, the daily deal, hints, the tutor and imports, in a browser."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from chieubai.bench.long_history import fill
from chieubai.coach.puzzles import load
from chieubai.core.record_links import pack
from chieubai.registry import GAMES
from chieubai.service.history import EXPORTED_AT_ONCE
from chieubai.service.service import player_of
from chieubai.table.saved import AssistedMove, SavedTable, TableChange
from tests.browser.visitor import DESKTOP, PHONE
from tests.lab.test_arena import wait_until
from tests.maubinh.deals import dealt as dealt_maubinh
from tests.server.test_coaching import ask
from tests.table.harness import with_deal
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play
from tests.tusac.deals import played_until

CUT = "3S 3C 4S 4C 5S 5C"


def finished(deal):
    while not deal.over:
        deal.apply(deal.due[0], GAMES["tienlen"].ranked(deal.view(deal.due[0]))[0])
    return deal


@pytest.fixture
def warm_host(host):
    """Its Hard can search."""
    wait_until(lambda: ask(host, "", "review", deal=pack(dealt().record().text()))["deepens"])
    return host


def test_from_a_result_to_a_review_a_retry_a_puzzle_and_progress(visit, warm_host):
    phone = visit(finished(play(cut_coming(), "pass")), at=warm_host)
    page = phone.page
    expect(page.locator("#accuracy")).to_contain_text(re.compile(r"Accuracy \d+%.*Pass cost about.*misses a cut"))
    page.get_by_role("link", name="Review").tap()
    summary = page.locator("#summary")
    expect(summary).to_contain_text(re.compile("Blunder Pass.*misses a cut.*dealt.*play.*luck.*Result"))
    expect(summary).to_contain_text("A deeper look changed", timeout=120_000)
    assert phone.accessibility_faults() == []
    with page.expect_download() as saved:
        phone.button("Download the deal").tap()
    assert "0: pass" in saved.value.path().read_text()
    link = summary.locator("input").input_value().removeprefix(phone.url)
    phone.button("Show me").first.tap()
    assert phone.cards(".marked") == CUT.split()
    expect(phone.card("3S")).to_have_attribute("aria-label", "3 of spades, marked")
    phone.button("Why").tap()
    expect(page.locator("#why .compared")).to_contain_text(
        re.compile(r"best move.*First\s\d+%.*leaves.*A guess.*Your move")
    )
    expect(page.locator("#why .move-values li")).to_have_count(2)
    assert phone.accessibility_faults() == []
    phone.button("Close").tap()
    page.wait_for_timeout(410)
    phone.button("All cards").tap()
    expect(page.locator("#open-hands .chip")).to_have_count(38)
    assert phone.accessibility_faults() == []
    phone.button("Retry").tap()
    expect(phone.card("AS")).to_be_visible()
    expect(phone.status).to_contain_text("To beat: 2 of hearts")
    phone.lift(CUT)
    phone.button("Play").tap()
    expect(phone.card("3S")).to_have_count(0)
    phone.button("Take back").tap()
    expect(phone.card("3S")).to_be_visible()
    phone.open("/puzzles").page.get_by_role("link", name="Try again").last.tap()
    expect(page.locator("#study")).to_contain_text("Your own mistake")
    phone.lift(CUT)
    phone.button("Play").tap()
    expect(page.locator("#study")).to_contain_text("Right!")
    expect(phone.button("Why")).to_be_visible()
    expect(phone.open("/puzzles").page.locator("main")).to_contain_text("The next is tomorrow")
    expect(phone.open("/progress").page.locator("article")).to_contain_text(
        re.compile("Play three deals.*costliest habits.*Missing a cut")
    )
    assert phone.accessibility_faults() == []
    page.get_by_role("link", name="Practise").first.tap()
    expect(page.locator("#study")).to_contain_text(re.compile("Find the (best|better) move"))
    friend = visit(dealt(), path=link, size=DESKTOP, locale="vi")
    expect(friend.page.locator("#summary")).to_contain_text("bỏ lỡ nước chặt")


def test_only_a_certain_chance_is_shown_as_0_or_100(visit):
    phone = visit(dealt())
    shown = phone.page.evaluate(
        "async (all) => all.map((await import('/web/coach/why-dialog.js')).percent)", [0, 0.004, 0.345, 0.655, 0.996, 1]
    )
    assert shown == [0, "<1", 34, 66, ">99", 100]


def test_a_record_is_imported_and_stepped_through(visit):
    text = played_until(lambda deal: deal.over).record().text()
    desktop = visit(dealt(), path="/deals", size=DESKTOP)
    desktop.page.get_by_label("Or paste").fill(f'{text}[Game "tusac"]')
    desktop.button("Import").click()
    expect(desktop.page.locator("li.error")).to_contain_text(re.compile(r"Line \d+: the Stock tag is missing"))
    assert desktop.accessibility_faults() == []
    expect(desktop.open("/deals").page.locator("#imports li")).to_contain_text(re.compile("Tứ Sắc.*Imported"))
    desktop.page.locator("#imports").get_by_role("link", name="Seat 2").click()
    desktop.page.locator("#summary-form .main").click(timeout=120_000)
    while desktop.button("Next choice").get_attribute("aria-disabled") == "false":
        desktop.button("Next choice").click()
    desktop.button("Back").click()
    expect(desktop.status).to_contain_text("Step")
    assert desktop.accessibility_faults() == []


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=pytest.mark.full if it in ("tienlen", "samloc") else []) for it in GAMES]
)
def test_todays_puzzle_is_solved_and_shows_so_on_another_device(visit, name):
    phone = visit(dealt(), path="/puzzles", size=PHONE)
    today = f'a[href*="/{name}/puzzle#"]:has-text("Today")'
    phone.page.tap(today)
    expect(phone.page.locator("#study")).to_contain_text("Find the best move")
    expect(phone.page.locator("#study")).not_to_contain_text("trap")
    answer = load(GAMES[name].coach.puzzles)[int(phone.page.url.split("#")[1]) - 1].answers[0].split()
    verb = answer.pop(0) if answer[0].islower() else "play"
    if "/" in answer:
        verb = "ready"
        for place, card in enumerate(it for it in answer if it != "/"):
            phone.lift(f"{card} {phone.cards('[data-card]')[place]}")
    elif verb == "take" and answer:
        phone.page.locator(f'.take[data-take="{" ".join(answer)}"]').tap()
    else:
        phone.lift(" ".join(answer[:1] if verb == "send" else answer))
    phone.page.tap(f"#{verb}")
    if phone.page.locator("#confirm[open]").count():
        phone.page.tap("#confirm [value=yes]")
    expect(phone.page.locator("#study")).to_contain_text(re.compile("The trap.*Right!"))
    assert phone.accessibility_faults() == []
    phone.page.get_by_role("link", name="Next").tap()
    expect(phone.page.locator("#study")).to_contain_text("Find the best move")
    other = visit(key=phone.key, path="/puzzles")
    expect(other.page.locator(today)).to_contain_text("Solved")
    assert other.accessibility_faults() == []


def test_progress_begins_with_what_was_played_and_a_tap_goes_to_any_other_game(visit):
    phone = visit(dealt_maubinh(), settings={"pace": "quick"})
    phone.play_by_hints(lambda name: phone.button(name).tap())
    titles = phone.open("/progress").page.locator(".panel h2")
    expect(titles).to_have_text(["Mậu binh", "Tiến lên", "Tứ Sắc", "Phỏm", "Sâm lốc"])
    expect(titles.last).not_to_be_in_viewport()
    phone.button("Sâm lốc").tap()
    expect(titles.last).to_be_in_viewport()


def test_puzzles_solved_in_the_first_release_stay_solved(visit):
    phone = visit(path="/")
    phone.page.evaluate("""localStorage.chieubai = '{"solved": ["tienlen 1", "tusac 9", "tusac 10"]}'""")
    expect(phone.open("/puzzles").page.locator(".panel-head p")).to_have_text(
        [re.compile(f"Solved: {count} of") for count in (1, 2, 0, 0, 0)]
    )
    expect(visit(key=phone.key, path="/puzzles").page.locator(".puzzle")).to_have_text(["1", "9", "10"])


def test_hint_says_why_and_the_tutor_stops_a_costly_move(visit):
    phone = visit(cut_coming())
    phone.button("Hint").tap()
    expect(phone.status).to_contain_text("cuts, for at least 20 coins")
    phone.page.click("#open-menu")
    phone.page.get_by_label("stop me before a costly move").check()
    phone.button("Close").tap()
    phone.button("Pass").tap()
    expect(phone.page.locator("#confirm")).to_contain_text(re.compile(r"about \d+ coins worse"))
    phone.button("Think again").tap()
    phone.button("Cards seen").tap()
    expect(phone.page.locator('#tracker [data-where="played"]')).to_have_attribute("aria-label", "2 of hearts: played")
    assert phone.accessibility_faults() == []
    phone.button("Close").tap()
    phone.button("Pass").tap()
    phone.button("Do it anyway").tap()
    expect(phone.page.locator("#side-log")).to_contain_text("You pass")


def test_the_tien_len_lesson(visit):
    phone = visit(dealt(), path="/tienlen/learn")
    assert re.search("lowest rank.*sets.*Pass.*bomb.*Play it", " ".join(phone.follow_the_guide()))
    expect(phone.result).to_contain_text("You win!")
    expect(phone.reload().page.locator("#guide")).to_contain_text("Welcome")


def test_a_long_export_is_put_together_in_order(visit, own_host):
    key, deal, size = own_host.player(), play(about_to_freeze(), "2S 2H"), 2 * EXPORTED_AT_ONCE + 3
    saved = with_deal(SavedTable(0, "own", "tienlen"), deal).deal
    own_host.with_store(lambda store: fill(store, player_of(key), "tienlen", saved, size))
    lan = visit(path="/deals", at=own_host, key=key)
    with lan.page.expect_download() as download:
        lan.button("Download all").tap()
    assert re.findall(r"# (\d+)", download.value.path().read_text()) == [str(n + 1) for n in range(size)]


def test_a_puzzle_is_not_solved_by_showing_its_answer_and_reloading(visit):
    phone = visit(dealt(), path="/tienlen/puzzle#200", size=PHONE)
    phone.page.tap("#reveal")
    expect(phone.page.locator("#open-why")).to_be_visible()
    answer = load(GAMES["tienlen"].coach.puzzles)[199].answers[0]
    expect(phone.reload().page.locator("#study")).to_contain_text("Find the best move")
    if answer != "pass":
        phone.lift(answer)
    phone.page.tap("#pass" if answer == "pass" else "#play")
    expect(phone.page.locator("#study")).to_contain_text("You saw the answer today")
    expect(phone.open("/puzzles").page.locator("h1")).to_have_text("Puzzles")
    expect(phone.page.locator(".solved-puzzles")).to_have_count(0)


@pytest.mark.parametrize(("path", "shown"), [("/puzzles", "h1"), ("/tienlen/daily", "#hand")])
def test_a_page_left_open_overnight_is_drawn_afresh(visit, path, shown):
    phone, days = visit(dealt(), path="/"), [{"day": 1, "seconds_left": 9999}]
    phone.page.route("**/api/coach/today", lambda route: route.fulfill(json=days[-1]))
    with phone.page.expect_response("**/api/coach/today"):
        phone.open(path)
    phone.page.locator(shown).evaluate("(it) => it.classList.add('yesterday')")
    days.append({"day": 2, "seconds_left": 9999})
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.page.locator(".yesterday")).to_have_count(0)
    expect(phone.page.locator(shown)).to_be_visible()


def test_a_reviews_summary_says_how_many_moves_a_cpu_made_for_the_player(visit, host):
    key, deal = host.player(), finished(play(cut_coming(), "pass"))

    async def save_with_a_cpus_move(store):
        table = await store.open_own_table(player_of(key), "tienlen", "own")
        after = with_deal(table, deal)
        await store.save(
            TableChange(table, replace(after, deal=replace(after.deal, aids=(AssistedMove(0, 0, "cpu"),))))
        )

    host.with_store(save_with_a_cpus_move)
    phone = visit(path=f"/tienlen/review#{pack(deal.record().text())}.0", key=key)
    expect(phone.page.locator("#ungraded")).to_contain_text("Not graded: 1 move that you didn't choose")
