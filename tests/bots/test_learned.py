import threading
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from chieubai.bots import warming
from chieubai.bots.learned import net
from chieubai.bots.learned.cache import cache_folder
from chieubai.game.refusal import Refusal
from chieubai.registry import GAMES
from tests.game.test_conformance import moments
from tests.tienlen.deals import about_to_freeze, cut_coming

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
    assert sum((kit.hard.schooling.folder / "weights.npz").stat().st_size for kit in GAMES.values()) < 3_000_000


def spoilt(**changes):
    def write(path):
        with np.load(HARD.schooling.folder / "weights.npz") as arrays:
            np.savez(path, **{name: value for name, value in (dict(arrays) | changes).items() if value is not None})

    return write


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "can't read"),
        (lambda path: path.write_text("hello"), "not a weights file"),
        (lambda path: path.write_bytes((HARD.schooling.folder / "weights.npz").read_bytes()[:9999]), "not a weights"),
        (spoilt(game="tusac"), "for tusac, not tienlen"),
        (spoilt(format=2), "format 2"),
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
    net.save(tmp_path / "net.npz", "tienlen", HARD.engine.weights)
    for name, array in replace(HARD, weights=tmp_path / "net.npz").engine.weights.items():
        np.testing.assert_array_equal(array, HARD.engine.weights[name])


def test_medium_stands_in_until_the_kernel_is_ready(monkeypatch):
    compiled, levels = threading.Event(), {"medium": lambda *_: "medium", "hard": lambda *_: "hard"}
    monkeypatch.setattr(warming, "exercise", lambda kit: compiled.wait())
    monkeypatch.setattr(warming, "cache_folder", lambda folder: None)
    warm = warming.Warming(replace(GAMES["tienlen"], levels=levels))
    warm.start()
    view = cut_coming().view(0)
    assert (warm.kit.levels["hard"](view, Random(), 1), warm.kit.hints(view)[0]) == ("medium", "3S 3C 4S 4C 5S 5C")
    compiled.set()
    for thread in threading.enumerate():
        if thread.name == "warming":
            thread.join()
    assert warm.kit.levels["hard"](view, Random(), 1) == "hard"


def test_the_cache_changes_with_any_source_and_may_be_unwritable(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    folders = []
    for text in ("A = 1", "A = 2"):
        (tmp_path / "tables.py").write_text(text)
        folders.append(cache_folder.__wrapped__(tmp_path))
    assert folders[0] != folders[1]
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "tables.py"))
    assert cache_folder.__wrapped__(tmp_path) is None
