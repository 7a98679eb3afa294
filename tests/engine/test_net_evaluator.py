"""These tests cover Hard's trained nets: their values, their weights files, and the cache of compiled kernels."""

import json
import os
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from chieubai.core.record_links import pack
from chieubai.core.refusal import Refusal
from chieubai.engine import net
from chieubai.engine.kernel_cache import cache_folder, is_intact
from chieubai.lab.selfplay import self_play
from chieubai.registry import GAMES
from chieubai.server.background_compiler import BackgroundCompiler
from tests.core.test_conformance import WITH_NETS, moments
from tests.hosting import Host, chieubai
from tests.server.test_coaching import ask
from tests.test_released import DATA
from tests.tienlen.deals import about_to_freeze, cut_coming, play
from tests.tusac import deals as tusac

HARD = GAMES["tienlen"].hard


@pytest.mark.parametrize("name", WITH_NETS)
def test_every_legal_move_gets_a_value_that_repeats(name):
    for deal in moments(name, 3):
        for view in map(deal.view, deal.due[:1]):
            values = GAMES[name].hard.values(view, 0.01)
            assert (list(values), np.isfinite(list(values.values())).all()) == (list(view.legal), True)
            assert values == GAMES[name].hard.values(view, 0.01)


def test_values_are_in_coins():
    # Three frozen seats pay 120, and 30 for the two 2s that are left. Any bombs they hold come on top.
    assert 150 <= HARD.values(about_to_freeze().view(0))["2S 2H"] <= 260
    values = HARD.values(cut_coming().view(0))
    assert values["3S 3C 4S 4C 5S 5C"] > values["pass"] + 10


def test_the_shipped_weights_are_small():
    assert sum(plugin.hard.weights_file.stat().st_size for plugin in GAMES.values()) < 3_000_000


def weights_with(**changes):
    """Returns a function that writes the shipped weights with these arrays changed, or left out where None."""

    def write(path):
        with np.load(HARD.weights_file) as arrays:
            np.savez(path, **{name: value for name, value in (dict(arrays) | changes).items() if value is not None})

    return write


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "can't read"),
        (lambda path: path.write_text("hello"), "not a weights file"),
        (lambda path: path.write_bytes(HARD.weights_file.read_bytes()[:9999]), "not a weights"),
        (weights_with(game="tusac"), "for tusac, not tienlen"),
        (weights_with(format=3), "format 3"),
        (weights_with(layout=9), "feature layout 9"),
        (weights_with(layout=1), "doesn't fit"),
        (weights_with(judge_move=None), "judge_move is missing"),
        (weights_with(score=None), "score is missing"),
        (weights_with(seen=np.zeros((3, 3))), r"seen has shape \(3, 3\)"),
        (weights_with(**{"coins.bias": np.full(4, np.nan)}), "damaged"),
        (weights_with(score=np.array([print])), "not a weights file"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(tmp_path, write, message):
    write(tmp_path / "net.npz")
    with pytest.raises(Refusal, match=message):
        replace(HARD, weights=tmp_path / "net.npz").loaded()


@pytest.mark.parametrize("name", ["tienlen", "tusac"])
def test_weights_of_the_first_layout_are_padded_with_zeros_as_they_are_loaded(name):
    path = DATA / f"{name}-weights-1.npz"
    engine = replace(GAMES[name].hard, weights=path).engine
    with np.load(path) as stored:
        assert len(stored["move"]) < len(engine.weights["move"]) == engine.sizes.move
        for layer, array in engine.weights.items():
            old, added = np.split(array, [len(stored[layer])])
            assert ((old == stored[layer]).all(), added.any()) == (True, False)


def test_weights_round_trip(tmp_path):
    net.save(tmp_path / "net.npz", "tienlen", 2, HARD.engine.weights)
    for name, array in replace(HARD, weights=tmp_path / "net.npz").engine.weights.items():
        np.testing.assert_array_equal(array, HARD.engine.weights[name])


@pytest.mark.parametrize("name", GAMES)
def test_until_its_kernel_is_compiled_hard_is_hard_without_search(name):
    plugin, cold = GAMES[name], BackgroundCompiler(GAMES[name]).plugin
    views = [deal.view(deal.due[0]) for seed in range(3) for deal in moments(name, seed) if deal.due]
    moves = [cold.levels["hard"](view, Random(), 0) for view in views]
    assert moves == [plugin.hard(view, Random(), 0) for view in views]
    assert [cold.hints(view) for view in views] == [plugin.hints(view) for view in views]
    assert moves != [plugin.levels["medium"](view, Random(), 1) for view in views]


def test_at_effort_0_the_bot_and_the_review_compile_nothing(tmp_path):
    view = cut_coming().view(0)
    empty = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = chieubai("bot", "tienlen", "hard", "--effort", 0, stdin=json.dumps(view.request()), env=empty)
    assert (json.loads(done.stdout), done.stderr) == ({"move": HARD(view, Random(), 0)}, "")
    done = chieubai("review", "-", "--effort", 0, stdin=play(cut_coming(), "pass").record().text(), env=empty)
    assert ("blunder" in done.stdout, done.stderr, list(tmp_path.rglob("*.nb?"))) == (True, "", [])


def test_the_command_that_compiles_in_another_process_leaves_an_intact_cache(monkeypatch):
    assert HARD.loaded().compile_command is None
    monkeypatch.setattr(type(HARD.config), "needs_compiling", True)
    done = subprocess.run(HARD.compile_command, capture_output=True, text=True)
    assert (done.returncode, done.stderr, is_intact(HARD.config.cache)) == (0, "", True)


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "checksum"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9] + b"scribbled", None])
def test_any_damage_to_the_cache_is_seen(tmp_path, files, damage):
    copy = shutil.copytree(HARD.loaded().config.cache, tmp_path / "copy")
    assert is_intact(copy)
    file = next(copy.rglob(files))
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    assert not is_intact(copy)


