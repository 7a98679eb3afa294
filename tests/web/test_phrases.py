"""A missing phrase also throws in the browser, which fails any browser test that meets it."""

import json
import re
import unicodedata

import pytest

from chieubai.registry import GAMES
from chieubai.server.app import WEB
from chieubai.tienlen.odds import TOTALS, WAYS
from chieubai.tienlen.sets import Kind

FILES = {path.relative_to(WEB).as_posix(): json.loads(path.read_text("utf-8")) for path in WEB.rglob("*.json")}
FAULTS = FILES.pop("coach/faults.vi.json")
PREFIXES = (
    "learn|why|prompt|hint|mark|new_deal|guide|count|claim|result|odds|event|review|puzzle|puzzles|deals|progress"
)
NAMED = rf'(?:say\(|data-say=|data-label=|section\(\s*)"([\w.]+)"|"((?:{PREFIXES})\.[\w.]+)"'


def phrases(*folders):
    return {key for name, file in FILES.items() if name.split("/")[0] in folders for key in file}


@pytest.mark.parametrize("name", FILES)
def test_every_phrase_is_in_both_languages_with_the_same_blanks(name):
    for key, phrase in FILES[name].items():
        assert list(phrase) == ["en", "vi"], key
        assert all(text.strip() and unicodedata.is_normalized("NFC", text) for text in phrase.values()), key
        assert set(re.findall(r"{\w+}", phrase["en"])) == set(re.findall(r"{\w+}", phrase["vi"])), key


@pytest.mark.parametrize("game", GAMES)
def test_every_phrase_that_the_client_names_exists(game):
    folders = ["shared", "pages", "table", "company", "coach", game]
    sources = [path for folder in folders for path in (WEB / folder).iterdir() if path.suffix in (".js", ".html")]
    named = {"".join(keys) for path in sources for keys in re.findall(NAMED, path.read_text("utf-8"))}
    assert len(named) > 100
    assert named - phrases(*folders) == set()


def in_source(pattern, *files):
    found = {word for file in files for word in re.findall(pattern, (WEB.parent / file).read_text("utf-8"))}
    assert found
    return found


UNREADABLE = r'(?:Unreadable|Ambiguous)\("(\w+)"'
PAYING = "tienlen/coins.py", "tienlen/position.py"


def test_every_code_that_tien_len_sends_has_a_phrase():
    events = in_source(r'tag="(\w+)"', "tienlen/events.py") - {"went_out"}
    reasons = in_source(r'(?:(?:Transfer|place_coins|_pay_for_stack)\(.*?|": )"(\w+)"', *PAYING)
    objections = in_source(r'Illegal\("(\w+)"', "tienlen/sets.py") - {"other_kind"}
    needed = {
        *(f"{prefix}.{kind}" for prefix in ("set", "needed") for kind in Kind),
        *(f"event.{event}" for event in events),
        *(f"reason.{reason}" for reason in reasons),
        *(f"why.{code}" for code in objections),
        *(f"instant.{way}" for way in WAYS if way not in TOTALS),
        *(f"why.{code}" for code in ("other_suit", "other_colour", "late_any", "late_four_pairs")),
        *(f"why.northern_{kind}" for kind in ("pair", "straight", "pairs")),
    }
    assert len(reasons) >= 10
    assert needed - phrases("tienlen") == set()


def test_every_code_that_tu_sac_sends_has_a_phrase():
    refusals = in_source(r'Illegal\("(\w+)"', "tusac/moves.py") - {"not_held", "not_a_group"}
    needed = {
        *(f"event.{event}" for event in in_source(r'tag="(\w+)"', "tusac/events.py") - {"outbid"}),
        *(f"reason.{reason}" for reason in in_source(r'amount, "(\w+)"', "tusac/deal.py")),
        *(f"why.{code}" for code in refusals),
        *(f"group.{kind}" for kind in in_source(r'[A-Z] = "(\w+)"', "tusac/groups.py") - {"run"}),
        *(f"slip.{slip}" for slip in in_source(r'"slip": "(\w+)"', "tusac/counter.py")),
        *(
            f"fault.{code}"
            for code in in_source(UNREADABLE, "tusac/counter.py", "tusac/spelling.py", "game/words.py") | {"too_many"}
        ),
    }
    assert needed - phrases("tusac") == set()


def test_every_fault_of_a_record_can_be_told_in_vietnamese():
    not_in_records = ("request.py", "counter.py", "game.py")
    files = [
        p for folder in ("game", *GAMES) for p in (WEB.parent / folder).glob("*.py") if p.name not in not_in_records
    ]
    codes = in_source(r'(?:Illegal|Unreadable|Ambiguous|Refusal|BadRecord|Doubt)\(\s*"(\w+)"', *files)
    assert codes - set(FAULTS) == set()
