import sys

from chieubai.core.refusal import Refusal, RefusalCode


def missing_extra(need: str, extra: str) -> Refusal:
    """Names this Python, since the pip on the path may belong to another."""
    command = f'{sys.executable} -m pip install -e ".[{extra}]"'
    return Refusal(RefusalCode.NEEDS_EXTRA, f"{need}. In Chiếu Bài's folder, run: {command}")