def test_nothing_in_a_damaged_cache_is_shown_to_numba(tmp_path, monkeypatch):
    import numba

    from chieubai.engine import compiler

    copy = shutil.copytree(HARD.loaded().config.cache, tmp_path / "copy")
    next(copy.rglob("*.nbi")).write_bytes(b"")
    found = []

    def uncompiled(entry):
        found.append(list(Path(numba.config.CACHE_DIR).iterdir()))
        return entry

    monkeypatch.setattr(compiler, "cache_folder", lambda kernel: copy)
    monkeypatch.setattr(numba, "njit", lambda **options: uncompiled)
    compiler.compile_kernel.__wrapped__(HARD.config.package, HARD.config.game)
    assert (len(found) > 5, any(found), is_intact(copy)) == (True, False, True)


@pytest.mark.full
def test_a_damaged_cache_is_rebuilt(tmp_path):
    config = GAMES["tusac"].hard.loaded().config
    copy = shutil.copytree(config.cache, tmp_path / config.cache.name)
    for index in copy.rglob("*.nbi"):
        index.write_bytes(b"")
    record = tusac.played_until(lambda deal: deal.turn > 0).record().text()
    done = chieubai("review", "-", "--json", stdin=record, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert (len(json.loads(done.stdout)["decisions"]), "Compiling" in done.stderr, is_intact(copy)) == (1, True, True)


@pytest.mark.parametrize("name", WITH_NETS)
def test_search_and_self_play_need_nothing_compiled_later(name):
    """Anything added to the cache would be taken for damage."""
    hard = GAMES[name].hard
    deal = GAMES[name].game.shuffle("", 0, Random(1))
    hard.values(deal.view(0), 0.01)
    hard.forecasts(deal.view(0))
    hard.continuations(deal.view(0), deal.view(0).legal[:1])
    self_play(hard.engine, [""] * 2, np.random.default_rng(0))
    assert not hard.needs_compiling


def test_without_numba_hard_plays_and_the_coach_judges_but_neither_searches(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with closing(Host(tmp_path / "data")) as host, host.page(key := host.player(cut_coming(), level="hard")) as page:
        assert page.ask("hint")["moves"] == [move for move, _ in GAMES["tienlen"].hints(cut_coming().view(0))]
        assert page.ask("check", move="pass")["costly"]["grade"] == "blunder"
        page.ask("move", move="pass")
        page.until(lambda state: state["turn"] > 3)
        deal = pack(play(cut_coming(), "pass").record().text())
        found = ask(host, key, "review", deal=deal)
        assert (found["choices"][0]["found"]["grade"], found["deepens"]) == ("blunder", False)
        assert ask(host, key, "deepen", deal=deal)["code"] == "no_search"


def test_the_cache_changes_with_any_source_and_may_be_unwritable(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    folders = []
    (kernel := tmp_path / "cpu/kernel").mkdir(parents=True)
    for file, text in ((kernel / "tables.py", "A = 1"), (kernel / "tables.py", "A = 2"), (tmp_path / "coins.py", "")):
        file.write_text(text)
        folders.append(cache_folder.__wrapped__(kernel))
    assert len(set(folders)) == 3
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "coins.py"))
    assert cache_folder.__wrapped__(kernel) is None


def test_a_numba_that_will_not_load_is_named(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('needs an older NumPy')")
    record = play(cut_coming(), "pass").record().text()
    done = chieubai("review", "-", stdin=record, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, "numba can't be loaded (needs an older NumPy)" in done.stderr) == (1, True)
