"""This script writes each game's rule sets and options into its page of the manual, from the rulebook."""

import re
from pathlib import Path

from chieubai.registry import GAMES

PLAYERS_DOCS = Path(__file__).parents[1] / "docs/players"


def updated_page(name: str) -> str:
    """Returns the game's page, with the tables between its markers written afresh."""
    book = GAMES[name].game.rulebook
    lines = ["| Rule set | In a line | Sets |", "|---|---|---|"]
    for rule_set in book.rule_sets:
        settings = " ".join(f"`{option}={value}`" for option, value in rule_set.settings.items())
        lines.append(f"| `{rule_set.name}` | {rule_set.about.en} | {settings} |")
    lines += ["", "| Option | What it decides | Values, the default first |", "|---|---|---|"]
    for option in book.options:
        values = [f"`{value}` {words.en}" for value, words in option.values.items()]
        values += [f"or any of {option.choices.split(', ', len(option.values))[-1]}"] if option.numbers else []
        lines.append(f"| `{option.name}` | {option.label.en} | {'; '.join(values)} |")
    text = (PLAYERS_DOCS / f"{name}.md").read_text("utf-8")
    return re.sub(r"(?s)(?<=<!-- scripts/manual_tables.py -->\n).*(?=<!-- end -->)", "\n".join(lines) + "\n", text)


if __name__ == "__main__":
    for game in GAMES:
        (PLAYERS_DOCS / f"{game}.md").write_text(updated_page(game), "utf-8")
