"""Defines `chieubai sit`, which seats a bot at someone's private table."""

import hashlib
import re
import secrets
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from chieubai.cli.arguments import DataFolder, data_folder, site_url
from chieubai.console import WRONG_USAGE, AsJson, fail, print_json, warn
from chieubai.core.deal import Json
from chieubai.core.events import net_coins
from chieubai.core.record_links import unpack
from chieubai.core.refusal import Refusal
from chieubai.lab.external_bot import BotFailure
from chieubai.lab.players import check_player, close_players
from chieubai.record_loader import open_deal
from chieubai.registry import GAMES

_LINK = re.compile(r"(https?://.+?)/(?:join|\w+/table)/?(?:\?[^#]*)?#([\d %-]+)", re.IGNORECASE)


def sit(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's invitation.", show_default=False)],
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="cmd:COMMAND, or any player of arena's.")],
    name: Annotated[str, typer.Option(help="What the others see, with (bot) after it.")] = "Robot",
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Seat a bot at a private table. It plays until it is removed, or until Ctrl-C or SIGTERM."""
    from chieubai.lab.bot_client import BotClient  # slow to import

    if not (found := _LINK.fullmatch(link.strip())):
        fail("LINK is an invitation, in quotes, such as 'http://127.0.0.1:8752/join#123456789'", WRONG_USAGE)
    try:
        check_player(next(iter(GAMES.values())), player.partition("@")[0])
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)

    def report(reply: Json) -> None:
        if reply["type"] == "company":
            own = next(person["name"] for person in reply["people"] if person["id"] == reply["you"])
            warn(f"Playing {GAMES[reply['game']].game.title} as {own}.")
            return
        record, seat = unpack(reply["token"]), reply["seat"]
        coins = net_coins(open_deal(GAMES, record, seat).deal.transfers, len(reply["purses"]))[seat]
        if as_json:
            print_json({"deal": reply["deal"], "seat": seat, "coins": coins, "record": record})
        else:
            print(f"Deal {reply['deal']}: {coins:+} coins, and {reply['purses'][seat]} in its purse", flush=True)

    site, code = site_url("LINK", found[1]), found[2].replace("%20", "")
    for stop in (signal.SIGINT, signal.SIGTERM):  # a background job starts with SIGINT ignored
        signal.signal(stop, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            BotClient(GAMES, player, site, code, name, _bot_key(data, site, name), report).run()
    except BotFailure as error:
        fail(str(error))
    finally:
        close_players()


def _bot_key(data: Path | None, site: str, name: str) -> str:
    """Returns the bot's player key. It is the same each time, so a restarted bot gets its seat and purse back."""
    try:
        (folder := data_folder(data)).mkdir(parents=True, exist_ok=True, mode=0o700)
        with suppress(FileExistsError), (folder / "bot.key").open("x") as file:
            file.write(secrets.token_hex())
        return hashlib.sha256((folder / "bot.key").read_bytes() + ascii((site, name)).encode()).hexdigest()[:32]
    except OSError as error:
        fail(f"can't keep the bot's key in {data_folder(data)}: {error.strerror}. Choose a folder with --data.")
