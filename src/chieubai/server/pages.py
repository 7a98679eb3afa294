"""The HTML of each page, by its address, and the folders that the pages load their files from."""

from pathlib import Path

import msgspec

from chieubai.kit import Kits
from chieubai.service.games import game_info

WEB = Path(__file__).parent.parent / "web"

_SCRIPTS = {"/": "pages/home", "/link": "pages/link", "/odds": "pages/odds", "/join": "pages/join"}
_SCRIPTS |= {"/invite": "pages/join"} | {f"/{page}": f"coach/{page}" for page in ("deals", "puzzles", "progress")}


def folders(kits: Kits) -> dict[str, Path]:
    """A game's is served inside the shared one, so that `../../web/` leads there in a browser as it does on disk."""
    return {f"/web/{name}": kit.web for name, kit in kits.items()} | {"/web": WEB}


def pages(kits: Kits) -> dict[str, str]:
    found = {path: plain_page(kits, script) for path, script in _SCRIPTS.items()}
    for name, kit in kits.items():
        table = _html(kits, "table/table.html").replace("GAME_NAME", name)
        ways = ["", "/table", "/practice", *(["/review", "/puzzle"] if kit.coach else [])]
        found |= {f"/{name}{way}": table.replace("SCRIPT", "table") for way in ways}
        found |= {f"/{name}/learn": table.replace("SCRIPT", "learn")} if kit.game.lesson else {}
        found |= {f"/{name}/{page}": plain_page(kits, f"{name}/{page}") for page in kit.game.pages}
    return found


def plain_page(kits: Kits, script: str) -> str:
    return _html(kits, "shared/page.html").replace("SCRIPT", script)


def _html(kits: Kits, file: str) -> str:
    games = msgspec.json.encode([game_info(kit) for kit in kits.values()]).decode()
    return (WEB / file).read_text(encoding="utf-8").replace('"GAMES"', games)
