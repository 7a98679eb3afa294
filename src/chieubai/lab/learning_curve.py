"""The learning curve: the net without search against Medium, on the same deals each time."""

from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from chieubai.kit import Kit
from chieubai.lab.arena import Match, run, summarise
from chieubai.lab.pool import Pool
from chieubai.lab.train import WEIGHTS, Progress

CURVE = "curve.svg"


def add_point(kit: Kit, progress: Progress, folder: Path, deals: int, pool: Pool) -> None:
    hard = kit.require_hard()
    weights = replace(hard, weights=folder / WEIGHTS, compiled=False).engine.weights  # workers can't read the file
    match = Match(replace(kit, hard=replace(hard, weights=weights)), "hard:0", "medium", "standard", seed=0)
    result = summarise(list(run(match, range(deals), pool)))
    progress.curve.append({"deals": progress.deals, "coins": result.coins, "ci95": result.ci95 or 0})
    progress.save(folder)
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    played, coins, ci95 = ([point[name] for point in progress.curve] for name in ("deals", "coins", "ci95"))
    axes.errorbar(played, coins, ci95, marker="o", color="#a31d1d", ecolor="#d9b9a0")
    axes.axhline(0, color="#66503f", linewidth=0.8)
    axes.set(title=f"{kit.game.title}: the net against Medium", xlabel="deals of self-play", ylabel="coins a deal")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    figure.savefig(folder / CURVE, metadata={"Date": None, "Creator": None})
