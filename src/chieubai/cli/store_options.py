"""Chooses between a data folder and PostgreSQL, from --data, --database and the environment."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from chieubai.cli.arguments import data_folder
from chieubai.console import WRONG_USAGE, fail
from chieubai.lab.optional_packages import missing_extra
from chieubai.registry import GAMES
from chieubai.store.errors import StoreError
from chieubai.store.store import Store

VARIABLE = "CHIEUBAI_DATABASE"
MOVED_NOTE = "moved-to-postgresql.txt"
"""This file marks a data folder that was restored into PostgreSQL, until a server or a restore uses it again."""

Database = Annotated[
    str | None, typer.Option(metavar="URL", help=f"postgresql://…, in place of a data folder. Or set {VARIABLE}.")
]


def database_url(given: str | None, data: Path | None) -> str | None:
    """Returns PostgreSQL's URL, or None for a data folder. Exits if more than one store is named."""
    if given == "":
        fail("--database is empty. Give it a URL, such as postgresql://user@host/name", WRONG_USAGE)
    from_variable = os.environ.get(VARIABLE)
    if data and given:
        _refuse_two_stores(f"--data names the folder {data}, and --database names PostgreSQL", "Leave one out.")
    if data and from_variable:
        _refuse_two_stores(
            f"--data names the folder {data}, and the variable {VARIABLE} names PostgreSQL",
            f"Leave out --data to use PostgreSQL, or unset {VARIABLE} to use the folder.",
        )
    if given and from_variable and given != from_variable:  # neither is quoted, since it may hold a password
        _refuse_two_stores(
            f"--database and the variable {VARIABLE} give different URLs", f"Leave out --database, or unset {VARIABLE}."
        )
    url = given or from_variable
    if url and not find_spec("psycopg_pool"):
        raise missing_extra("--database needs PostgreSQL's driver", "postgres")
    return url or None


def _refuse_two_stores(conflict: str, remedy: str) -> NoReturn:
    fail(f"two stores are named, so nothing was done: {conflict}. {remedy}", WRONG_USAGE)


def current_folder(data: Path | None) -> Path:
    """Returns the data folder. Exits if its data has moved to PostgreSQL, since what is left there is stale."""
    if (note := (folder := data_folder(data)) / MOVED_NOTE).exists():
        fail(
            f"the data in {folder} was moved to PostgreSQL, so nothing was done. Set {VARIABLE} and leave out --data. "
            f"To use the old data anyway, delete {note}."
        )
    return folder


@contextmanager
def existing_store(database: str | None, data: Path | None) -> Iterator[Store]:
    """Opens the store that the options name, even while servers are using it. Exits if there is none."""
    from chieubai.store.sqlite.file_checks import DATABASE
    from chieubai.store.sqlite.store import SqliteStore

    try:
        if url := database_url(database, data):
            from chieubai.store.postgres.store import PostgresStore

            with closing(PostgresStore(url)) as shared:
                yield shared
        elif (path := current_folder(data) / DATABASE).exists():
            with closing(SqliteStore(path, GAMES)) as own:
                yield own
        else:
            fail(f"there is no {path}. Name the server's folder with --data, or its database with --database.")
    except StoreError as error:
        fail(str(error))
