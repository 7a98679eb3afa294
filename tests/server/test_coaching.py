"""Tests the coach's requests, imports and practice tables, through a running server."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from chieubai.core.record_links import pack
from chieubai.server.player_cookie import new_key
from chieubai.service.history import DEALS_A_PAGE
from chieubai.service.importing import MAX_REPORTED
from chieubai.service.service import player_of
from tests.lab.test_arena import wait_until
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play
from tests.tusac import deals as tusac

NO_DEALS = {"deals": [], "more": False}


def ask(host, key, name, content=None, **fields):
    with httpx.Client(base_url=host.url, trust_env=False, cookies={"chieubai": key}, timeout=200) as web:
        body = {"json": fields} if content is None else {"content": content}
        return web.post(f"/api/coach/{name}", **body).json()


def test_a_deal_is_in_nobodys_history_until_it_is_over(host):
    code, keys = host.shared_table(about_to_freeze(), ["Lan", "Minh"])
    with host.guest(code, keys[0]) as lan:
        assert lan.until(bool)["token"] is None
        assert [ask(host, keys[1], "deals"), ask(host, keys[1], "export")] == [NO_DEALS, {"text": "", "next": None}]
        lan.ask("move", move="2S 2H")
        token = lan.until(lambda state: state["over"])["token"]
    (deal,) = ask(host, keys[1], "deals")["deals"]
    assert (deal["deal"], deal["seat"], deal["outcome"]) == (token, 1, [4, 13, 1, -80])
    assert ask(host, new_key(), "deals") == NO_DEALS


def blundered(host):
    """Returns a player's key, and the token of a deal in which they passed up a cut."""
    key = host.player(cut_coming(), pace="slow")
    with host.page(key) as page:
        page.ask("move", move="pass")
        page.ask("new_deal")
        page.until(lambda state: state["deal"] == 2)
    return key, ask(host, key, "deals")["deals"][-1]["deal"]


def test_a_review_is_saved_when_its_player_sees_its_result_and_for_nobody_else(host):
    (key, token), stranger = blundered(host), new_key()
    for reader, seat in ((stranger, 0), (key, 3)):
        ask(host, reader, "verdict", deal=token, seat=seat)
    assert ask(host, key, "deals")["deals"][-1]["loss"] is None
    verdict = ask(host, key, "verdict", deal=token)
    assert (verdict["moment"]["at"], verdict["summary"]["choices"], verdict["summary"]["sound"]) == (1, 1, 0)
    assert ask(host, key, "deals")["deals"][-1]["loss"] > 10
    assert ask(host, stranger, "puzzles")["mistakes"] == []


def test_progress_leaves_out_an_abandoned_deal(host):
    key, _ = blundered(host)
    progress = ask(host, key, "progress", game="tienlen")
    assert [progress[it] for it in ("deals", "habits", "recent", "purse", "places")] == [0, [], 0, [1000], []]
    assert host.with_store(lambda store: store.recent_review_totals(player_of(key), "tienlen", 9)) == []


@pytest.mark.parametrize(("aid", "share"), [(None, 1), ("hint", 0.5), ("check", 0.5)])
def test_help_takes_a_choice_out_of_skill(host, aid, share):
    with host.page(key := host.player(about_to_freeze())) as page:
        if aid:
            page.ask(aid, move="2S 2H")
        ask(host, key, "verdict", deal=page.ask("move", move="2S 2H")["token"])
    assert [
        it.unaided for it in host.with_store(lambda store: store.recent_review_totals(player_of(key), "tienlen", 9))
    ] == [share]


def test_an_own_mistake_has_the_reviews_answer_and_waits_once_it_is_solved(host):
    key, token = blundered(host)
    (mistake,) = ask(host, key, "puzzles")["mistakes"]
    found = ask(host, key, "review", deal=token)["choices"][0]["found"]
    puzzle = ask(host, key, "puzzle", deal=mistake["deal"], at=mistake["at"])
    assert (puzzle["answers"], puzzle["moves"]) == ([found["best"]], found["moves"])
    names = [f"{token[-8:]}.0.1", "tienlen 7"]
    assert ask(host, key, "attempt", puzzles=[*names, "tienlen 0", "junk"], right=True)["puzzles"] == names
    listed = ask(host, key, "puzzles")
    assert [listed[it] for it in ("mistakes", "later", "days_until_next")] == [[], 1, 1]
    assert listed["games"]["tienlen"]["solved"] == [7]


def test_a_habit_is_practised_on_puzzles_that_have_it(host):
    key = new_key()
    numbers = []
    for _ in range(2):
        numbers.append(int(ask(host, key, "next_puzzle", game="tienlen", theme="breaks")["fragment"]))
        assert ask(host, key, "puzzle", game="tienlen", at=numbers[-1])["theme"] == "breaks"
        ask(host, key, "attempt", puzzles=[f"tienlen {numbers[-1]}"])
    assert numbers[0] != numbers[1]


