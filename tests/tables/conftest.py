import asyncio

import pytest

from chieubai.tables import pacing
from chieubai.tables.database import Database
from tests.tables.evening import Evening


@pytest.fixture
def evening(tmp_path, monkeypatch):
    """Runs a scenario."""
    monkeypatch.setattr(pacing, "rest", lambda *_: 0)
    database = Database(tmp_path / "db")

    async def run(scenario):
        async with asyncio.timeout(120):
            await scenario(it := Evening(database))
            for guest in list(it.doors):
                await it.go(guest)

    yield lambda scenario: asyncio.run(run(scenario))
    database.close()
