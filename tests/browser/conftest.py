"""Fixtures that start Chromium and open pages in it."""

import pytest
from playwright.sync_api import expect, sync_playwright

from chieubai.bench.browser import ONLY_LOOPBACK, QUIET, find_chromium
from tests.browser.visitor import HOME_NETWORK, PHONE, PUBLIC_NAME, Visitor
from tests.networked import LAN_ADDRESS

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")  # no longer: while Playwright runs, other tests can't start an event loop
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    flags = [
        *QUIET,
        f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP {PUBLIC_NAME} 127.0.0.1, {ONLY_LOOPBACK}"
        f", EXCLUDE {LAN_ADDRESS}",
    ]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


@pytest.fixture
def visit(browser, host):
    """Opens a page in a browser of its own. Any error on it fails the test."""
    visitors = []

    def open_page(deal=None, path=None, size=PHONE, at=host, key=None, purses=None, settings=None, **options):
        key = key or at.player(deal, purses, **(settings or {}))
        visitors.append(Visitor(browser, at, key, size, **options))
        game = deal.record().tags["Game"] if deal else "tienlen"
        return visitors[-1].open(path or f"/{game}")

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
