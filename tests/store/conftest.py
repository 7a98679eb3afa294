from contextlib import closing

import pytest

from tests.store.stores import STORES, Plain


@pytest.fixture
def store(request, tmp_path):
    plain = Plain(lambda clock: STORES[request.param](tmp_path, clock, request))
    with closing(plain.store):
        yield plain
