"""No sign-up: a player is a random key, kept in a cookie and carried to another device by a private link."""

import re
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

COOKIE = "chieubai"
_KEY = re.compile(r"[A-Za-z0-9_-]{32}")
_KEEP_S = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


def is_key(text: str) -> bool:
    return _KEY.fullmatch(text) is not None


def new_key() -> str:
    return secrets.token_urlsafe(24)


def player_key(connection: HTTPConnection) -> str | None:
    """A key that this server hasn't met is kept, not replaced: servers on one host share their cookies."""
    key = connection.cookies.get(COOKIE, "")
    return key if is_key(key) else None


def remember(response: Response, key: str, secure: bool) -> None:
    response.set_cookie(COOKIE, key, max_age=_KEEP_S, secure=secure, httponly=True, samesite="lax")
