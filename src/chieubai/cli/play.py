import io
import logging
import webbrowser
from ipaddress import ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from chieubai.cli.common import DataFolder, data_folder, site_url
from chieubai.console import WRONG_USAGE, AsJson, fail, print_json, warn
from chieubai.registry import GAMES

if TYPE_CHECKING:
    from chieubai.server.run import Running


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
) -> None:
    """Start the table and open it in a browser."""
    from chieubai.server.run import CannotStart, Reach, serve  # slow to import, and the other commands don't need it
    from chieubai.site.build import is_site

    folder, public_url = data_folder(data), public_url and site_url("--public-url", public_url)
    if app and not is_site(app := app.expanduser()):
        fail(f"--app: {app} doesn't hold the app. Write it there with: chieubai site {app}", WRONG_USAGE)
    try:
        proxies = [str(ip_network(address)) for address in proxy or (["127.0.0.1"] if public_url else [])]
    except ValueError as error:
        fail(f"--proxy: {error}", WRONG_USAGE)

    def announce(running: "Running") -> None:
        if lan and not running.lan:
            warn("It is running without --lan. To let phones in, choose Invite there, or stop it and start again.")
        elif lan and not running.lan_urls:
            warn("This computer seems to be on no network, so phones can't reach it yet.")
        if running.already and (port not in (None, 0, running.port) or public_url or proxy or app):
            warn("It is running already, so its port, --public-url, --proxy and --app are as they were. Stop it first.")
        if as_json:
            print_json(msgspec.to_builtins(running) | {"data": str(folder)})
        else:
            _print_addresses(running, folder)
        if browser:
            webbrowser.open(running.url)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("chieubai").setLevel(logging.INFO if public_url else logging.WARNING)
    try:
        serve(GAMES, folder, Reach(port, lan, public_url, proxies, app), announce)
    except CannotStart as error:
        fail(str(error))


def _print_addresses(running: "Running", folder: Path) -> None:
    print(f"Chiếu Bài is {'already running ' if running.already else ''}at {running.url}")
    if running.lan_urls:
        print(f"On a phone on the same network: {' or '.join(running.lan_urls)}")
        if running.local_url:
            print(f"Or by name, which suits iPhones: {running.local_url}")
        print_qr(running.lan_urls[0])
    print(f"Data is kept in {folder}.{'' if running.already else ' Press Ctrl-C to stop.'}", flush=True)


def print_qr(url: str) -> None:
    """Its blocks are the light squares, so it sets both colours: a light terminal's own would invert it."""
    import segno
    from rich.console import Console

    segno.make(url).terminal(drawn := io.StringIO(), compact=True)
    Console(no_color=False).print(drawn.getvalue(), style="#ffffff on #000000", end="", soft_wrap=True, highlight=False)
