"""This module draws the learning curve: the net without search against Medium, on the same deals each time."""

from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from chieubai.lab.arena import ArenaMatch, run, summarise
from chieubai.lab.players import require_net
from chieubai.lab.train import WEIGHTS, Checkpoint
from chieubai.lab.worker_pool import WorkerPool
from chieubai.plugin import GamePlugin

CURVE = "curve.svg"


def add_point(plugin: GamePlugin, checkpoint: Checkpoint, folder: Path, deals: int, pool: WorkerPool) -> None:
    """Measures the folder's weights, adds the result to the checkpoint's curve, and draws the curve again."""
    hard = require_net(plugin)
    weights = replace(hard, weights=folder / WEIGHTS, can_search=False).engine.weights  # workers can't read the file
    match = ArenaMatch(replace(plugin, hard=replace(hard, weights=weights)), "hard:0", "medium", "standard", seed=0)
    result = summarise(list(run(match, range(deals), pool)))
    checkpoint.curve.append({"deals": checkpoint.deals, "coins": result.coins, "ci95": result.ci95 or 0})
    checkpoint.save(folder)
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    played, coins, ci95 = ([point[name] for point in checkpoint.curve] for name in ("deals", "coins", "ci95"))
    axes.errorbar(played, coins, ci95, marker="o", color="#a31d1d", ecolor="#d9b9a0")
    axes.axhline(0, color="#66503f", linewidth=0.8)
    axes.set(title=f"{plugin.game.title}: the net against Medium", xlabel="deals of self-play", ylabel="coins a deal")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    figure.savefig(folder / CURVE, metadata={"Date": None, "Creator": None})
