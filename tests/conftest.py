from contextlib import closing

import pytest
from hypothesis import settings

from tests.hosting import Host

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
