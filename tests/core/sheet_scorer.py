"""Drives a game's score sheet form, as a person tapping its buttons would."""

import json

from chieubai.registry import GAMES


class Scorer:
    """Holds one score sheet form, and taps its buttons by their labels."""

    def __init__(self, game, rules):
        self._tool, self._rules, self.taps, self.keys = GAMES[game].game.tools["sheet"], rules, 0, set()
        self.ask({})

    def ask(self, entry, **more):
        self.form = form = json.loads(
            json.dumps(self._tool({"rules": self._rules, "entry": json.dumps(entry), **more}))
        )
        said = [form["question"], *form["notes"], *(button["words"] for button in self.offered + form["facts"])]
        self.keys |= {key for words in said if words for key in (words["key"], words["thing"]) if key}

    @property
    def offered(self):
        return self.form["choices"] + self.form["extras"]

    @property
    def labels(self):
        return [_label(button["words"]) for button in self.offered]

    @property
    def question(self):
        return self.form["question"] and self.form["question"]["key"].removeprefix("sheet.")

    def tap(self, *labels):
        """Tap each button in turn. A label is the end of a phrase's key, a seat as "#2", or a number."""
        for label in labels:
            (found,) = [button for button in self.offered if label == _label(button["words"])]
            self.ask(found["entry"])
            self.taps += 1
        return self

    def take_out(self, label, which=0):
        self.ask([button for button in self.form["facts"] if label == _label(button["words"])][which]["entry"])
        return self

    @property
    def points(self):
        assert self.question is None
        return self.form["coins"]


def _label(words):
    if words["key"] == "sheet.name":
        return f"#{words['seats'][0]}"
    return words["count"] if words["key"] == "sheet.number" else words["key"].removeprefix("sheet.")
