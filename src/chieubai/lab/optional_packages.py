"""This module tells a user how to install an extra that a command needs."""

import sys

from chieubai.core.refusal import Refusal, RefusalCode


def missing_extra(need: str, extra: str) -> Refusal:
    """Returns a Refusal with the command to run. It names this Python, since the pip on the path may be another's."""
    command = f'{sys.executable} -m pip install -e ".[{extra}]"'
    return Refusal(RefusalCode.NEEDS_EXTRA, f"{need}. In Chiếu Bài's folder, run: {command}")