def test_sixty_reviews_at_once_are_all_answered(host):
    key, token = blundered(host)
    with ThreadPoolExecutor(60) as pages:
        answers = list(pages.map(lambda _: ask(host, key, "review", deal=token), range(60)))
    assert {answer.get("code") for answer in answers} == {None}


def test_forecasts_show_the_hands_left_and_a_line(host):
    token, cut = pack(cut_coming().record().text()), "3S 3C 4S 4C 5S 5C"
    best, passing = ask(host, new_key(), "sequels", deal=token, at=1, moves=[cut, "pass"])["sequels"]
    assert (best["left"]["sets"], best["left"]["loose"], best["line"][0]) == (["7D 8H 9S TC JD QH"], "AS", [0, cut])
    assert (cut in passing["left"]["sets"], passing["answers"], len(passing["line"])) == (True, [0] * 4, 8)


def test_past_deals_come_a_page_at_a_time_and_progress_adds_them_up(host):
    key = host.player(play(about_to_freeze(), "2S 2H"), rules="instant_wins=off", pace="slow")
    with host.page(key) as page:
        for number in range(2, DEALS_A_PAGE + 4):
            page.ask("new_deal")
            page.until(lambda state: state["deal"] == number)  # noqa: B023
    first = ask(host, key, "deals")
    last = ask(host, key, "deals", before=first["deals"][-1]["id"])
    assert (len(first["deals"]), first["more"], len(last["deals"]), last["more"]) == (DEALS_A_PAGE, True, 2, False)
    progress = ask(host, key, "progress", game="tienlen")
    assert (progress["purse"][:2], progress["places"]) == ([1000, 1210], [[1, 1]])
    assert sum(expected for *_, expected in progress["dealt"]) == pytest.approx(1)  # the rest were never played


def test_an_import_names_each_bad_line_and_keeps_the_rest(host):
    good = dealt("5S", "4H", moves="5S").record().text()
    fault = {
        "error": "4H does not beat 5S",
        "line": 10,
        "code": "too_low",
        "details": {"cards": "5S"},
        "typed": "1: 4H",
    }
    bad, fine = ask(host, new_key(), "import", f"My deals\r\n{good}1: 4H\n{good}".encode("utf-16"))["records"]
    assert (bad, fine["deal"]) == (fault, pack(good))


