"""Names the MQTT brokers that the app uses, and fetches the two JavaScript libraries that its relay needs."""

import re
import tarfile
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path

from chieubai.core.refusal import Refusal, RefusalCode, quoted
from chieubai.site.downloads import MQTT, QR, fetch
from chieubai.site.python_bundle import Files

DEFAULT_RELAYS = (
    "wss://broker.emqx.io:8084/mqtt",
    "wss://broker.hivemq.com:8884/mqtt",
    "wss://test.mosquitto.org:8081/mqtt",
)
MAX_RELAYS = 8

_ADDRESS = re.compile(
    r"(?P<scheme>wss?)://(?P<host>[a-z\d.-]+|\[[\da-f:]+\])(?::(?P<port>\d{1,5}))?(?P<path>/[\w./~%-]*)?",
    re.ASCII | re.IGNORECASE,
)
_LIBRARIES = {"mqtt": (MQTT, "dist/mqtt.esm.js", "LICENSE.md"), "uqr": (QR, "dist/index.mjs", "LICENSE")}
"""Each library's package, and the paths there of its script and its licence."""


def relay_addresses(given: Sequence[str]) -> list[str]:
    """Returns the brokers that the `--relay` options ask for. Raises a Refusal that says what is wrong with them."""
    words = [word.strip() for word in given]
    if "none" in map(str.lower, words):
        if len(words) > 1:
            raise Refusal(RefusalCode.BAD_REQUEST, "--relay none can't be given together with another --relay")
        return []
    addresses = list(dict.fromkeys(map(_checked, words or DEFAULT_RELAYS)))
    if len(addresses) > MAX_RELAYS:
        raise Refusal(RefusalCode.BAD_REQUEST, f"--relay may be given {MAX_RELAYS} times at most")
    return addresses


def relay_libraries(cache: Path, report: Callable[[str], None]) -> Files:
    """Returns the files of the site's `vendor/` folder: each library as its makers ship it, and its licence."""
    files = {}
    for name, (pin, script, licence) in _LIBRARIES.items():
        with tarfile.open(fetch(pin, cache, report)) as archive:
            for ours, theirs in {f"{name}.js": script, f"{name}-licence.txt": licence}.items():
                member = archive.extractfile(f"package/{theirs}")
                assert member
                files[f"vendor/{ours}"] = member.read()
    return files


def _checked(address: str) -> str:
    if "@" in address:
        raise Refusal(RefusalCode.BAD_REQUEST, "--relay can't have a user or password, since anyone could read them")
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found["port"] or 1) < 65536:
        example = "wss://mqtt.example.org/mqtt"
        raise Refusal(
            RefusalCode.BAD_REQUEST, f"--relay is a WebSocket address such as {example}, not {quoted(address)}"
        )
    scheme, host = found["scheme"].lower(), found["host"].lower()
    if scheme == "ws" and not _is_loopback(host):
        raise Refusal(
            RefusalCode.BAD_REQUEST, f"--relay needs wss:// for {host}: browsers allow ws:// only on loopback"
        )
    return f"{scheme}://{host}{address[found.end('host') :]}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
