"""Builds the client's one HTML document, and lists its screens and the folders that it loads files from."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from chieubai.plugin import GamePlugins, summaries
from chieubai.service.game_info import GameInfo, game_info

WEB = Path(__file__).parent.parent / "web"

_SCREENS = {"/": "pages/home", "/sheet": "scoresheet/open"}
_SCREENS |= {f"/{page}": f"pages/{page}" for page in ("friends", "learn", "me", "odds")}
_SCREENS |= {f"/{page}": f"coach/{page}" for page in ("deals", "puzzles", "progress")}
_ON_A_SERVER = {"/link": "pages/private-link", "/join": "pages/join", "/invite": "pages/invite"}
_ON_A_SERVER |= {f"/{page}": f"community/{page}" for page in ("play", "lobby", "leaderboard", "profile")}
_ON_A_PHONE = {"/device": "phone/device"}
_WITH_A_RELAY = {"/join": "relay/join", "/invite": "relay/invite"}

# For the preview that a chat app shows of a link. It can't know the reader's language.
_TITLE = "Chiếu Bài"
_INVITATION = "Vào bàn chơi bài nha! · Come and play cards"
_ABOUT = "{} với cả nhà, không cần tài khoản. Chơi vui, không ăn tiền. · Free, with no sign-up and no real money."


class ClientConfig(Struct):
    """The facts that the document gives to its scripts."""

    games: list[GameInfo]
    screens: dict[str, str]
    """The script for each address."""
    offers_app: bool
    """Whether this server has the app for phones, at /app."""
    version: str
    """The version of the app for phones, or "" on a server."""
    relays: list[str]
    """The addresses of the brokers through which the app reaches other phones. With none, it has no Invite."""


def folders(plugins: GamePlugins) -> dict[str, Path]:
    """Returns the folder to serve at each path.

    A game's folder is served inside the shared one, so that `../../web/` leads there in a browser as it does on disk.
    """
    return {f"/web/{game.name}": game.web for game in summaries(plugins)} | {"/web": WEB}


def screens(plugins: GamePlugins, phone: bool = False, relay: bool = False) -> dict[str, str]:
    """Returns the script that draws the screen at each address."""
    found = _SCREENS | (_ON_A_PHONE if phone else _ON_A_SERVER) | (_WITH_A_RELAY if relay else {})
    for game in map(game_info, summaries(plugins)):
        name = game.name
        table_paths = [
            "",
            "/practice",
            *(["/table"] if "/join" in found else []),
            *(["/review", "/puzzle", "/daily"] if game.coach else []),
        ]
        found |= {f"/{name}{path}": f"{name}/table" for path in table_paths}
        found |= {f"/{name}/{page}": f"{name}/{page}" for page in game.pages}
    return found


class ClientDocument:
    """The HTML that is served at every screen's address."""

    def __init__(
        self, plugins: GamePlugins, offers_app: bool = False, version: str = "", relays: Sequence[str] = ()
    ) -> None:
        """With a version, it builds the document of the app for phones."""
        start = (WEB / ("phone/start.html" if version else "shared/start.html")).read_text("utf-8")
        self._template = Template((WEB / "shared/app.html").read_text("utf-8").replace("<!-- start -->", start))
        games = [game_info(game) for game in summaries(plugins)]
        config = ClientConfig(games, screens(plugins, bool(version), bool(relays)), offers_app, version, [*relays])
        self._config = msgspec.json.encode(config).decode()
        self._connect_to = " ".join(["'self'", *map(_policy_source, relays)])
        self._about = _ABOUT.format(", ".join(game.title for game in games))

    def at(self, path: str, site: str) -> str:
        """Returns the HTML for that path.

        Its links are relative, so that it works in any folder. Only a link preview's picture needs the site's address.
        """
        root = "/".join([".."] * (path.count("/") - 1)) or "."
        title = _INVITATION if path.rstrip("/") == "/join" else _TITLE
        return self._template.substitute(
            root=root, app=self._config, title=title, about=self._about, site=escape(site), connect_to=self._connect_to
        )


def _policy_source(url: str) -> str:
    """Returns how a Content-Security-Policy allows that address. It has no way to name an IPv6 host."""
    parts = urlsplit(url)
    return f"{parts.scheme}:" if "[" in parts.netloc else f"{parts.scheme}://{parts.netloc}"
