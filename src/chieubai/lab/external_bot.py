"""This module runs another program as a player, through the bot protocol."""

import json
import os
import shlex
import subprocess
import threading
from contextlib import suppress
from queue import Empty, Queue

from chieubai.core.deal import Game, View
from chieubai.core.refusal import Refusal, quoted

PATIENCE_S = 60
MAX_ANSWER_BYTES = 65536


class BotFailure(Exception):
    """The program couldn't be started, gave no answer, or gave a bad one."""


class ExternalBot:
    """A running program that is sent a JSON request for each move, and answers with a line of JSON."""

    def __init__(self, game: Game, command: str) -> None:
        self._game = game
        self._name = f"cmd:{command}"
        try:
            words = shlex.split(command) if os.name == "posix" else command
            self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise BotFailure(f"{self._name} could not be started: {error}") from None
        self._answers: Queue[bytes] = Queue(maxsize=1)
        threading.Thread(target=self._listen, daemon=True).start()

    def choose(self, view: View) -> str:
        """Asks the program for its move. If it fails, it is stopped and BotFailure is raised."""
        request = json.dumps(view.request())
        try:
            move = self._game.read_move(self._ask(request))
            if not self._game.allows(view, move):
                why = "is not in legal" if self._game.lists_moves else "the rules don't allow"
                raise BotFailure(f"played {quoted(move)}, which {why}")
        except (BotFailure, Refusal) as error:
            self.close()
            raise BotFailure(f"{self._name} failed: {error}\nThe request was: {request}") from None
        return move

    def close(self) -> None:
        """Stops the program."""
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _ask(self, request: str) -> str:
        assert self._process.stdin
        with suppress(OSError):  # a broken pipe, which Windows calls EINVAL; its silence is reported below
            self._process.stdin.write(request.encode() + b"\n")
            self._process.stdin.flush()
        try:
            line = self._answers.get(timeout=PATIENCE_S)
        except Empty:
            raise BotFailure(f"gave no answer in {PATIENCE_S} s; does it flush its output?") from None
        if not line:
            raise BotFailure("stopped without answering")
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"move": str(move)}:
                    return move
        raise BotFailure(f'printed {quoted(line.decode(errors="replace").strip(), 200)}, not {{"move": "..."}}')

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(MAX_ANSWER_BYTES):
                if line.strip():
                    self._answers.put(line)
        self._answers.put(b"")
