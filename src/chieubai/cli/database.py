"""Choosing between a data folder and PostgreSQL, for the commands that keep anything."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from chieubai.cli.common import data_folder
from chieubai.console import WRONG_USAGE, fail
from chieubai.lab.extras import missing_extra
from chieubai.registry import GAMES
from chieubai.store.interface import Store, Unusable

VARIABLE = "CHIEUBAI_DATABASE"

Database = Annotated[
    str | None, typer.Option(metavar="URL", help=f"postgresql://…, in place of a data folder. Or set {VARIABLE}.")
]


def database_url(given: str | None, data: Path | None) -> str | None:
    """A flag wins over the environment. With --database, nothing is kept in the data folder."""
    if given == "":
        fail("--database is empty. Give it a URL, such as postgresql://user@host/name", WRONG_USAGE)
    url = given or (None if data else os.environ.get(VARIABLE))
    if url and not find_spec("psycopg_pool"):
        raise missing_extra("--database needs PostgreSQL's driver", "postgres")
    return url or None


@contextmanager
def existing_store(database: str | None, data: Path | None) -> Iterator[Store]:
    """Servers may be running on it."""
    from chieubai.store.sqlite.file import DATABASE
    from chieubai.store.sqlite.store import SqliteStore

    try:
        if url := database_url(database, data):
            from chieubai.store.postgres.store import PostgresStore

            with closing(PostgresStore(url)) as shared:
                yield shared
        elif (path := data_folder(data) / DATABASE).exists():
            with closing(SqliteStore(path, GAMES)) as own:
                yield own
        else:
            fail(f"there is no {path}. Name the server's folder with --data, or its database with --database.")
    except Unusable as error:
        fail(str(error))
