"""Tests every game's score sheet form by tapping at random, and against sheets that earlier releases saved."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.service.client_document import WEB
from tests.core.sheet_scorer import Scorer
from tests.core.test_conformance import some_deal

SAMPLE = json.loads((Path(__file__).parents[1] / "data/sheets-1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", GAMES)
def test_no_way_of_tapping_is_a_dead_end_and_all_that_is_said_has_words(name):
    files = WEB / "shared/phrases.json", WEB / "scoresheet/phrases.json"
    phrases = {key for file in files for key in json.loads(file.read_text("utf-8"))}
    phrases |= {key for file in ("phrases.json", "sheet.json") for key in GAMES[name].summary.phrases(file)}
    for seed in range(150):
        scorer = Scorer(name, some_deal(name, chance := Random(seed)).rules.text)
        for _ in range(30):
            scorer.ask(chance.choice(scorer.offered + scorer.form["facts"])["entry"])
            assert bool(scorer.question) != bool(scorer.form["coins"])
            assert sum(scorer.form["coins"]) == 0
            assert all(paid["payer"] != paid["payee"] for paid in scorer.form["payments"]), scorer.form["entry"]
        assert scorer.keys - phrases == set()


@pytest.mark.parametrize("name", GAMES)
def test_taking_out_one_fact_leaves_all_the_others(name):
    def facts(scorer):
        return Counter(json.dumps(fact["words"]) for fact in scorer.form["facts"])

    checked = 0
    for seed in range(100):
        rules = some_deal(name, chance := Random(seed)).rules.text
        scorer, after = Scorer(name, rules), Scorer(name, rules)
        for _ in range(20):
            for fact in scorer.form["facts"]:
                after.ask(fact["entry"])
                if not after.form["facts"] and "cancel" in after.labels:  # it asks about that fact first
                    continue
                assert facts(scorer) - facts(after) == {json.dumps(fact["words"]): 1}, scorer.form["entry"]
                checked += 1
            scorer.ask(chance.choice(scorer.offered or scorer.form["facts"])["entry"])
    assert checked > 1000


@pytest.mark.parametrize("name", GAMES)
def test_a_half_entered_deal_goes_on_under_other_rules(name):
    for seed in range(100):
        rules = some_deal(name, chance := Random(seed)).rules
        other = re.sub(r" players=\d", "", some_deal(name, Random(-seed - 1)).rules.text)
        scorer, changed = Scorer(name, rules.text), Scorer(name, f"{other} players={rules.players}")
        for _ in range(12):
            scorer.ask(chance.choice(scorer.offered or scorer.form["facts"])["entry"])
            changed.ask(scorer.form["entry"])
            assert changed.offered or changed.form["coins"]
            assert all(paid["payer"] != paid["payee"] and paid["amount"] for paid in changed.form["payments"])


@pytest.mark.parametrize("sheet", SAMPLE.values(), ids=lambda sheet: sheet["game"])
def test_a_kept_sheets_deals_can_still_be_mended(sheet):
    for row in sheet["rows"]:
        (scorer := Scorer(sheet["game"], row["rules"])).ask(row["entry"])
        assert scorer.points == row["points"]


@pytest.mark.parametrize(
    "entry",
    [
        {"order": [0, 0]},
        {"order": [7]},
        {"frozen": [0, 1, 2, 3]},
        {"stuck": [{"seat": 1, "prize": "x"}]},
        {"counts": {"1": 0}},
        {"mending_cut": 0},
        [],
    ],
)
def test_an_impossible_entry_is_refused(entry):
    with pytest.raises((Refusal, msgspec.ValidationError)):
        Scorer("tienlen", "standard").ask(entry)
