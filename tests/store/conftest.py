from contextlib import closing

import pytest

from tests.store.stores import STORES, SyncStore


@pytest.fixture
def store(request, tmp_path):
    sync = SyncStore(lambda clock: STORES[request.param](tmp_path, clock, request))
    with closing(sync.store):
        yield sync
