"""A table can't wait for Hard's kernel to compile, so Medium stands in until it has."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from random import Random

from filelock import FileLock

from chieubai.bots.kit import Kit
from chieubai.bots.learned.cache import cache_folder
from chieubai.game.deal import View
from chieubai.game.refusal import Refusal

_COMPILED = "compiled"
"""A file that marks a whole kernel in the cache."""

log = logging.getLogger(__name__)


class Warming:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._ready = threading.Event()
        self._failed = False
        self._started = threading.Lock()
        self.kit = replace(kit, levels={**kit.levels, "hard": self._hard}, hints=self._hints)

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._warm, name="warming", daemon=True).start()

    @property
    def ready(self) -> bool:
        return self._ready.is_set()

    async def wait(self) -> None:
        """For what only Hard can do."""
        self.start()
        while not self.ready:
            if self._failed:
                raise Refusal("fault", "Hard could not be loaded; the server's log says more")
            await asyncio.sleep(0.1)

    def _hard(self, view: View, chance: Random, effort: float) -> str:
        return self._kit.levels["hard" if self._ready.is_set() else "medium"](view, chance, effort)

    def _hints(self, view: View) -> list[str]:
        return (self._kit.hints if self._ready.is_set() else self._kit.plain_hints)(view)

    def _warm(self) -> None:
        schooling = self._kit.hard.schooling
        folder = cache_folder(schooling.folder / "kernel")
        try:
            if folder and not (folder / _COMPILED).exists():  # compiling here would hold the GIL, and slow every table
                command = [sys.executable, "-m", __name__, schooling.package]
                subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            exercise(self._kit)
            self._ready.set()
        except Exception:
            self._failed = True
            log.exception("Hard could not be loaded, so Medium plays for it")


def exercise(kit: Kit) -> None:
    """Call every part of the kernel that play needs."""
    deal = kit.game.shuffle("", 0, Random(0))
    for _ in range(3):
        view = deal.view(deal.due[0])
        kit.hard.values(view, 0)
        deal.apply(view.seat, kit.hard(view, Random(0), 0))


def compile_kernel(package: str) -> None:
    kit = import_module(package).KIT
    if folder := cache_folder(kit.hard.schooling.folder / "kernel"):
        with FileLock(folder / "lock"):
            exercise(kit)
            (folder / _COMPILED).touch()


if __name__ == "__main__":
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(5)
    compile_kernel(sys.argv[1])
