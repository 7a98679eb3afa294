"""Tests scoring typed Tứ Sắc hands, and the `score` and `odds` commands."""

import json
import unicodedata

import pytest

from chieubai.core.refusal import Ambiguous, Refusal
from chieubai.games.tusac.cards import write
from chieubai.games.tusac.hand_scorer import score
from chieubai.games.tusac.move_parser import read_cards, read_move
from chieubai.games.tusac.odds import distributions, odds
from chieubai.games.tusac.rules import RULEBOOK, STANDARD
from tests.hosting import chieubai
from tests.tusac.deals import EIGHTEEN, FIFTEEN

ELEVEN = "Kr Kg Ky Ay Ey Rr Cr Hr Pg Py Pw Aw Aw Aw Cg Cg Er Er Hw Hw"
SEVENTEEN = "Rg Rg Rg Rg [Cy Cy Cy Cy] Pg Py Pw Pr Kr Ar Er Hw Hw Ay Ay Cr Cr"


@pytest.mark.parametrize(
    ("hand", "rules", "lenh", "doubled", "payment"),
    [
        (f"{ELEVEN} Hw", "", 11, False, 11),
        (f"{ELEVEN} +Hw", "", 9, False, 9),
        (SEVENTEEN, "", 17, True, 34),
        (SEVENTEEN.replace("Rg Rg Rg Rg", "(Rg Rg Rg Rg)"), "traditional", 17, True, 50),
        (f"{EIGHTEEN} [Kr Kr Kr]", "traditional", 9, False, 22),
        (f"{EIGHTEEN} [Kr] [Hr Hr]", "", 7, False, 7),
        (f"{ELEVEN} Hw", "minimum=15", 11, False, 0),
    ],
)
def test_complete_hands(hand, rules, lenh, doubled, payment):
    answer = score(hand, RULEBOOK.read(rules))
    assert [answer[key] for key in ("complete", "lenh", "doubled", "payment")] == [True, lenh, doubled, payment]


def test_incomplete_hands_say_what_they_lack():
    assert score(f"{EIGHTEEN} Rr Cr", STANDARD) | {"groups": 0} == {
        "complete": False,
        "groups": 0,
        "rubbish": 2,
        "loose": "Rr Cr",
        "waits": ["Hr"],
    }
    assert score(f"{EIGHTEEN} Rr Cr Pg", STANDARD)["swaps"] == {"Pg": ["Hr"]}
    assert score(f"{FIFTEEN} Rr Rr Rr Cr Hr Kr", RULEBOOK.read("traditional"))["rubbish"] == 2


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (f"{FIFTEEN} Rr Rr Rr [Rr Rr] Kr", "five red Xe: the deck has four"),
        (FIFTEEN, "15 cards"),
        (f"{EIGHTEEN} [Rr Cr Hy]", r"\[Rr Cr Hy\]' is not a group"),
        (f"{EIGHTEEN} (Rr Rr Rr)", "is no quằn"),
        (f"{EIGHTEEN} [Rr Cr Hr", "no partner"),
        (f"{EIGHTEEN} Rr +Cr +Hr", "only one winning card"),
        (f"{EIGHTEEN} Rr Cr Hr +", "just before"),
        (f"{EIGHTEEN} Rr Cr+ Hr", "just before"),
        (f"{EIGHTEEN} Rr +Cr", "has 21"),
        (f"{EIGHTEEN} Rr Cr Zz", "can't read a card at 'Zz'"),
        ("Rr" * 600, "1,000 characters"),
    ],
)
def test_impossible_hands_name_the_fault(hand, message):
    with pytest.raises(Refusal, match=message):
        score(hand, STANDARD)


@pytest.mark.parametrize(
    ("hand", "rules", "claimed", "slip"),
    [
        (f"{ELEVEN} +Hw", "", 11, {"slip": "misvalued", "cards": "Hw Hw Hw", "counted": 3}),
        (f"{ELEVEN} Hw", "", 10, {"slip": "left_out", "kind": "general"}),
        (f"{ELEVEN} Hw", "traditional", 14, {"slip": "bonus"}),
        (SEVENTEEN, "", 34, {"slip": "payment"}),
        (SEVENTEEN, "", 19, {"slip": "misvalued", "kind": "khui"}),
    ],
)
def test_a_wrong_total_is_traced(hand, rules, claimed, slip):
    claim = score(hand, RULEBOOK.read(rules), claimed)["claim"]
    assert (claim["right"], claim["even"]) == (False, claimed % 2 == 0)
    assert slip.items() <= claim["slips"][0].items()


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("rr, CR-hR", "Rr Cr Hr"),
        ("xe đỏ chốt xanh", "Rr Pg"),
        ("con xe đỏ, pháo màu xanh lá", "Rr Cg"),
        ("XE DO, phao do; ma trang", "Rr Cr Hw"),
        ("Tướng vàng tượng vàng sỹ vàng", "Ky Ay Ey"),
        (unicodedata.normalize("NFD", "tướng đỏ Tượng đỏ"), "Kr Er"),
        ("red chariot, blue soldier, white general", "Kw Rr Pg"),
        ("3 mã vàng, 2x Pr", "Hy Hy Hy Pr Pr"),
    ],
)
def test_cards_as_people_type_them(typed, cards):
    assert write(read_cards(typed)) == cards


def test_tuong_without_accents_is_not_guessed():
    with pytest.raises(Ambiguous, match=r"Tướng.*Tượng"):
        read_cards("tuong do")


def test_moves_as_people_type_them():
    assert list(map(read_move, ["Ăn mã đỏ, xe đỏ", "TỚI 15", "bỏ qua", "đánh tướng xanh", "take"])) == [
        "take Rr Hr",
        "out 15",
        "pass",
        "discard Kg",
        "take",
    ]


def test_the_command_counts_a_file_and_survives_bad_lines():
    done = chieubai(
        "score", "tusac", "--file", "-", "--json", stdin=f"{SEVENTEEN}\r\n\r\nRr\r\n{ELEVEN}".encode("utf-16")
    )
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (first["payment"], second["line"], third["rubbish"], done.returncode) == (34, 3, 0, 1)
    said = chieubai("score", "tusac", *f"{ELEVEN} +Hw".split(), "--claimed", 11).stdout
    assert "counting Hw Hw Hw as 3, not 1" in said


def test_the_command_shows_what_it_read():
    assert chieubai("score", "tusac", "xe đỏ 3", "ăn tướng xanh", "+mã đỏ").stdout.splitlines() == [
        "5 cards: a hand has 20, or 21 with its winning card",
        "Read as 5 cards: Rr Rr Rr, [Kg], +Hr",
    ]
    answer = json.loads(chieubai("score", "tusac", f"{EIGHTEEN}\năn ba xe đỏ", "--json").stdout)
    assert (answer["lenh"], answer["read"][-1]) == (7, {"typed": "ăn ba xe đỏ", "cards": "Rr Rr Rr", "place": "taken"})


@pytest.mark.parametrize(("cards", "figures"), [(20, [2.857, 3.31, 40.36, 2.17]), (21, [3.0, 2.74, 45.22, 2.68])])
def test_odds(cards, figures):
    found = odds(cards)
    chances = [round(100 * found[name], 2) for name in ("no_general", "any_khap", "any_quan")]
    assert [round(found["mean_generals"], 3), *chances] == figures
    assert all(sum(spread) == 1 for spread in distributions(cards).values())
