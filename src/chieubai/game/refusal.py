"""Refusals carry a code for the browser to translate, and an English message for everyone else."""


class Refusal(Exception):
    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), {"details": self.details}  # so that a worker can send one back


class Unreadable(Refusal):
    """The text names no card, move or rule."""


class Ambiguous(Refusal):
    """The text could mean more than one thing."""


class Illegal(Refusal):
    """The text was understood, and the rules forbid it."""


def quoted(text: str, most: int = 40) -> str:
    """Someone's text, made short and safe to print inside a message."""
    return repr(text if len(text) <= most else text[:most] + "…")
