"""Compiles Hard's kernel in the background. A table can't wait for that, so until it ends Hard plays with no search."""

import logging
import subprocess
import threading

from chieubai.engine.evaluator import Evaluator
from chieubai.plugin import GamePlugin

log = logging.getLogger(__name__)


class BackgroundCompiler:
    """Offers a game's uncompiled plugin at first, and swaps in the compiled one when it is ready."""

    def __init__(self, plugin: GamePlugin) -> None:
        self.plugin = plugin.without_search()
        """The plugin that can play now. It is uncompiled until the compiled one is ready."""
        self._compiled = plugin
        self._failed = not (plugin.hard and plugin.hard.search_is_supported)
        self._started = False

    @property
    def ready(self) -> bool:
        """Returns whether Hard is compiled, and so can search."""
        return self._compiled.hard is not None and self.plugin is self._compiled

    def start(self) -> None:
        """Starts compiling in a thread, unless that has been started or is impossible."""
        if not (self._failed or self._started):
            self._started = True
            threading.Thread(target=self._compile, args=[self._compiled.hard], name="compiler", daemon=True).start()

    def _compile(self, hard: Evaluator) -> None:
        try:
            if command := hard.compile_command:  # in a subprocess, so CPUs keep the GIL
                subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            hard.loaded()
            self.plugin = self._compiled
        except Exception:
            self._failed = True
            log.exception("The kernel could not be compiled, so Hard plays without search")
