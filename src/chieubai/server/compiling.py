"""Compiles Hard's kernel in the background. A table can't wait for that, so until it ends Hard plays with no search."""

import logging
import subprocess
import sys
import threading

from chieubai.engine.cache import can_compile
from chieubai.engine.hard import Hard
from chieubai.kit import Kit

log = logging.getLogger(__name__)


class BackgroundCompiler:
    """Offers a game's uncompiled kit at first, and swaps in the compiled one when it is ready."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit.uncompiled()
        """The kit that can play now. It is uncompiled until the compiled one is ready."""
        self._compiled = kit
        self._failed = not (kit.hard and can_compile())
        self._started = False

    @property
    def ready(self) -> bool:
        """Returns whether Hard is compiled, and so can search."""
        return self._compiled.hard is not None and self.kit is self._compiled

    def start(self) -> None:
        """Starts compiling in a thread, unless that has been started or is impossible."""
        if not (self._failed or self._started):
            self._started = True
            threading.Thread(target=self._compile, args=[self._compiled.hard], name="compiler", daemon=True).start()

    def _compile(self, hard: Hard) -> None:
        try:
            if hard.config.needs_compiling and hard.config.cache:  # in a subprocess, so CPUs keep the GIL
                command = [sys.executable, "-m", "chieubai.engine.precompile", hard.config.package]
                subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            # Not inside `loaded`: Python 3.11 has one lock for every Hard's cached_property, so CPUs would wait for it.
            _ = hard.config.kernel
            hard.loaded()
            self.kit = self._compiled
        except Exception:
            self._failed = True
            log.exception("The kernel could not be compiled, so Hard plays without search")
