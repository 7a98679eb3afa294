"""Arguments that several commands take."""

import re
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from chieubai.console import WRONG_USAGE, fail, warn
from chieubai.core.refusal import Refusal
from chieubai.kit import Kit
from chieubai.registry import GAMES, find_game

MAX_WORKERS = 256

GameName = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES), show_default=False)]
Workers = Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Processes to work in, on this computer.")]
DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where purses and deals are kept.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster instead.")]


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data else platformdirs.user_data_path("chieubai", appauthor=False)


def site_url(flag: str, url: str) -> str:
    """Letter case matters only in its folder."""
    url = re.sub(r"^[^/]*//[^/]*", lambda site: site[0].lower(), url).rstrip("/")
    if not re.fullmatch(r"https?://[\w.-]+(:\d{1,5})?(/[\w.~-]+)*", url):
        fail(f"{flag} is an address such as https://cards.example.org or https://example.org/cards", WRONG_USAGE)
    return url


def game_argument(name: str) -> Kit:
    try:
        return find_game(name)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)


def warn_if_slow(kit: Kit) -> None:
    """Say why Hard is about to keep someone waiting."""
    if kit.hard and kit.hard.compiled and (reason := kit.hard.config.slow_start):
        warn(reason)
