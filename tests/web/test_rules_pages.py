"""The numbers and examples on the rules pages are the referees' own."""

import json
import re
from random import Random

import pytest

from chieubai.climbing.move_parser import read_cards
from chieubai.games.maubinh.instant_wins import PRICES as CLAIM_PRICES
from chieubai.games.samloc import rules as samloc
from chieubai.games.samloc.instant_wins import instant_win
from chieubai.games.tienlen import payments as pay
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.rules import RULEBOOK
from chieubai.games.tienlen.sets import Bomb, require_set
from chieubai.games.tusac import groups, move_parser, rules
from chieubai.registry import GAMES
from tests.maubinh import naive as maubinh
from tests.samloc.deals import dealt as samloc_dealt
from tests.tienlen import deals as tienlen
from tests.tusac import deals as tusac

FROZEN = 2 * pay.LAST_PLACE
SAM, STANDARD, HOME = samloc.SAM_COINS, samloc.STANDARD.coins, samloc.RULEBOOK.read("prices=home").coins
NUMBERS = {
    "samloc": {
        **{key: [SAM] for key in ("sam.made", "sam.blocked.each", "last_two.fined", "instant.text")},
        "cuts.standard": [STANDARD.cut],
        "cuts.home": [HOME.cut],
        "coins.standard": [STANDARD.frozen, STANDARD.two, STANDARD.four],
        "coins.home": [HOME.frozen],
    },
    "tienlen": {
        "cuts.text": [pay.BLACK_TWO, pay.RED_TWO],
        "cuts.example": [pay.RED_TWO],
        "cuts.stack": [pay.RED_TWO + Bomb.FOUR],
        "cuts.rare": [pay.worth(require_set(read_cards("2S 2C 2D 2H")))],
        "northern.cuts": [pay.BLACK_TWO, pay.RED_TWO, Bomb.FOUR],
        "places.4": [pay.LAST_PLACE, pay.THIRD_PLACE],
        "places.3": [pay.LAST_PLACE],
        "places.2": [pay.LAST_PLACE],
        "coins.frozen": [FROZEN, pay.LAST_PLACE],
        "frozen.4": [pay.THIRD_PLACE, pay.THIRD_PLACE],
        "scoring.winner": [pay.LAST_PLACE, FROZEN],
        "instant.text": [pay.INSTANT_WIN],
    },
    "tusac": {
        "pay.traditional": [groups.GOING_OUT_COINS],
        "double.traditional": [groups.GOING_OUT_COINS],
        **{
            f"deal.{players}": [GAMES["tusac"].game.shuffle(f"players={players}", 0, Random(0)).view(0).stock]
            for players in (2, 3, 4)
        },
    },
}


def source(name, file):
    return (GAMES[name].web / file).read_text("utf-8")


def large_numbers(name, key):
    """List a phrase's numbers from 10 up, which no card is called by. Both languages must have the same."""
    phrase = json.loads(source(name, "rules.json"))[f"learn.{key}"]
    english, vietnamese = (list(map(int, re.findall(r"\d\d+", text))) for text in phrase.values())
    assert english == vietnamese
    return english


@pytest.mark.parametrize("name", NUMBERS)
def test_the_numbers_in_the_words(name):
    assert {key: large_numbers(name, key) for key in NUMBERS[name]} == NUMBERS[name]


def test_the_bombs_are_worth_what_the_page_says():
    bombs = re.findall(r'bomb\("[\w.]+", "(.*?)", (\d+)\)', source("tienlen", "rules.js"))
    assert len(bombs) == 3
    for cards, worth in bombs:
        assert pay.worth(require_set(read_cards(cards))) == int(worth)


def test_each_instant_win_on_the_page_is_one():
    hands = re.findall(r'\["((?:\w\w ?)+)", "(\w+)"\]', source("tienlen", "rules.js"))
    assert len(hands) == 9
    for index, (cards, way) in enumerate(hands):
        assert way in instant_wins(read_cards(cards), RULEBOOK.read("instant_wins=extended"), True)
        assert (way in instant_wins(read_cards(cards), RULEBOOK.read("standard"), True)) == (index < 4)


def test_each_instant_win_on_sam_locs_page_is_one():
    hands = re.findall(r'cards\("([\w ]+)"\), "learn.instant.(\w+)"', source("samloc", "rules.js"))
    assert len(hands) == 5
    whole = [samloc_dealt(cards).dealt[0] for cards, _ in hands]
    assert [instant_win(hand, samloc.STANDARD) for hand in whole] == [way for _, way in hands]


def test_mau_binhs_rows_and_prices_are_what_the_page_says():
    script, words = source("maubinh", "rules.js"), json.loads(source("maubinh", "rules.json"))
    kinds = re.findall(r'\["((?:\w\w ?){5})", "(\w+)"\]', script)
    assert [maubinh.KINDS[maubinh.row_value(cards.split())[0]] for cards, _ in kinds] == maubinh.KINDS[::-1]
    assert [kind for _, kind in kinds] == maubinh.KINDS[::-1]
    for kind, *prices in re.findall(r'\["(\w+)", (\d+), (\d+), (\d+)\]', script):
        assert [int(it) or 1 for it in prices] == [bonuses.get(kind, 1) for bonuses in maubinh.BONUSES]
    for way, chi in CLAIM_PRICES.items():
        assert all(text.endswith(f": {chi} chi") for text in words[f"learn.instant.{way}"].values())


def test_first_pays_second_when_two_are_frozen():
    run = "4S 5S 6S 7S 8S 9S TS JS QS KS"
    moves = f"3D, pass, pass, 3H, pass, {run}, pass, pass, pass, 2S 2H"
    deal = tienlen.dealt(f"3H {run} 2S 2H", "3D", leader=1, moves=moves)
    assert (0, 1, large_numbers("tienlen", "frozen.4")[1], "second") in tienlen.payments(deal)


def test_the_groups_score_what_the_page_says():
    rows = re.findall(r'\["(\w+)", "([\w ]+)", "(\d)"\]', source("tusac", "rules.js"))
    assert len(rows) == 9
    for kind, cards, lenh in rows:
        assert groups.group(move_parser.read_cards(cards), kind in ("three", "khui"), rules.STANDARD).lenh == int(lenh)


def test_bung_bars_only_the_take_with_both_chariots():
    deal = tusac.dealt("Rr", "Rr Rr Cr Hr", rules="traditional", moves="0: discard Rr")
    assert tusac.legal(deal)[1] == ["pass", "take Cr Hr", "take Rr"]


def test_the_page_explains_the_notches_of_the_meter():
    notches = re.search(r"MARKS = (\[.*?\])", source("tusac", "tray.js"))
    assert notches
    assert large_numbers("tusac", "marks") == json.loads(notches[1])
