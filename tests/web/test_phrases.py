"""Every phrase that the client or a game needs exists in both languages.

A missing phrase also throws in the browser, which fails any browser test that meets it.
"""

import json
import re
import unicodedata

import pytest

from chieubai.core.refusal import InputErrorCode
from chieubai.service.client_document import WEB
from tests.core.test_conformance import PLUGINS, knowledge

OWN = {name: [WEB / it.game.family] * bool(it.game.family) + [it.web] for name, it in PLUGINS.items()}
"""Each game's folders: its family's, if it has one, and its own."""
FOLDERS = {folder for folder in WEB.iterdir() if folder.is_dir()}.union(*OWN.values())
SHARED = FOLDERS.difference(*OWN.values())
FAULTS = "faults.vi.json"
FILES = {path: json.loads(path.read_text("utf-8")) for folder in sorted(FOLDERS) for path in folder.glob("*.json")}
PHRASE_FILES = [path for path in FILES if path.name != FAULTS]
PREFIXES = (
    "learn|why|prompt|hint|mark|new_deal|guide|count|claim|result|odds|event|review|puzzle|puzzles|deals|progress"
)
NAMED = rf'(?:say\(|data-say=|data-label=|section\(\s*)"([\w.]+)"|"((?:{PREFIXES})\.[\w.]+)"'


def phrases(*folders):
    return {key for path in PHRASE_FILES if path.parent in folders for key in FILES[path]}


@pytest.mark.parametrize("name", PHRASE_FILES, ids=lambda path: "/".join(path.parts[-3:]))
def test_every_phrase_is_in_both_languages_with_the_same_blanks(name):
    for key, phrase in FILES[name].items():
        assert list(phrase) == ["en", "vi"], key
        assert all(text.strip() and unicodedata.is_normalized("NFC", text) for text in phrase.values()), key
        assert set(re.findall(r"{(\w+)", phrase["en"])) == set(re.findall(r"{(\w+)}", phrase["vi"])), key


@pytest.mark.parametrize("game", PLUGINS)
def test_every_phrase_that_the_client_names_exists(game):
    folders = [*SHARED, *OWN[game]]
    sources = [path for folder in folders for path in folder.iterdir() if path.suffix in (".js", ".html")]
    named = {"".join(keys) for path in sources for keys in re.findall(NAMED, path.read_text("utf-8"))}
    assert len(named) > 100
    assert named - phrases(*folders) == set()


@pytest.mark.parametrize("game", PLUGINS)
def test_every_code_that_a_game_sends_has_a_phrase(game):
    assert knowledge(game).phrases_needed() - phrases(*OWN[game]) == set()


@pytest.mark.parametrize("game", PLUGINS)
def test_every_fault_of_a_record_can_be_told_in_vietnamese(game):
    assert set(PLUGINS[game].summary.phrases(FAULTS)) == knowledge(game).record_faults()
    assert set(FILES[WEB / "coach" / FAULTS]) == set(InputErrorCode) - {InputErrorCode.BAD_REQUEST}


def test_no_two_games_word_one_fault_differently():
    """The page that imports records loads every game's faults together."""
    wordings = {it for path in FILES if path.name == FAULTS for it in FILES[path].items()}
    assert len(dict(wordings)) == len(wordings)
