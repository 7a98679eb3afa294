"""Defines `chieubai rename` and `chieubai ban`, with which an operator moderates players."""

import asyncio
import re
from typing import Annotated

import typer

from chieubai.cli.arguments import DataFolder
from chieubai.cli.store_options import Database, existing_store
from chieubai.console import AsJson, print_json, printable
from chieubai.core.refusal import Refusal, RefusalCode, quoted
from chieubai.store.store import Store

Name = Annotated[str, typer.Argument(metavar="NAME", help="Their public name.", show_default=False)]
AtTable = Annotated[str | None, typer.Option(metavar="CODE", help="NAME is their name at this table instead.")]


def rename(
    name: Name,
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    table: AtTable = None,
    data: DataFolder = None,
    database: Database = None,
    as_json: AsJson = False,
) -> None:
    """Replace a player's name wherever strangers could see it. Servers may be running."""
    with existing_store(database, data) as store:
        player = _find(store, name, table)
        asyncio.run(store.replace_name(player, new))
        _report(store, player, as_json)


def ban(
    name: Name,
    lift: Annotated[bool, typer.Option("--lift", help="Let them back in.")] = False,
    table: AtTable = None,
    data: DataFolder = None,
    database: Database = None,
    as_json: AsJson = False,
) -> None:
    """Bar a player from tables with strangers, and from the leaderboard. Servers may be running."""
    with existing_store(database, data) as store:
        player = _find(store, name, table)
        asyncio.run(store.ban(player, not lift))
        _report(store, player, as_json)


def _find(store: Store, name: str, table: str | None) -> str:
    code = None if table is None else re.sub("[^0-9]", "", table.rpartition("#")[2])
    if player := asyncio.run(store.find_player(name, code)):
        return player
    if code is not None:
        raise Refusal(RefusalCode.NO_PLAYER, f"nobody named {quoted(name)} has been at a table with that code")
    raise Refusal(
        RefusalCode.NO_PLAYER, f"nobody has the public name {quoted(name)}. For a name at a listed table, add --table."
    )


def _report(store: Store, player: str, as_json: bool) -> None:
    profile = asyncio.run(store.profile(player))
    if as_json:
        print_json({"name": profile.name, "banned": profile.banned})
    else:
        print(printable(f"Their public name is {profile.name}. They are {'' if profile.banned else 'not '}banned."))
