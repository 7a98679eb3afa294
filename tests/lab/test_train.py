"""These tests cover `chieubai train`: its checkpoints, its workers, and starting from older weights."""

import json

import numpy as np
import pytest

from chieubai.core.refusal import Refusal
from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine
from chieubai.lab.worker_pool import open_pool
from chieubai.registry import GAMES
from tests.hosting import chieubai
from tests.lab.test_arena import cluster, started, wait_until
from tests.test_released import DATA

pytestmark = pytest.mark.train


def deals_done(folder):
    if not (folder / "checkpoint.npz").exists():
        return 0
    with np.load(folder / "checkpoint.npz") as arrays:
        return json.loads(str(arrays["facts"]))["deals"]


def assert_same_weights(one, other):
    with np.load(one / "weights.npz") as first, np.load(other / "weights.npz") as second:
        for name in first:
            np.testing.assert_array_equal(first[name], second[name])


@pytest.mark.full
def test_training_resumes_after_a_kill_as_if_never_stopped(tmp_path):
    run = ["train", "tusac", "--deals", 1500, "--seed", 1, "--save-every", 0, "--json", "--out"]
    with started("chieubai", *run, tmp_path / "killed"):
        wait_until(lambda: deals_done(tmp_path / "killed"))
    assert deals_done(tmp_path / "killed") < 1500
    resumed, whole = (json.loads(chieubai(*run, tmp_path / name).stdout) for name in ("killed", "whole"))
    assert (resumed["deals"], resumed["curve"][-1]) == (1500, whole["curve"][-1])
    assert_same_weights(tmp_path / "killed", tmp_path / "whole")
    assert "<svg" in (tmp_path / "killed/curve.svg").read_text()
    match = chieubai("arena", "tusac", f"hard:0@{resumed['weights']}", "random", "--deals", 25, "--seed", 1, "--json")
    assert json.loads(match.stdout)["coins"] > json.loads(match.stdout)["ci95"]  # it has learned something
    other = chieubai("train", "tienlen", "--out", tmp_path / "whole")
    assert (other.returncode, "it is for tusac" in other.stderr) == (1, True)


@pytest.mark.full
def test_training_on_a_cluster_loses_no_deal_with_a_worker(tmp_path):
    run = ["train", "tienlen", "--deals", 3000, "--seed", 1, "--save-every", 0, "--json", "--out"]
    with (
        cluster(tmp_path) as (address, worker),
        started("chieubai", *run, tmp_path / "far", "--scheduler", address) as far,
    ):
        wait_until(lambda: deals_done(tmp_path / "far"))
        worker.kill()
        assert deals_done(tmp_path / "far") < 3000
        assert json.loads(far.stdout.read())["deals"] == 3000
    chieubai(*run, tmp_path / "near", "--workers", 2)
    assert_same_weights(tmp_path / "far", tmp_path / "near")


def test_a_few_steps_change_every_weight_and_a_checkpoint_keeps_them(tmp_path):
    from chieubai.lab import train  # PyTorch is slow to import

    plugin = GAMES["tusac"]
    checkpoint, first = (train.start_or_resume(plugin.hard.config, tmp_path, seed=1) for _ in range(2))
    with open_pool(1, None) as pool:
        assert len(list(train.train(plugin, checkpoint, 150, pool))) == 2
    checkpoint.save(tmp_path)
    resumed = train.start_or_resume(plugin.hard.config, tmp_path, seed=2)
    assert (resumed.deals, resumed.seed, set(resumed.optimiser)) == (150, 1, set(checkpoint.optimiser))
    for name, array in checkpoint.weights.items():
        np.testing.assert_array_equal(resumed.weights[name], array)
        assert name == "score.bias" or (array != first.weights[name]).any(), name


def test_workers_need_none_of_the_clients_files(tmp_path):
    """The folder's path is relative, and the workers run elsewhere."""
    with cluster(tmp_path) as (address, _):
        flags = ["--deals", 64, "--out", "here", "--device", "cpu", "--scheduler", address, "--json"]
        done = chieubai("train", "tusac", *flags, cwd=tmp_path)
    assert len(json.loads(done.stdout)["curve"]) == 1


def test_the_cpu_can_be_chosen_over_a_gpu(monkeypatch):
    from chieubai.lab import policy_gradient

    monkeypatch.setattr(policy_gradient.torch.cuda, "is_available", lambda: True)
    assert [policy_gradient.find_device(wanted) for wanted in ("auto", "cpu", "cuda")] == ["cuda", "cpu", "cuda"]
    monkeypatch.setattr(policy_gradient.torch.cuda, "is_available", lambda: False)
    with pytest.raises(Refusal, match="no CUDA GPU"):
        policy_gradient.find_device("cuda")


def test_a_run_from_old_weights_begins_with_their_answers(tmp_path):
    from chieubai.lab import train

    config, start = GAMES["tienlen"].hard.config, DATA / "tienlen-weights-1.npz"
    weights = (
        net.load(start, "tienlen", config.kernel.layouts),
        train.start_or_resume(config, tmp_path, 1, start).weights,
    )
    states = config.kernel.deal([""] * 20, np.random.default_rng(0))
    old, new = (BatchEngine(config.kernel, it) for it in weights)
    assert new.weights["choice"].size > old.weights["choice"].size
    np.testing.assert_allclose(*(it.scores(it.observe(states)) for it in (old, new)), atol=1e-3)
    np.testing.assert_allclose(*(it.expected_coins(states, states[:, 0]) for it in (old, new)), atol=1e-2)


def test_the_value_net_learns_after_the_policy_and_goes_when_that_changes(tmp_path):
    from chieubai.lab import train

    plugin, start = GAMES["tusac"], DATA / "tusac-weights-1.npz"
    flags = ["--from", start, "--deals", 64, "--judge", 64, "--out", tmp_path, "--json"]
    assert json.loads(chieubai("train", "tusac", *flags).stdout)["judged"] == 64
    checkpoint = train.start_or_resume(plugin.hard.config, tmp_path, 0)
    policy = {name: checkpoint.weights[name].copy() for name in (*net.POLICY_LAYERS, "score")}
    with open_pool(1, None) as pool:
        losses = [it["chances"] for it in train.train_value_net(plugin, checkpoint, 1500, pool)]
        assert (losses[-2] < losses[0], net.has_value_net(checkpoint.weights)) == (True, True)
        assert all((checkpoint.weights[name] == array).all() for name, array in policy.items())
        list(train.train(plugin, checkpoint, 100, pool))
    assert (checkpoint.judged, net.has_value_net(checkpoint.weights)) == (0, False)
