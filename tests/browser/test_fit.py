"""At every size, in the worst cases: nothing is clipped, covered or too small, and nothing needs scrolling."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chieubai.coach.puzzles import load
from chieubai.core.record_links import pack
from chieubai.core.record_parser import read_records
from chieubai.record_loader import replay_record
from chieubai.registry import GAMES
from tests.browser.visitor import PHONE, SIDEWAYS, SIZES
from tests.maubinh import deals as maubinh
from tests.phom import deals as phom
from tests.samloc import deals as samloc
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play
from tests.tusac import deals as tusac

RECORDS = read_records((Path(__file__).parent / "crowded.txt").read_text("utf-8"))
CROWDED = {
    name: replay_record(GAMES, record).deal
    for name, record in zip(["laid", "rivals", "side", "takes", "waits", "doors"], RECORDS, strict=True)
}
"""The worst moments of 700 deals. Seat 0 is to move in each."""
LONG = "3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
NAMES = ["Bà Ngoại Nguyễn Thị Bảy", "W" * 24]
DISPLAYS = [
    {"language": "en", "largeText": True},
    {"language": "vi", "largeText": True},
    {"language": "en"},
    {"language": "vi"},
]

SIZE_MARKS = dict.fromkeys(SIZES, pytest.mark.full) | {PHONE: [], SIDEWAYS: pytest.mark.slow}

every_size = pytest.mark.parametrize("size", [pytest.param(size, marks=SIZE_MARKS[size]) for size in SIZES], ids=str)


def displays(visitor, some=DISPLAYS):
    """Switches the page to each language and text size in turn."""
    for reader in some:
        visitor.page.evaluate(
            """async ({language, largeText = false}) => {
                (await import("/web/shared/prefs.js")).savePrefs({largeText});
                const i18n = await import("/web/shared/i18n.js");
                if (i18n.language !== language) i18n.switchLanguage();
            }""",
            reader,
        )
        yield json.dumps(reader)


def assert_fits(visitor, target=44, some=DISPLAYS[:2]):
    """Large text is the worse case, unless it changes the layout."""
    for reader in displays(visitor, some):
        assert visitor.fit_faults(target) == [], reader


@every_size
def test_tien_len(visit, size):
    visitor = visit(dealt("3S 3D 5S 6S 7S 9S 9D JS JD JH", "", "", LONG, leader=3, moves=LONG), size=size)
    assert_fits(visitor)
    theirs = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2S 9H"
    moves = f"{theirs[:-6]}, pass, pass, pass, 2S, pass, pass, 2H, pass"
    visitor = visit(
        dealt("2H 3C AH", theirs, leader=1, moves=moves, rules="winner must_block=on late_cut=any"), size=size
    )
    visitor.lift("3C")
    expect(visitor.status).to_contain_text("you may pay for everyone")
    assert_fits(visitor)


@pytest.mark.parametrize("grouped", [False, True])
def test_no_set_is_broken_between_rows(visit, grouped):
    phone = visit(dealt("3S 4C 5D 6H 7S 8C 9S 9C 9D JS JD KH 2H"))
    if grouped:
        phone.button("Sort").tap()
    together = ["3S 4C 5D 6H 7S 8C", "9C 9D", "JS JD"] if grouped else ["9S 9C 9D", "JS JD"]
    assert len({phone.middle(card)[1] for card in phone.cards()}) == 2
    assert [len({phone.middle(card)[1] for card in cards.split()}) for cards in together] == [1] * len(together)


@every_size
def test_tu_sac(visit, size):
    for deal in (tusac.dealt(tusac.TWELVE), *CROWDED.values()):
        visitor = visit(deal, size=size)
        assert_fits(visitor, some=DISPLAYS if deal is CROWDED["laid"] else DISPLAYS[:2])
        expect(visitor.page.locator(".take")).to_have_count(sum(move[:4] == "take" for move in deal.view(0).legal))
        visitor.context.close()


@every_size
def test_phom(visit, host, size):
    code, keys = host.shared_table(phom.crowded(), NAMES)
    for visitor in (
        visit(path=f"/phom/table#{code}", key=keys[0], size=size),
        visit(phom.crowded("players=3"), size=size),
    ):
        visitor.lift(visitor.cards()[-1])
        assert_fits(visitor)
    for reason in ("mom", "den_chot"):
        expect((visitor := visit(phom.ended_by(reason), size=size)).result).to_be_visible()
        assert_fits(visitor)


@every_size
def test_samloc(visit, host, size):
    in_a_sam = samloc.dealt("", samloc.RISKY_SAM, leader=1, asked=False, moves="call, 3H 4H 5S 6D 7C 8H 9S, pass, pass")
    code, keys = host.shared_table(samloc.dealt(leader=2, asked=False, moves="pass, pass"), NAMES)
    assert_fits(visit(path=f"/samloc/table#{code}", key=keys[0], size=size))
    for deal in (in_a_sam, samloc.before_a_last_card()):
        assert_fits(visit(deal, size=size), some=DISPLAYS[:2])


@every_size
def test_maubinh(visit, host, size):
    code, keys = host.shared_table(maubinh.dealt(maubinh.FAIR_HAND), NAMES)
    visitor = visit(path=f"/maubinh/table#{code}", key=keys[0], size=size)
    visitor.page.click("#swap-rows")
    assert_fits(visitor)
    assert_fits(visit(maubinh.dealt(maubinh.SIX_PAIRS), size=size), some=DISPLAYS[:2])
    shown = maubinh.shown_down("2S 2C 2D / 9S 9C 9D 9H 4S / TH JH QH KH AH")
    expect((visitor := visit(shown, size=size)).result).to_be_visible()
    assert_fits(visitor, some=DISPLAYS[:2])
    visitor.open(f"/maubinh/review#{pack(shown.record().text())}.0.0")
    expect(visitor.page.locator("#study [role=img]").first).to_be_visible()
    assert_fits(visitor, some=DISPLAYS[:2])


@every_size
def test_a_shared_table(visit, host, size):
    for deal in (cut_coming(), CROWDED["takes"], CROWDED["laid"]):
        code, keys = host.shared_table(deal, NAMES, offer=10)
        visitor = visit(path=f"/{deal.record().tags['Game']}/table#{code}", key=keys[0], size=size)
        assert_fits(visitor)
        visitor.context.close()


@every_size
def test_results_and_dialogs(visit, size):
    won = tusac.played_until(lambda deal: deal.winner is not None)
    for deal in (won, play(about_to_freeze(), "2S 2H")):
        visitor = visit(deal, size=size)
        expect(visitor.result).to_be_visible()
        assert_fits(visitor)
    for reader in displays(visitor):
        for opener in ("#open-menu", "#rules-line"):
            visitor.page.click(opener)
            assert visitor.fit_faults() == [], reader
            if size == SIDEWAYS:
                expect(visitor.page.locator("dialog .more-below")).to_have_count(1)
            visitor.page.keyboard.press("Escape")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("language", ["en", "vi"])
@pytest.mark.parametrize("size", [pytest.param(size, marks=pytest.mark.full) for size in SIZES], ids=str)
def test_every_page_of_a_lesson(visit, name, language, size):
    visitor = visit(path="/", size=size)
    visitor.page.evaluate(
        "saved => localStorage.chieubai = saved", json.dumps({"language": language, "largeText": True})
    )
    for words in visitor.open(f"/{name}/learn").follow_the_guide():
        assert visitor.fit_faults() == [], words


@every_size
def test_a_lesson_says_why_a_move_is_refused_and_its_words_grow(visit, size):
    visitor = visit(path="/tienlen/learn", size=size)
    for _ in range(3):
        visitor.button("Next").click()
        visitor.page.wait_for_timeout(400)  # or it would be a double tap
    visitor.lift("8S")
    expect(visitor.status).to_contain_text("Open with a set that has the 3 of spades")
    assert_fits(visitor)
    sizes = [visitor.page.evaluate("parseFloat(getComputedStyle(guide).fontSize)") for _ in displays(visitor)]
    assert sizes[0] > sizes[-1] >= 15
    visitor.open("/tusac/learn").page.click("#next")
    assert_fits(visitor)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size"),
    [
        pytest.param(name, size, marks=[] if size == PHONE or (name, size) == ("tusac", SIDEWAYS) else pytest.mark.full)
        for name in GAMES
        for size in SIZES
    ],
    ids=str,
)
def test_puzzles_practice_and_reviews(visit, name, size):
    puzzles = load(GAMES[name].coach.puzzles)
    number, longest = max(enumerate(puzzles, 1), key=lambda found: len(found[1].record))
    moment = f"#{pack(longest.record)}.{longest.seat}.9999"
    visitor = visit(dealt(), size=size)
    for path in ("puzzle#2", f"puzzle#{number}", f"practice{moment}", f"review{moment}"):
        visitor.page.goto("about:blank")  # or a change after the # alone would load nothing
        visitor.open(f"/{name}/{path}")
        if path.startswith("review"):
            visitor.page.click("#summary-form .main", timeout=120_000)
            visitor.page.click("#choice", force=True)  # a deal with no moves yet has no next choice
        expect(visitor.page.locator("#hand button").first).to_be_in_viewport(ratio=1)
        assert_fits(visitor, target=30 if path.startswith("review") else 40)
