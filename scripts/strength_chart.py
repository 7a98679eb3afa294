"""This script draws docs/strength.svg from the strength table in docs/figures.md."""

import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
CELL = r" ?(?:\+([\d.]+) ± ([\d.]+) \([\d,]+\))? \|"
"""Matches a cell such as `+5.64 ± 0.50 (1,000)`, and captures its mean and interval."""

if __name__ == "__main__":
    # A row must begin with a game's title. The next table's rows look alike, but begin with a player in backticks.
    rows = re.findall(rf"(?m)^\| ([^|`]+) \| `(.+?)` \|{CELL}{CELL}$", (DOCS / "figures.md").read_text("utf-8"))
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(7, 6.5), layout="constrained")
    axes = figure.subplots()
    series = [("Medium against Easy", "#1c6336"), ("hard:0 against Medium", "#a31d1d")]
    for index, (label, colour) in enumerate(series):
        coins, ci95 = ([float(row[2 + 2 * index + part] or "nan") for row in rows] for part in (0, 1))
        axes.barh([at - 0.2 + 0.4 * index for at in range(len(rows))], coins, 0.4, xerr=ci95, color=colour, label=label)
    axes.set_yticks(range(len(rows)), [f"{game}, {rules}" for game, rules, *_ in rows])
    axes.invert_yaxis()
    axes.set_xlabel("coins a deal")
    axes.legend(loc="lower right")
    figure.savefig(DOCS / "strength.svg", metadata={"Date": None, "Creator": None})
