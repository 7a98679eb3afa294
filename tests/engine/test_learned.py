import json
import os
import shutil
from contextlib import closing
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from chieubai.core.links import pack
from chieubai.core.refusal import Refusal
from chieubai.engine import net
from chieubai.engine.cache import cache_folder, is_whole
from chieubai.lab.selfplay import self_play
from chieubai.registry import GAMES
from chieubai.server.compiling import BackgroundCompiler
from tests.core.test_conformance import moments
from tests.hosting import Host, chieubai
from tests.server.test_coaching import ask
from tests.tienlen.deals import about_to_freeze, cut_coming, play
from tests.tusac import deals as tusac

HARD = GAMES["tienlen"].hard


@pytest.mark.parametrize("name", GAMES)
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
    assert sum((kit.hard.config.folder / "weights.npz").stat().st_size for kit in GAMES.values()) < 3_000_000


def spoilt(**changes):
    def write(path):
        with np.load(HARD.config.folder / "weights.npz") as arrays:
            np.savez(path, **{name: value for name, value in (dict(arrays) | changes).items() if value is not None})

    return write


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "can't read"),
        (lambda path: path.write_text("hello"), "not a weights file"),
        (lambda path: path.write_bytes((HARD.config.folder / "weights.npz").read_bytes()[:9999]), "not a weights"),
        (spoilt(game="tusac"), "for tusac, not tienlen"),
        (spoilt(format=3), "format 3"),
        (spoilt(layout=9), "feature layout 9"),
        (spoilt(layout=1), "doesn't fit"),
        (spoilt(judge_move=None), "judge_move is missing"),
        (spoilt(score=None), "score is missing"),
        (spoilt(seen=np.zeros((3, 3))), r"seen has shape \(3, 3\)"),
        (spoilt(**{"coins.bias": np.full(4, np.nan)}), "damaged"),
        (spoilt(score=np.array([print])), "not a weights file"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(tmp_path, write, message):
    write(tmp_path / "net.npz")
    with pytest.raises(Refusal, match=message):
        replace(HARD, weights=tmp_path / "net.npz").loaded()


def test_weights_round_trip(tmp_path):
    net.save(tmp_path / "net.npz", "tienlen", 2, HARD.engine.weights)
    for name, array in replace(HARD, weights=tmp_path / "net.npz").engine.weights.items():
        np.testing.assert_array_equal(array, HARD.engine.weights[name])


@pytest.mark.parametrize("name", GAMES)
def test_until_its_kernel_is_compiled_hard_is_hard_without_search(name):
    kit, cold = GAMES[name], BackgroundCompiler(GAMES[name]).kit
    views = [deal.view(deal.due[0]) for seed in range(3) for deal in moments(name, seed) if deal.due]
    moves = [cold.levels["hard"](view, Random(), 0) for view in views]
    assert moves == [kit.hard(view, Random(), 0) for view in views]
    assert [cold.hints(view) for view in views] == [kit.hints(view) for view in views]
    assert moves != [kit.levels["medium"](view, Random(), 1) for view in views]


def test_at_effort_0_the_bot_and_the_review_compile_nothing(tmp_path):
    view = cut_coming().view(0)
    empty = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = chieubai("bot", "tienlen", "hard", "--effort", 0, stdin=json.dumps(view.request()), env=empty)
    assert (json.loads(done.stdout), done.stderr) == ({"move": HARD(view, Random(), 0)}, "")
    done = chieubai("review", "-", "--effort", 0, stdin=play(cut_coming(), "pass").record().text(), env=empty)
    assert ("blunder" in done.stdout, done.stderr, list(tmp_path.rglob("*.nb?"))) == (True, "", [])


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "checksum"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9] + b"scribbled", None])
def test_any_damage_to_the_cache_is_seen(tmp_path, files, damage):
    copy = shutil.copytree(HARD.loaded().config.cache, tmp_path / "copy")
    assert is_whole(copy)
    file = next(copy.rglob(files))
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    assert not is_whole(copy)


def test_nothing_in_a_damaged_cache_is_shown_to_numba(tmp_path, monkeypatch):
    from chieubai.engine import compiler

    copy = shutil.copytree(HARD.loaded().config.cache, tmp_path / "copy")
    next(copy.rglob("*.nbi")).write_bytes(b"")
    found = []
    monkeypatch.setattr(compiler, "cache_folder", lambda kernel: copy)
    monkeypatch.setattr(compiler, "_jit", lambda entry, folder: found.append(list(folder.iterdir())) or entry)
    compiler.compile_kernel.__wrapped__(HARD.config.package, HARD.config.game)
    assert (len(found) > 5, any(found), is_whole(copy)) == (True, False, True)


@pytest.mark.full
def test_a_damaged_cache_is_rebuilt(tmp_path):
    config = GAMES["tusac"].hard.loaded().config
    copy = shutil.copytree(config.cache, tmp_path / config.cache.name)
    for index in copy.rglob("*.nbi"):
        index.write_bytes(b"")
    record = tusac.played_until(lambda deal: deal.turn > 0).record().text()
    done = chieubai("review", "-", "--json", stdin=record, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert (len(json.loads(done.stdout)["decisions"]), "Compiling" in done.stderr, is_whole(copy)) == (1, True, True)


@pytest.mark.parametrize("name", GAMES)
def test_search_and_self_play_need_nothing_compiled_later(name):
    """Anything added to the cache would be taken for damage."""
    hard = GAMES[name].hard
    deal = GAMES[name].game.shuffle("", 0, Random(1))
    hard.values(deal.view(0), 0.01)
    hard.forecasts(deal.view(0))
    hard.guesses(deal.view(0), deal.view(0).legal[:1])
    self_play(hard.engine, [""] * 2, np.random.default_rng(0))
    assert not hard.config.needs_compiling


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
