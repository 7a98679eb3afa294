"""Defines `chieubai train`, which trains Hard's nets and reports its progress."""

import secrets
import time
from concurrent.futures import BrokenExecutor
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from filelock import FileLock, Timeout

from chieubai.cli.arguments import GameName, Scheduler, Workers, game_argument, warn_if_slow
from chieubai.console import AsJson, fail, print_json, warn
from chieubai.core.deal import Json
from chieubai.core.refusal import Refusal
from chieubai.lab.optional_packages import missing_extra
from chieubai.lab.players import require_net
from chieubai.lab.worker_pool import WorkerPool, open_pool
from chieubai.plugin import GamePlugin

MAX_DEALS = 10_000_000_000

_POINTS = 10
_DEALS_A_POINT = 100


class Device(StrEnum):
    """Names the hardware that training can use."""

    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


class _Run(NamedTuple):
    plugin: GamePlugin
    folder: Path
    pool: WorkerPool
    device: str
    save_every: float


def train(
    game: GameName,
    deals: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="Of self-play, in all.")] = 1_000_000,
    judge: Annotated[int, typer.Option(min=0, max=MAX_DEALS, help="Deals more, to teach the coach's judge.")] = 0,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Weights to begin a new run with.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Without it: runs/GAME. A run there goes on.")] = None,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    seed: Annotated[int | None, typer.Option(min=0, help="For a new run. A fresh one is drawn without it.")] = None,
    save_every: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="Between checkpoints.")] = 30,
    device: Annotated[Device, typer.Option(help="auto is a GPU, if PyTorch finds one.")] = Device.AUTO,
    as_json: AsJson = False,
) -> None:
    """Train a net for Hard by self-play. It writes weights.npz, a checkpoint and a learning curve."""
    plugin = game_argument(game)
    if not scheduler:
        warn_if_slow(plugin)
    folder = out or Path("runs", plugin.game.name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "training.lock", blocking=False), open_pool(workers, scheduler) as pool:
            seed = secrets.randbits(32) if seed is None else seed
            run = _Run(plugin, folder, pool, device.value, save_every)
            answer = _train(run, deals, judge, seed, start, bool(scheduler))
    except ImportError as error:
        fail(str(missing_extra(f"training needs {error.name}", "train")))
    except Timeout:
        fail(f"another run is training in {folder}; choose a folder with --out")
    except OSError as error:
        fail(f"can't write to {folder}: {error.strerror}")
    except (Refusal, BrokenExecutor) as error:
        fail(str(error))
    if as_json:
        print_json(answer)
    else:
        print(
            f"{answer['deals'] + answer['judged']:,} deals in {answer['seconds'] / 60:.1f} minutes. To measure the net:"
        )
        print(f"chieubai arena {plugin.game.name} hard:0@{answer['weights']} hard:0 --deals 1000")


def _train(run: _Run, deals: int, judge: int, seed: int, start: Path | None, remote: bool) -> Json:
    """Trains or resumes a run, saving it as it goes. Returns the summary that `--json` prints."""
    # These are slow to import, and need the `train` extra.
    from chieubai.lab import learning_curve, policy_gradient
    from chieubai.lab import train as training

    plugin, folder, pool, device, save_every = run
    progress = training.start_or_resume(require_net(plugin).config, folder, seed, start)
    where = "the cluster" if remote else policy_gradient.find_device(device)
    warn(f"Training on {where} with seed {progress.seed}, from deal {progress.deals:,} of {deals:,}")
    if start and progress.steps:
        warn(f"{folder} has a run already, so --from was not used")
    if progress.judged and progress.deals < deals:
        warn("The policy goes on learning, so its judge is dropped; --judge teaches another")
    saved_at, point = time.monotonic(), progress.deals * _POINTS // deals
    steps = chain(
        training.train(plugin, progress, deals, pool, device),
        training.train_value_net(plugin, progress, judge, pool, device),
    )
    for losses in steps:
        new_point, done = progress.deals * _POINTS // deals > point, progress.deals + progress.judged
        if new_point or progress.judged == judge > 0 or time.monotonic() - saved_at >= save_every:
            progress.save(folder)
            saved_at, point = time.monotonic(), progress.deals * _POINTS // deals
            facts = [f"{done / progress.seconds:,.0f} a second", *(f"{k} {v:.3f}" for k, v in losses.items())]
            if new_point:
                learning_curve.add_point(plugin, progress, folder, max(2, min(_DEALS_A_POINT, deals // 2000)), pool)
                facts.append("against Medium {coins:+.1f} ± {ci95:.1f}".format(**progress.curve[-1]))
            warn(f"{done:,} deals ({done / (deals + judge):.0%}): {', '.join(facts)}")
    kept = {name: getattr(progress, name) for name in ("game", "seed", "deals", "judged", "steps", "seconds", "curve")}
    return kept | {"weights": str(folder / training.WEIGHTS), "chart": str(folder / learning_curve.CURVE)}
