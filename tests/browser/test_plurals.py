"""Every phrase reads correctly in the browser with 0, 1 and negative numbers."""

import re

import pytest

from tests.web.test_phrases import FILES, PHRASE_FILES

pytestmark = pytest.mark.slow

NOUNS = "coin|deal|card|second|set|pair|day|seat|grade|name|time|change|choice|record|sheet|player|move|point"
SAY_ALL = """async ([files, value]) => {
  const i18n = await import("/web/shared/i18n.js");
  const said = {};
  for (const [file, phrases] of files) {
    await i18n.fetchPhrases([file]);
    i18n.usePhrases([file]);
    for (const key of Object.keys(phrases).filter((it) => !/[.](one|zero|negative)$/.test(it))) {
      const blanks = [...JSON.stringify(phrases).matchAll(/[{](\\w+)/g)].map(([, blank]) => [blank, value]);
      said[`${file} ${key}`] = ["en", "vi"].map((tongue) => i18n.sayIn(tongue, key, Object.fromEntries(blanks)));
    }
  }
  return said;
}"""


def served_as(path):
    """Its path under /web. A game's files are in GAME/web/."""
    folder = path.parent.parent if path.parent.name == "web" else path.parent
    return f"{folder.name}/{path.name}"


@pytest.fixture
def say_all(visit):
    page = visit(path="/").page
    files = [(served_as(path), FILES[path]) for path in PHRASE_FILES if "highcard" not in path.parts]

    def with_every_blank(value):
        # A blank that isn't a count is given the number too, which does no harm.
        return page.evaluate(SAY_ALL, [files, value])

    return with_every_blank


def test_every_phrase_agrees_with_0_1_and_a_negative_number(say_all):
    for value, written, plural in [(0, "0", True), (1, "1", False), (-1, "−1", False), (-9, "−9", True)]:
        said = say_all(value)
        assert len(said) > 500
        wrong = re.compile(rf"(?<![\d/−]){written} (?:{NOUNS}){'' if plural else 's'}\b|[{{}}|]|undefined|NaN| -\d")
        assert {key: texts for key, texts in said.items() if any(map(wrong.search, texts))} == {}


def test_coins_that_were_paid_are_not_said_to_be_gained(say_all):
    said = {value: say_all(value)["coach/phrases.json deals.coins"] for value in (1, 0, -1, -9)}
    assert [english for english, _ in said.values()] == [
        "You gained 1 coin",
        "You came out even",
        "You paid 1 coin",
        "You paid 9 coins",
    ]
    assert said[-9][1] == "Bạn mất 9 xu"
