"""Defines and checks the arguments that several commands take."""

import re
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from chieubai.console import WRONG_USAGE, fail, warn
from chieubai.core.refusal import Refusal
from chieubai.plugin import GamePlugin
from chieubai.registry import GAMES, find_game

MAX_WORKERS = 256

GameName = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES), show_default=False)]
Workers = Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Processes to work in, on this computer.")]
DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where purses and deals are kept.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster instead.")]


def data_folder(data: Path | None) -> Path:
    """Returns the folder that --data names, or else the user's default one."""
    return data.expanduser() if data else platformdirs.user_data_path("chieubai", appauthor=False)


def site_url(flag: str, url: str) -> str:
    """Returns a flag's URL with its host in lower case and no final slash. Exits if it isn't a site's address."""
    url = re.sub(r"^[^/]*//[^/]*", lambda site: site[0].lower(), url).rstrip("/")
    if not re.fullmatch(r"https?://[\w.-]+(:\d{1,5})?(/[\w.~-]+)*", url):
        fail(f"{flag} is an address such as https://cards.example.org or https://example.org/cards", WRONG_USAGE)
    return url


def game_argument(name: str) -> GamePlugin:
    """Returns the plugin of the game that the user named. Exits if there is no such game."""
    try:
        return find_game(name)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)


def warn_if_slow(plugin: GamePlugin) -> None:
    """Prints why Hard will be slow to start, if it will be."""
    if plugin.hard and (reason := plugin.hard.slow_start):
        warn(reason)
