"""What the guided deals say about their cards is true at the step where they say it."""

import json
import re

import pytest

from chieubai.core.replay import resume
from chieubai.games.phom.cpu.discard_risk import cas_that_take
from chieubai.games.phom.move_parser import read_cards
from chieubai.games.tusac.cards import write
from chieubai.registry import GAMES

MAI, DAO, SEN = 1, 2, 3
LONGEST = {name: {"en": 108, "vi": 105} for name in GAMES} | {"tusac": {"en": 118, "vi": 123}}
"""The most characters that are known to fit a small phone."""


def words(name):
    return json.loads((GAMES[name].web / "learn.json").read_text("utf-8"))


def steps(name):
    """Return the keys of each step's pages, and its move, as learn.js lists them."""
    script = (GAMES[name].web / "learn.js").read_text("utf-8")
    found = re.findall(r'pages:(.*?)move: "(.*?)"', script, re.DOTALL)
    return [(re.findall(r'"guide\.(\w+)"', pages), move) for pages, move in found]


def at(name, page=None):
    """Replay the lesson until this page is shown, or to its end."""
    game = GAMES[name].game
    record = resume(game, game.lesson).record()
    deal, ahead = game.set_up(record), iter(steps(name))
    for seat, move in record.moves:
        if seat == 0:
            pages, asked = next(ahead)
            assert asked == move
            if page in pages:
                return deal
        deal.apply(seat, move)
    assert page is None
    return deal


def scene(name, page):
    return at(name, page).view(0).scene()


@pytest.mark.parametrize("name", LONGEST)
def test_a_lesson_is_won_by_its_steps_in_few_words_and_for_pretend_coins(name):
    assert at(name).winner == 0
    for language, pretend in (("en", "pretend"), ("vi", "giả bộ")):
        assert [key for key, phrase in words(name).items() if len(phrase[language]) > LONGEST[name][language]] == []
        assert pretend in words(name)[f"{name}.summary"][language]


def test_the_tien_len_lesson_tells_the_truth_about_its_cards():
    def table(page):
        shown = scene("tienlen", page)["table"]
        return shown and (shown["seat"], shown["cards"])

    assert scene("tienlen", "open")["must_hold"] == "3S"
    assert "JS JH" in scene("tienlen", "sets")["groups"]
    assert table("pass") == (DAO, "9C TD JC QC")
    assert "straight" not in {held["kind"] for held in scene("tienlen", "pass")["sets"].values()}
    assert table("single") == (SEN, "5H")
    assert at("tienlen", "single").record().moves[-2] == (DAO, "3D")
    assert table("cut") == (DAO, "2H")
    assert scene("tienlen", "cut")["sets"]["8S 8C 8D 8H"]["cuts"]
    assert [table(page) for page in ("lead", "two", "last")] == [None] * 3
    assert [scene("tienlen", page)["hand"] for page in ("two", "last")] == ["4H 2S", "4H"]


def test_the_tien_len_lesson_admits_that_its_two_can_be_beaten():
    deal = at("tienlen", "two")
    deal.apply(0, "2S")
    assert deal.view(MAI).legal == ("2C", "pass")
    assert "a higher 2" in words("tienlen")["guide.two"]["en"]


def test_the_tu_sac_lesson_tells_the_truth_about_its_first_hand():
    first = scene("tusac", "aim")
    assert (first["dealer"], first["counts"][0], first["rubbish"]) == (0, 21, 6)
    assert set(first["groups"]) == {"Kr", "Hg Hg", "Pg Py Pr", "Kg Ag Eg", "Ry Cy Hy", "Cw Cw Cw"}
    assert (first["near_groups"], first["singles"]) == (["Rr Cr"], "Aw Ar Ey Rg")
    assert [(laid["cards"], laid["kind"], laid["lenh"]) for laid in first["laid"][MAI]] == [("Hw Hw Hw Hw", "quan", 8)]


@pytest.mark.parametrize(
    ("page", "seat", "card", "kind", "lenh", "helps"),
    [
        ("take", MAI, "Aw", "pair", 0, True),
        ("take_le", MAI, "Hr", "run", 1, True),
        ("khui", DAO, "Cw", "khui", 6, True),
        ("pass", MAI, "Hy", "pair", 0, False),
    ],
)
def test_the_tu_sac_lesson_tells_the_truth_about_each_offer(page, seat, card, kind, lenh, helps):
    shown = scene("tusac", page)
    assert (shown["offer"]["seat"], shown["offer"]["card"]) == (seat, card)
    assert (kind, lenh, helps) in [(take["kind"], take["lenh"], take["helps"]) for take in shown["takes"]]


def test_the_tu_sac_lesson_tells_the_truth_on_the_way_out():
    assert scene("tusac", "take")["rubbish"] - scene("tusac", "take_le")["rubbish"] == 2
    assert [laid["cards"] for laid in scene("tusac", "priority")["laid"][DAO]] == ["Hr Hr"]
    assert scene("tusac", "keep_near")["singles"] == "Rg"
    assert scene("tusac", "waiting")["waits"] == scene("tusac", "out")["offer"]["card"] == "Hr"
    assert {paid.amount for paid in at("tusac").transfers} == {11}


def test_the_winning_horse_is_not_called_the_last():
    assert "Hr" in write(at("tusac", "out").hands[SEN])
    assert not re.search("last|chót|cuối", str(words("tusac")["guide.out"]))


def test_the_phom_lesson_tells_the_truth_about_its_cards():
    def offer(page):
        shown = scene("phom", page)
        return shown["offered"], "take" in shown["legal"]

    assert (scene("phom", "aim")["melds"], scene("phom", "aim")["cas"]) == (["7S 7C 7D"], ["4H 5H"])
    assert [offer(page) for page in ("draw", "take", "out")] == [("QH", False), ("6H", True), ("JD", False)]
    assert (scene("phom", "chot")["chot"], scene("phom", "chot")["price"]) == (True, 20)
    assert cas_that_take(at("phom", "safe").view(0), read_cards("KS")) == []
    assert [seat["mom"] for seat in scene("phom", "mom")["seats"]] == [False, False, True, False]
    assert scene("phom", "lay")["best_way"] == [move for _, move in steps("phom")[-4:-1]]
    assert scene("phom", "send")["seats"][MAI]["melds"] == ["TC JC QC"]
    assert at("phom").view(0).scene()["points"] == 3


def test_the_sam_loc_lesson_tells_the_truth_about_its_cards():
    asked = at("samloc", "call").view(0)
    assert (asked.scene()["stake"], GAMES["samloc"].coach.proofs(asked)) == (60, {"call": True})
    sets = ["AS 2S 3H", "TS JH QD KC AD", "2C 2H"]
    assert scene("samloc", "call")["groups"] == sets
    assert {frozenset(move.split()) for _, move in steps("samloc")[1:]} == {frozenset(it.split()) for it in sets}
    assert [scene("samloc", page)["groups"] for page in ("twos", "last")] == [sets[::2], sets[:1]]
    assert [(paid.amount, paid.reason) for paid in at("samloc").transfers] == [(20, "sam")] * 3


def test_the_mau_binh_lesson_teaches_the_best_rows_and_ends_with_a_sweep():
    ((_, move),) = steps("maubinh")
    assert GAMES["maubinh"].hints(at("maubinh", "swap").view(0))[0][0] == move
    assert (0, "sweep") in [(paid.payee, paid.reason) for paid in at("maubinh").transfers]
