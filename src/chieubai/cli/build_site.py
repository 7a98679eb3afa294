"""Defines `chieubai site`, which builds the app for phones as a static site."""

import gzip
from pathlib import Path
from typing import Annotated

import typer

from chieubai.cli.arguments import site_url
from chieubai.console import WRONG_USAGE, AsJson, fail, print_json, warn
from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="New, empty, or written by this.", show_default=False)],
    url: Annotated[str, typer.Option(help="Where it will be published, for chat apps' previews of its link.")] = "",
    relay: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="An MQTT broker's wss:// address for Invite, or none. Repeatable. Without it: three public ones.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write the app for phones as plain files, for any static host. It needs npm and pip."""
    from chieubai.site.build import write_site  # slow to import, and the table should start fast
    from chieubai.site.downloads import cache_folder
    from chieubai.site.relay import relay_addresses

    try:
        relays = relay_addresses(relay or [])
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)
    published_at = site_url("--url", url) if url else "."
    try:
        files = write_site(GAMES, folder.expanduser(), cache_folder(), relays, published_at, warn)
    except OSError as error:
        fail(f"can't write {error.filename or folder}: {error.strerror}")
    size, compressed = sum(map(len, files.values())), sum(len(gzip.compress(data, 6)) for data in files.values())
    if as_json:
        print_json({"folder": str(folder), "files": len(files), "bytes": size, "compressed_bytes": compressed})
    else:
        print(f"Wrote {len(files)} files to {folder}: {size / 1e6:.1f} MB, or {compressed / 1e6:.1f} MB compressed.")
        print("Publish them over https.")
