from contextlib import closing

import pytest
from hypothesis import settings

from chieubai.lab.postgres import LivePostgres
from tests.hosting import Host, chieubai

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """One server for many tests. Each takes a player of its own."""
    with closing(Host(tmp_path_factory.mktemp("host"))) as running:
        yield running


@pytest.fixture
def own_host(tmp_path):
    """A server that the test may kill."""
    with closing(Host(tmp_path / "data")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """Each test takes a database of its own."""
    with closing(LivePostgres()) as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The app for phones, in the folder `cards` of a site."""
    folder = tmp_path_factory.mktemp("site") / "cards"
    done = chieubai("site", folder)
    assert done.returncode == 0, done.stderr
    return folder
