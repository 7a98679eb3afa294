"""These tests cover the arena: its results, its resume files, and its workers, local and on a cluster."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from chieubai.lab import worker_pool
from chieubai.lab.arena import DealScore, summarise
from chieubai.lab.players import checksums
from chieubai.registry import GAMES
from tests.hosting import chieubai

MATCH = ["arena", "tienlen", "medium", "easy", "--seed", "7", "--json"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def result(*args):
    done = chieubai(*MATCH, *args)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def started(*args, stderr=subprocess.DEVNULL):
    with subprocess.Popen([sys.executable, "-m", *map(str, args)], stdout=subprocess.PIPE, stderr=stderr) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.03)
    pytest.fail("it never happened")


def lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def test_a_killed_match_resumes_to_the_same_result_and_records(tmp_path):
    journal, whole, resumed = (tmp_path / name for name in ("journal", "whole.txt", "resumed.txt"))
    with started("chieubai", *MATCH, "--deals", 10_000, "--resume", journal, "--records", resumed):
        wait_until(lambda: lines(journal) > 5)
    deals = lines(journal) + 5
    journal.write_bytes(journal.read_bytes() + b'{"number": 9')  # as if cut off in mid-write
    assert result("--deals", deals, "--resume", journal, "--records", resumed) == result(
        "--deals", deals, "--records", whole
    )
    assert resumed.read_text() == whole.read_text()
    replayed = chieubai("replay", whole, "--json").stdout.splitlines()
    assert [json.loads(line)["over"] for line in replayed] == [True] * 4 * deals


@pytest.mark.parametrize(("flag", "message"), [("--resume", "not a match's journal"), ("--records", "already has")])
def test_another_file_is_left_as_it_is(tmp_path, flag, message):
    (tmp_path / "notes").write_text("my notes")
    done = chieubai(*MATCH, flag, tmp_path / "notes")
    assert (done.returncode, message in done.stderr, (tmp_path / "notes").read_text()) == (1, True, "my notes")


def test_a_resumed_match_only_adds_to_its_own_records(tmp_path):
    records, notes = tmp_path / "records", tmp_path / "notes"
    resume = ["--resume", tmp_path / "journal", "--records"]
    result("--deals", 3, *resume, records)
    before = records.read_text()
    notes.write_text("my notes")
    assert "already has" in chieubai(*MATCH, "--deals", 4, *resume, notes).stderr
    assert "1 of 1 deals were taken" in chieubai(*MATCH, "--deals", 1, *resume, records).stderr
    assert (notes.read_text(), records.read_text()) == ("my notes", before)


@pytest.mark.parametrize(("deals", "t"), [(2, 12.706), (4, 3.182), (6, 2.571), (30, 2.045), (1000, 1.962)])
def test_the_interval_is_students(deals, t):
    result = summarise([DealScore(number, number % 2 * 2, 0) for number in range(deals)])
    assert result.ci95 == pytest.approx(t / (deals - 1) ** 0.5, rel=0.003)


def test_a_journal_serves_only_its_own_match(tmp_path):
    result("--deals", 1, "--resume", tmp_path / "journal")
    assert (
        "its rules is standard, not count"
        in chieubai(*MATCH, "--rules", "count", "--resume", tmp_path / "journal").stderr
    )


def test_a_match_is_not_resumed_with_a_bot_that_has_changed(tmp_path):
    bot, log = tmp_path / "bot.py", tmp_path / "log.txt"
    bot.write_text(
        'import json\nfor it in open(0): print(json.dumps({"move": json.loads(it)["legal"][0]}), flush=True)'
    )
    log.write_text("begun")
    match = ["arena", "tienlen", f"cmd:{sys.executable} {bot} {log}", "easy", "--resume", tmp_path / "journal"]
    assert chieubai(*match, "--deals", 1).returncode == 0
    log.write_text("played")
    assert "1 of 2 deals were taken" in chieubai(*match, "--deals", 2).stderr
    bot.write_text(bot.read_text().replace("[0]", "[-1]"))
    assert f"{bot} has changed" in chieubai(*match, "--deals", 3).stderr
    assert lines(tmp_path / "journal") == 3


def test_a_player_is_known_by_its_weights(tmp_path):
    (net := tmp_path / "net.npz").write_text("one")
    before = checksums(GAMES["tusac"], f"hard:0@{net}")
    net.write_text("another")
    assert checksums(GAMES["tusac"], f"hard:0@{net}")[str(net)] != before[str(net)]
    assert checksums(GAMES["tusac"], "hard:0.1") != checksums(GAMES["tienlen"], "hard:0.1")


def test_a_journal_without_checksums_still_resumes(tmp_path):
    result("--deals", 1, "--resume", journal := tmp_path / "journal")
    journal.write_text(journal.read_text().replace(',"files":{}', ""))
    assert "files" not in journal.read_text()
    assert result("--deals", 2, "--resume", journal) == result("--deals", 2)


@contextmanager
def scheduler(tmp_path):
    """Starts a real Dask scheduler, on loopback."""
    file = tmp_path / "scheduler.json"
    with started("distributed.cli.dask_scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file) as process:
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        yield json.loads(file.read_text())["address"], process


def worker(address, tmp_path):
    flags = [*LOOPBACK, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path]
    return started("distributed.cli.dask_worker", address, *flags)


@contextmanager
def cluster(tmp_path):
    """Starts a scheduler and two workers."""
    with scheduler(tmp_path) as (address, _), worker(address, tmp_path) as first, worker(address, tmp_path):
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, first


@pytest.mark.full
def test_no_deal_is_lost_or_counted_twice_when_a_worker_is_killed(tmp_path):
    journal = tmp_path / "journal"
    run = ["chieubai", *MATCH, "--deals", 200, "--resume", journal, "--scheduler"]
    with cluster(tmp_path) as (address, worker), started(*run, address) as match:
        wait_until(lambda: lines(journal) > 10)
        worker.kill()
        assert lines(journal) < 200
        assert json.loads(match.stdout.read()) == result("--deals", 200)
    assert [json.loads(line)["number"] for line in journal.read_text().splitlines()[1:]] == list(range(200))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_cluster_with_no_workers_is_waited_for_aloud_and_one_that_closes_is_an_error(tmp_path, stop):
    journal = tmp_path / "journal"
    with scheduler(tmp_path) as (address, process):
        run = ["chieubai", *MATCH, "--deals", 99_999, "--resume", journal, "--scheduler", address]
        with started(*run, stderr=subprocess.PIPE) as match:
            assert b"has no workers" in match.stderr.readline()
            with worker(address, tmp_path):
                wait_until(lambda: lines(journal) > 3)
                process.send_signal(stop)
                said = match.communicate(timeout=120)[1].decode()
    assert (match.returncode, "has closed" in said, "Traceback" in said) == (1, True, False), said


def test_windows_gets_no_more_processes_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(worker_pool, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(worker_pool, "ProcessPoolExecutor", executor := Mock())
    with worker_pool.open_pool(100, None) as opened:
        assert (executor.call_args.args[0], opened.workers) == (61, 100)


def test_nets_meet_in_the_kernel():
    def match(a, b, *flags):
        return chieubai("arena", "tusac", a, b, "--deals", 260, "--seed", 1, "--kernel", "--json", *flags)

    novice = f"hard:0@{Path(__file__).parents[1] / 'data/weights-1.npz'}"
    even, won = (json.loads(match("hard:0", rival).stdout) for rival in ("hard:0", novice))
    assert (even["coins"], even["deals"], won["coins"] > won["ci95"], won["first"] > 0.3) == (0, 260, True, True)
    assert ("only hard:0" in (refused := match("hard:0", "medium")).stderr, refused.returncode) == (True, 2)
    assert "leave out --records" in match("hard:0", "hard:0", "--records", "x").stderr
