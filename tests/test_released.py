"""Tests that the first release's files still open.

The samples never change. Databases and records have their own tests.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from chieubai.core.events import net_coins
from chieubai.core.record_links import unpack
from chieubai.core.record_parser import read_records
from chieubai.engine.search import rank_moves
from chieubai.lab.worker_pool import open_pool
from chieubai.record_loader import open_deal
from chieubai.registry import GAMES
from tests.hosting import chieubai
from tests.tusac.deals import dealt

DATA = Path(__file__).parent / "data"


def test_a_link():
    _, record, deal = open_deal(GAMES, unpack((DATA / "link-1.txt").read_text().strip()), 0)
    assert (record.tags["Player0"], net_coins(deal.transfers, 4)) == ("Bà Ngoại", [246, -92, -72, -82])


def test_weights():
    hard, view = replace(GAMES["tusac"].hard, weights=DATA / "weights-1.npz"), dealt().view(0)
    assert hard(view, Random(0), 0) in view.legal
    assert len(hard.engine.weights["move"]) == hard.engine.sizes.move


@pytest.mark.parametrize("name", ["tienlen", "tusac"])
def test_its_shipped_weights_play_the_moves_that_they_did(name):
    """The first release wrote these records with `arena GAME hard:0 hard:0`."""
    hard = replace(GAMES[name].hard, weights=DATA / f"{name}-weights-1.npz")
    for record in read_records((DATA / f"{name}-hard-1.txt").read_text()):
        deal = GAMES[name].game.set_up(record)
        for seat, move in record.moves:
            found = rank_moves(hard.engine, deal.view(seat))
            assert found.log_odds[found.moves.index(move)] > -1e-4  # it broke ties by chance of rounding
            deal.apply(seat, move)
        assert deal.over


def test_a_matchs_resume_file(tmp_path):
    match = ["arena", "tienlen", "medium", "easy", "--deals", 5, "--seed", 7, "--json"]
    resumed = chieubai(*match, "--resume", shutil.copy(DATA / "resume-1.jsonl", tmp_path))
    assert "3 of 5 deals were taken" in resumed.stderr
    assert json.loads(resumed.stdout) == json.loads(chieubai(*match).stdout)


@pytest.mark.train
def test_a_checkpoint(tmp_path):
    from chieubai.lab import train
    from chieubai.lab.optimiser import Optimiser

    shutil.copy(DATA / "checkpoint-1.npz", tmp_path / train.CHECKPOINT)
    progress = train.start_or_resume(GAMES["tusac"].hard.config, tmp_path, seed=9)
    assert (progress.seed, progress.deals, len(progress.curve)) == (1, 64, 1)
    with np.load(DATA / "checkpoint-1.npz") as old:
        kept = {name: old[name] for name in old if "/" in name}  # Tứ Sắc's "seen" layer is the same in both layouts
    weights = {name: array.copy() for name, array in progress.weights.items()}
    Optimiser(progress.weights, progress.optimiser, 1).step({n: np.zeros_like(w) for n, w in weights.items()}, 1e-3)
    assert set(progress.optimiser) == set(kept)
    for name in ("seen", "seen.bias"):  # one of Muon's and one of Adam's: with no gradient, momentum alone moves them
        np.testing.assert_allclose(progress.optimiser[f"momentum/{name}"], 0.9 * kept[f"momentum/{name}"], rtol=1e-5)
        assert ((weights[name] - progress.weights[name]) * kept[f"momentum/{name}"]).sum() > 0
    with open_pool(1, None) as pool:
        list(train.train(GAMES["tusac"], progress, 128, pool))
    assert (progress.deals, progress.steps, progress.layout) == (128, 2, 2)
