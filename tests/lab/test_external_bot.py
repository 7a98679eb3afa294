"""An external bot that fails is named, with what it did and the request that it was given."""

import errno
import io
import shlex
import subprocess
import sys
from unittest.mock import Mock

import pytest

from chieubai.games.tienlen.game import TIENLEN
from chieubai.lab import external_bot
from tests.tienlen.deals import cut_coming


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("pass", "stopped without answering"),
        ("print('hello')", "printed 'hello'"),
        ("print('[' * 50000)", "printed"),
        ("""print('{"move": "AS"}')""", "played 'AS', which is not in legal"),
        ("""print('{"move": "banana"}')""", "can't read a card"),
        ("input(); input()", "gave no answer"),
    ],
)
def test_a_faulty_bot_is_named_with_its_request(monkeypatch, program, message):
    if "input" in program:
        monkeypatch.setattr(external_bot, "PATIENCE_S", 0.2)
    bot = external_bot.ExternalBot(TIENLEN, shlex.join([sys.executable, "-c", program]))
    with pytest.raises(external_bot.BotFailure, match=f'(?s)^cmd:.*{message}.*"table": "2H"'):
        bot.choose(cut_coming().view(0))


def test_a_dead_bot_is_named_on_windows_too(monkeypatch):
    dead = Mock(stdout=io.BytesIO())
    dead.stdin.write.side_effect = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr(subprocess, "Popen", Mock(return_value=dead))
    with pytest.raises(external_bot.BotFailure, match="stopped without answering"):
        external_bot.ExternalBot(TIENLEN, "bot").choose(cut_coming().view(0))
