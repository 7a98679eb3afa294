"""A table can't wait for Hard's kernel to compile, so until it has, Hard runs it uncompiled and doesn't search."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from random import Random

from chieubai.bots.kit import Kit
from chieubai.bots.learned.cache import can_compile
from chieubai.game.deal import View
from chieubai.game.refusal import Refusal

WAIT_S = 10

log = logging.getLogger(__name__)


class Warming:
    def __init__(self, kit: Kit) -> None:
        self._hard = kit.hard
        self._uncompiled = replace(kit.hard, compiled=False)
        self._ready = threading.Event()
        self._failed = not can_compile()
        self._started = threading.Lock()
        self.kit = replace(kit, levels={**kit.levels, "hard": self._move}, hints=self._hints)

    def start(self) -> None:
        if not self._failed and self._started.acquire(blocking=False):
            threading.Thread(target=self._warm, name="warming", daemon=True).start()

    @property
    def ready(self) -> bool:
        return self._ready.is_set()

    async def wait(self) -> None:
        """For what needs search. It gives up soon, so that the page can say why it is waiting."""
        self.start()
        give_up = time.monotonic() + WAIT_S
        while not self.ready:
            if self._failed:
                raise Refusal("no_search", "this needs numba, which isn't working on this server")
            if time.monotonic() > give_up:
                raise Refusal("compiling", "the coach is getting ready, which takes a minute after an install")
            await asyncio.sleep(0.1)

    def _move(self, view: View, chance: Random, effort: float) -> str:
        return self._hard(view, chance, effort) if self.ready else self._uncompiled(view, chance, 0)

    def _hints(self, view: View, effort: float) -> list[str]:
        return self._hard.hints(view, effort) if self.ready else self._uncompiled.hints(view, 0)

    def _warm(self) -> None:
        schooling = self._hard.schooling
        try:
            if schooling.needs_compiling and schooling.cache:  # compiling here would hold the GIL, and slow every table
                command = [sys.executable, "-m", __name__, schooling.package]
                subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            self._hard.loaded()
            self._ready.set()
        except Exception:
            self._failed = True
            log.exception("The kernel could not be compiled, so Hard plays without search and reviews are off")


if __name__ == "__main__":
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(5)
    import_module(sys.argv[1]).KIT.hard.loaded()
