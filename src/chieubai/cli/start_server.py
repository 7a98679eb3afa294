"""Defines `chieubai play`, which starts the server and prints its addresses."""

import io
import logging
import re
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from chieubai.cli.arguments import DataFolder, data_folder, site_url
from chieubai.cli.store_options import MOVED_NOTE, Database, database_url
from chieubai.console import WRONG_USAGE, AsJson, fail, print_json, warn
from chieubai.registry import GAMES
from chieubai.store.errors import StoreError

if TYPE_CHECKING:
    from chieubai.server.run import ServerUrls


def play(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Without it: 8752, or a free one.")] = None,
    data: DataFolder = None,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network play too.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Behind a proxy: the address people use.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe this proxy's X-Forwarded headers. With --public-url: 127.0.0.1."),
    ] = None,
    as_json: AsJson = False,
    app: Annotated[Path | None, typer.Option(metavar="DIR", help="Offer the app that `site` wrote there.")] = None,
    database: Database = None,
    advertise: Annotated[
        str | None, typer.Option(metavar="HOST", help="With --database and --lan: how other servers reach this one.")
    ] = None,
    metrics: Annotated[
        str | None,
        typer.Option(metavar="[HOST:]PORT", help="Serve figures for Prometheus there; by default, to 127.0.0.1."),
    ] = None,
) -> None:
    """Start the table and open it in a browser."""
    from chieubai.server.run import (  # slow to import, and the other commands don't need it
        CannotStart,
        ListenOptions,
        serve,
        serve_in_cluster,
    )
    from chieubai.site.build import is_site

    folder, public_url = data_folder(data), public_url and site_url("--public-url", public_url)
    url = database_url(database, data)
    if advertise and not (url and re.fullmatch(r"[\w.-]+", advertise)):
        fail("--advertise is a host's name or IPv4 address, with no port, and goes with --database", WRONG_USAGE)
    if app and not is_site(app := app.expanduser()):
        fail(f"--app: {app} doesn't hold the app. Write it there with: chieubai site {app}", WRONG_USAGE)
    proxies = _networks(proxy or (["127.0.0.1"] if public_url else []))
    place = "PostgreSQL" if url else str(folder)

    def announce(running: "ServerUrls") -> None:
        _warn_of_lan(lan, running)
        if not url:
            with suppress(OSError):  # the folder is in use again
                (folder / MOVED_NOTE).unlink()
                warn(f"The data in {folder} was once moved to PostgreSQL. It lacks whatever was played there since.")
        if running.already and (port not in (None, 0, running.port) or public_url or proxy or app or metrics):
            warn("It is running already, so its port and its other flags are as they were. Stop it first.")
        if as_json:
            print_json(msgspec.to_builtins(running) | {"data": place})
        else:
            _print_addresses(running, place)
        if browser:
            webbrowser.open(running.url)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("chieubai").setLevel(logging.INFO if public_url else logging.WARNING)
    options = ListenOptions(
        port, lan, public_url, proxies, app, advertise, _metrics_address(metrics) if metrics else None
    )
    try:
        if url:
            from chieubai.store.postgres.store import PostgresStore

            with closing(PostgresStore(url)) as store:
                serve_in_cluster(GAMES, store, options, announce)
        else:
            serve(GAMES, folder, options, announce)
    except (CannotStart, StoreError) as error:
        fail(str(error))


def _networks(addresses: list[str]) -> list[str]:
    try:
        return [str(ip_network(address)) for address in addresses]
    except ValueError as error:
        fail(f"--proxy: {error}", WRONG_USAGE)


def _metrics_address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        fail("--metrics is a port, or a host and a port, such as 9752 or 10.0.0.5:9752", WRONG_USAGE)
    return host.strip("[]") or "127.0.0.1", int(port)


def _warn_of_lan(wanted: bool, running: "ServerUrls") -> None:
    if wanted and not running.lan:
        warn("It is running without --lan. To let phones in, choose Invite there, or stop it and start again.")
    elif wanted and not running.lan_urls:
        warn("This computer seems to be on no network, so phones can't reach it yet.")


def _print_addresses(running: "ServerUrls", place: str) -> None:
    print(f"Chiếu Bài is {'already running ' if running.already else ''}at {running.url}")
    if running.lan_urls:
        print(f"On a phone on the same network: {' or '.join(running.lan_urls)}")
        if running.local_url:
            print(f"Or by name, which suits iPhones: {running.local_url}")
        print_qr(running.lan_urls[0])
    print(f"Data is kept in {place}.{'' if running.already else ' Press Ctrl-C to stop.'}", flush=True)


def print_qr(url: str) -> None:
    """Prints a QR code of the URL. It sets both colours, since a light terminal's own would invert the code."""
    import segno
    from rich.console import Console

    segno.make(url).terminal(drawn := io.StringIO(), compact=True)
    Console(no_color=False).print(drawn.getvalue(), style="#ffffff on #000000", end="", soft_wrap=True, highlight=False)
