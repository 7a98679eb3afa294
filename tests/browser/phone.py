"""Drives the app for phones, in a browser profile that survives restarts."""

import asyncio
import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from playwright.sync_api import expect

from chieubai.bench.browser import start_phone
from chieubai.phone import backup
from chieubai.phone.app import PLAYER
from chieubai.registry import GAMES
from chieubai.site.build import site_files
from chieubai.store.sqlite.browser_store import BrowserStore, PagedFile
from chieubai.table.saved import Settings
from tests.browser.visitor import Visitor
from tests.hosting import put_deal
from tests.store.page_storage import MemoryPageStorage


def backup_of(path, *deals, browser=None, level="hard"):
    """Writes a backup file that puts those deals on a phone's tables."""

    async def write():
        with closing(store := BrowserStore(file := PagedFile(path.with_suffix(".db"), GAMES, MemoryPageStorage()))):
            for deal in deals:
                table = await store.open_own_table(PLAYER, deal.record().tags["Game"], "own")
                await put_deal(store, table, deal, settings=Settings(level, "quick", deal.rules.text))
            backup.write(path, await file.run(lambda db: db.serialize()), json.dumps(browser or {}))

    with ThreadPoolExecutor() as thread:  # Playwright keeps an event loop running on the main one
        thread.submit(asyncio.run, write()).result()
    return path


def next_version(site, licences=b"the next version's"):
    """Returns the files of a site that differs from this one in one file."""
    runtime = {
        f"{it.parent.name}/{it.name}": it.read_bytes() for it in [*site.glob("python/*"), *site.glob("vendor/*")]
    }
    relays = json.loads(re.search(r'"relays":(\[.*?\])', (site / "index.html").read_text("utf-8"))[1])
    return site_files(GAMES, runtime | {"python/licences.txt": licences}, relays)


class Phone(Visitor):
    """A browser with the app, whose storage is kept on disk."""

    def __init__(self, playwright, profile, url):
        self._playwright, self._profile, self.url, self.errors, self.hosts = playwright, profile, url, [], set()
        self.context = None
        self.restart()

    def restart(self):
        if self.context:
            self.context.close()
        self.context = start_phone(self._playwright, self._profile, reduced_motion="reduce")
        self.context.on("request", lambda request: self.hosts.update(re.findall(r"^https?://([^:/]+)", request.url)))
        self.look_at(self.context.pages[0])
        return self

    def kill(self):
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        for process in processes:
            os.kill(process["id"], signal.SIGKILL)
        return self.restart()

    def install(self):
        expect(self.open("/").page.locator("html")).to_have_attribute("data-offline", "ready", timeout=120_000)
        return self

    def go(self, name):
        """Opens a screen from the menu, so that Python isn't started again."""
        self.page.click("#open-menu")
        self.page.locator("#menu").get_by_role("link", name=name, exact=True).click()
        expect(self.page.locator("#menu, .departed")).to_have_count(0, timeout=60_000)
        return self

    def restore(self, file):
        self.go("Install and back up").page.set_input_files("input[type=file]", file)
        self.button("Yes, replace").click(timeout=60_000)
        expect(self.page.locator("#backup-note")).to_have_text("Everything was brought back.")
        return self
