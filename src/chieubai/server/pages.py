"""The client's one document, the screen that it opens at each address, and the folders that it loads files from."""

from html import escape
from pathlib import Path
from string import Template

import msgspec
from msgspec import Struct

from chieubai.kit import Kits
from chieubai.service.games import GameInfo, game_info

WEB = Path(__file__).parent.parent / "web"

_SCREENS = {"/": "pages/home", "/link": "pages/link", "/odds": "pages/odds", "/join": "pages/join"}
_SCREENS |= {"/invite": "pages/join"} | {f"/{page}": f"coach/{page}" for page in ("deals", "puzzles", "progress")}

# For the preview that a chat app shows of a link. It can't know the reader's language.
_TITLE = "Chiếu Bài"
_INVITATION = "Vào bàn chơi bài nha! · Come and play cards"
_ABOUT = "{} với cả nhà, không cần tài khoản. Chơi vui, không ăn tiền. · Free, with no sign-up and no real money."


class App(Struct):
    """What the document declares to its scripts."""

    games: list[GameInfo]
    screens: dict[str, str]
    """The script for each address."""


def folders(kits: Kits) -> dict[str, Path]:
    """A game's is served inside the shared one, so that `../../web/` leads there in a browser as it does on disk."""
    return {f"/web/{name}": kit.web for name, kit in kits.items()} | {"/web": WEB}


def screens(kits: Kits) -> dict[str, str]:
    found = dict(_SCREENS)
    for name, kit in kits.items():
        ways = ["", "/table", "/practice", *(["/review", "/puzzle"] if kit.coach else [])]
        found |= {f"/{name}{way}": f"{name}/table" for way in ways}
        found |= {f"/{name}/{page}": f"{name}/{page}" for page in game_info(kit).pages}
    return found


class Document:
    def __init__(self, kits: Kits) -> None:
        self._template = Template((WEB / "shared/app.html").read_text(encoding="utf-8"))
        self._app = msgspec.json.encode(App([game_info(kit) for kit in kits.values()], screens(kits))).decode()
        self._about = _ABOUT.format(", ".join(kit.game.title for kit in kits.values()))

    def at(self, path: str, site: str) -> str:
        """Its links are relative, so that it works in any folder. Only a preview's picture needs the site's address."""
        root = "/".join([".."] * (path.count("/") - 1)) or "."
        title = _INVITATION if path == "/join" else _TITLE
        return self._template.substitute(root=root, app=self._app, title=title, about=self._about, site=escape(site))
