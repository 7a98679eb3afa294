"""Tests our Python as a browser runs it: 32-bit, uncompiled, trimmed, and with IndexedDB for a disk."""

import json
import pickle
from contextlib import closing
from random import Random

import msgspec
import pytest

from chieubai.bench.browser import BrowserPython, FileServer
from chieubai.coach.daily import daily_deal
from chieubai.registry import GAMES
from tests.core.test_conformance import choices_in
from tests.store import test_contract as contract
from tests.store.stores import SyncStore
from tests.table.harness import START

STORE = """
import asyncio, pickle, browser
from pathlib import Path
from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.store.errors import StaleTable
from chieubai.store.sqlite.browser_store import PagedFile, BrowserStore

file = PagedFile(Path("/tmp/database"), GAMES, browser.shelf)

async def call(text):
    name, args, now = pickle.loads(bytes.fromhex(text))
    try:
        answer = await getattr(BrowserStore(file, lambda: now), name)(*args)
    except (Refusal, StaleTable) as error:
        answer = error
    await file.unload()
    return pickle.dumps(answer).hex()
"""
HARD = """
import json, random, browser, msgspec
from chieubai.registry import GAMES

await browser.unpack_hard(name := %r)
plugin = GAMES[name].without_search()
views = map(plugin.game.read_request, json.loads(%r))
msgspec.json.encode([(plugin.hard(view, random.Random(0), 0), plugin.hints(view)) for view in views]).decode()
"""


@pytest.fixture(scope="module")
def python(browser, site):
    with closing(FileServer(site.parent)) as server:
        running = BrowserPython(browser.new_page(), f"{server.url}/cards/")
        running.run(STORE)
        yield running


class InBrowser(SyncStore):
    """A store that is read back from IndexedDB for every call."""

    rates = False  # the app has no public tables, so it leaves OpenSkill out

    def __init__(self, python):
        self.now, self._python = START, python
        python.run("await file.replace(lambda _: asyncio.sleep(0, b''))")

    def __getattr__(self, name):
        def call(*args):
            text = pickle.dumps((name, args, self.now)).hex()
            if isinstance(answer := pickle.loads(bytes.fromhex(self._python.run(f"await call({text!r})"))), Exception):
                raise answer
            return answer

        return call


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * ("evening" in name))  # thousands of calls
        for name in vars(contract)
        if name.startswith("test_")
    ],
)
def test_the_stores_contract(python, name):
    options = {"seeds": range(40)} if "evening" in name else {}
    getattr(contract, name)(InBrowser(python), **options)


@pytest.mark.parametrize("choices", [60, pytest.param(1500, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", GAMES)
def test_hard_plays_and_hints_as_it_does_on_a_computer(python, name, choices):
    plugin, views = GAMES[name], choices_in(name, choices)
    theirs = json.loads(python.run(HARD % (name, json.dumps([view.request() for view in views]))))
    assert theirs == json.loads(
        msgspec.json.encode([(plugin.hard(view, Random(0), 0), plugin.hints(view)) for view in views])
    )


@pytest.mark.parametrize("name", GAMES)
def test_the_daily_deal_is_the_one_that_a_server_deals(python, name):
    code = f"from chieubai.coach.daily import *; daily_deal(GAMES[{name!r}].game, 20_814).record().text()"
    assert python.run(code) == daily_deal(GAMES[name].game, 20_814).record().text()
