"""Identifies a player with no sign-up: by a random key in a cookie, which a private link carries to other devices."""

import re
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

COOKIE = "chieubai"
_KEY = re.compile(r"[A-Za-z0-9_-]{32}")
_COOKIE_LIFETIME_S = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


def is_key(text: str) -> bool:
    """Returns whether the text has the form of a player's key."""
    return _KEY.fullmatch(text) is not None


def new_key() -> str:
    return secrets.token_urlsafe(24)


def player_key(connection: HTTPConnection) -> str | None:
    """Returns the key in the client's cookie, or None if it has no well-formed one.

    A key that this server has never seen is kept, not replaced, because servers on one host share their cookies.
    """
    key = connection.cookies.get(COOKIE, "")
    return key if is_key(key) else None


def set_key_cookie(response: Response, key: str, secure: bool) -> None:
    """Sets the cookie that holds the player's key."""
    response.set_cookie(COOKIE, key, max_age=_COOKIE_LIFETIME_S, secure=secure, httponly=True, samesite="lax")