@pytest.mark.parametrize(
    ("name", "fields", "code"),
    [
        ("frames", {"deal": "junk"}, "bad_link"),
        ("frames", {"deal": pack('[Game "tienlen"]')}, "bad_link"),
        ("frames", {"deal": pack(dealt().record().text()), "seat": 4}, "no_seat"),
        ("sequels", {"deal": pack(dealt().record().text()), "at": 0, "moves": ["pass"]}, "no_choice"),
        ("puzzle", {"deal": pack(dealt().record().text()), "seat": 1, "at": 0}, "no_choice"),
        ("next_puzzle", {"game": "poker"}, "no_puzzle"),
        ("puzzle", {"game": "tusac", "at": 9999}, "no_puzzle"),
        ("progress", {"game": "poker"}, "no_game"),
        ("review", {"seat": 0}, "bad_message"),
        ("progress", {}, "bad_message"),
        ("deals", {"before": -1}, "bad_message"),
        ("deals", {"content": b"x" * 1_100_000}, "too_large"),
        ("import", {"content": b"x" * 41_000_000}, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_are_refused(host, name, fields, code):
    assert ask(host, new_key(), name, **fields)["code"] == code


def test_only_the_practice_table_takes_back_or_shows_hands_and_it_has_no_purse(host):
    key, token = host.player(cut_coming(), purses=[5]), pack(play(about_to_freeze(), "2S 2H").record().text())
    with host.page(key) as own:
        assert (own.ask("take_back")["code"], "hands" in own.state) == ("not_practice", False)
        assert own.ask("set_up", token=token, at=0, seat=0)["code"] == "not_practice"
    with host.page(key, "tienlen/practice") as page:
        page.ask("set_up", token=token, at=4, seat=0)
        assert page.until(lambda state: state["deal"] == 2)["hands"][0] == "2S 2H"
        assert page.ask("move", move="2S 2H")["over"]
        assert page.ask("take_back")["scene"]["hand"] == "2S 2H"
    with host.page(key) as own:
        assert (own.state["purses"][0], ask(host, key, "deals")) == (5, NO_DEALS)


def test_a_long_file_is_imported_whole_and_kept_apart_from_ones_own_deals(host):
    key, record = new_key(), dealt().record().text()
    good = [record.replace("[Hand0", f'[Player0 "{number}"]\n[Hand0') for number in range(450)]
    text = "\n".join([*good, *good[:7], *['[Game "tienlen"]\n'] * MAX_REPORTED])
    report = ask(host, key, "import", text.encode())
    assert [report[it] for it in ("new", "known", "faulty")] == [450, 7, MAX_REPORTED]
    assert report["unreported"] + sum("error" in it for it in report["records"]) == MAX_REPORTED
    first = ask(host, key, "imports")
    second = ask(host, key, "imports", before=first["deals"][-1]["id"])
    assert [it["seats"][0][0] for it in first["deals"] + second["deals"]] == [str(n) for n in range(449, 389, -1)]
    assert (ask(host, key, "deals"), ask(host, new_key(), "imports")) == (NO_DEALS, NO_DEALS)
    fields, exported = {}, []
    while fields is not None:
        part = host.ask(key, "community/export", **fields)
        fields, exported = part["next"], exported + part["rows"].get("imported_deals", [])
    assert sorted(it["record"] for it in exported) == sorted(good)
    ask(host, new_key(), "remove_imports", imported=first["deals"][1]["id"])
    assert ask(host, key, "remove_imports", imported=first["deals"][0]["id"])["deals"][0] == first["deals"][1]
    assert ask(host, key, "remove_imports") == NO_DEALS


@pytest.mark.parametrize(
    "pasted",
    [
        "http://localhost:8000/tusac/review#TOKEN.2",
        "Coi ván này nè: https://example.org/app/tusac/review/?lang=vi#TOKEN.0.17, hay lắm!\n",
        '[Game "tienlen"]\nhttps://example.org/tusac/practice#TOKEN.0.3',
    ],
)
def test_a_deals_link_can_be_imported(host, pasted):
    token = pack(tusac.played_until(lambda deal: deal.over).record().text())
    report = ask(host, key := new_key(), "import", pasted.replace("TOKEN", token).encode())
    assert (report["new"], report["faulty"]) == (1, pasted.count("[Game"))
    assert [it["deal"] for it in ask(host, key, "imports")["deals"]] == [token]


def test_a_link_that_was_cut_short_is_named_and_ones_own_deal_is_not_imported_again(host):
    key, token = blundered(host)
    report = ask(host, key, "import", f"/tienlen/review#{token}.0\n/tienlen/review#{token[:-9]}".encode())
    fault = report["records"][1]
    assert (report["new"], report["known"], fault["line"], fault["code"]) == (0, 1, 2, "bad_link")


def test_the_coach_blames_nobody_for_the_moves_that_a_practice_deal_was_set_up_after(host):
    deal = play(cut_coming(), "pass")
    while not deal.over:
        deal.apply(deal.due[0], deal.view(deal.due[0]).legal[0])
    token, moves = pack(deal.record().text()), len(deal.record().moves)
    with host.page(key := host.player(dealt()), "tienlen/practice") as page:
        page.ask("set_up", token=token, at=moves, seat=0)
        played = page.until(lambda state: state["deal"] == 2)["token"]
    assert ask(host, new_key(), "verdict", deal=played)["moment"]
    verdict, review = (ask(host, key, name, deal=played) for name in ("verdict", "review"))
    assert (verdict["moment"], verdict["summary"]["choices"], verdict["summary"]["play"]) == (None, 0, 0)
    assert {choice["by_player"] for choice in review["choices"]} == {False}


def test_take_back_goes_past_moves_that_were_no_choice(host):
    deal = play(about_to_freeze(), "2S 2H")
    forced = dealt("3S", "2S", "2H", moves="3S, 2S, 2H, pass, pass")
    assert dealt("3S", "2S", "2H", moves="3S, 2S, 2H, pass").view(0).legal == ("pass",)
    with host.page(host.player(deal), "tienlen/practice") as page:
        page.ask("set_up", token=pack(forced.record().text()), at=5, seat=0)
        page.until(lambda state: state["deal"] == 2)
        page.ask("take_back")
        assert page.until(lambda state: state["deal"] == 3)["turn"] == 0


def test_practice_follows_the_players_settings_until_it_is_given_its_own(host):
    own = {"level": "hard", "pace": "slow", "rules": "northern"}
    key = host.player(dealt(), **own)

    def practice(**changes):
        with host.page(key, "tienlen/practice") as page:
            while changes and page.ask("settings", **changes)["settings"] != own | changes:
                pass
            return page.state

    assert (practice()["settings"], practice()["rules"]) == (own, "northern")
    practice(level="easy")
    assert practice()["settings"]["level"] == "easy"
    with host.page(key) as page:
        assert page.ask("settings", pace="normal")["settings"]["level"] == "hard"
    wait_until(lambda: practice()["settings"] == own | {"pace": "normal"})
