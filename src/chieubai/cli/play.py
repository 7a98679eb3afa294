import logging
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import platformdirs
import typer

from chieubai.cli.common import AsJson, fail, print_json, warn
from chieubai.registry import GAMES

if TYPE_CHECKING:
    from chieubai.server.run import Running


def play(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Without it: 8752, or a free one.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where purses and deals are kept.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network play too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start the table and open it in a browser."""
    from chieubai.server.run import CannotStart, serve  # slow to import, and the other commands don't need it

    folder = data.expanduser() if data else platformdirs.user_data_path("chieubai", appauthor=False)

    def announce(running: "Running") -> None:
        if lan and not running.lan:
            warn("It is running without --lan. Stop it and start again to let phones in.")
        elif lan and not running.lan_urls:
            warn("This computer seems to be on no network, so phones can't reach it yet.")
        if as_json:
            print_json(msgspec.to_builtins(running) | {"data": str(folder)})
        else:
            _print_addresses(running, folder)
        if browser:
            webbrowser.open(running.url)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        serve(GAMES, folder, port, lan, announce)
    except CannotStart as error:
        fail(str(error))


def _print_addresses(running: "Running", folder: Path) -> None:
    import segno

    print(f"Chiếu Bài is {'already running ' if running.already else ''}at {running.url}")
    if running.lan_urls:
        print(f"On a phone on the same network: {' or '.join(running.lan_urls)}")
        segno.make(running.lan_urls[0]).terminal(compact=True)
    print(f"Data is kept in {folder}.{'' if running.already else ' Press Ctrl-C to stop.'}", flush=True)
