"""Sets the tests' time limits, and defines the fixtures that many test files share."""

import faulthandler
import gc
import os
import sys
import threading
from contextlib import closing

import pytest
from hypothesis import settings

from chieubai.bench.live_postgres import LivePostgres
from tests.browser.flaky_relay import FlakyRelay
from tests.hosting import Host, chieubai

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")

LONG_RUN_S = 3600
"""The time limit of a test marked `full` or `train`. The others' is in pyproject.toml."""
CLEAN_UP_S = 120


def pytest_configure():
    os.environ.pop("CHIEUBAI_DATABASE", None)  # tests name their own stores, and must never touch a real one
    gc.set_threshold(50_000)  # by default, collecting garbage takes a twelfth of the tests' CPU


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("full") or item.get_closest_marker("train"):
            item.add_marker(pytest.mark.timeout(LONG_RUN_S))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Ends the process if a test hangs while it cleans up: pytest-timeout interrupts it only once."""
    marker = item.get_closest_marker("timeout")
    limit = marker.args[0] if marker else item.config.getoption("timeout")
    limit = float(item.config.getini("timeout") if limit is None else limit)
    timer = threading.Timer(limit + CLEAN_UP_S, _abort, [item])
    timer.daemon = True
    if limit and not item.config.getoption("usepdb"):
        timer.start()
    try:
        return (yield)
    finally:
        timer.cancel()


def _abort(item):
    item.config.pluginmanager.getplugin("capturemanager").suspend_global_capture()
    print(f"\n{item.nodeid} is still running long after its time limit:", file=sys.__stderr__, flush=True)
    faulthandler.dump_traceback(sys.__stderr__)
    os._exit(1)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """Yields one server for many tests, each of which takes a player of its own."""
    with closing(Host(tmp_path_factory.mktemp("host"))) as running:
        yield running


@pytest.fixture
def own_host(tmp_path):
    """Yields a server for one test, which may kill it."""
    with closing(Host(tmp_path / "data")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """Yields one PostgreSQL for many tests, each of which takes a database of its own."""
    with closing(LivePostgres()) as running:
        yield running


@pytest.fixture(scope="session")
def running_relays():
    """Yields two brokers on loopback, each behind a proxy that can spoil its messages."""
    with closing(FlakyRelay()) as first, closing(FlakyRelay()) as second:
        yield first, second


@pytest.fixture(scope="session")
def site(tmp_path_factory, running_relays):
    """Builds the app for phones in the folder `cards` of a site, and returns that folder. It has only our brokers."""
    folder = tmp_path_factory.mktemp("site") / "cards"
    done = chieubai("site", folder, *(f"--relay={relay.url}" for relay in running_relays))
    assert done.returncode == 0, done.stderr
    return folder
