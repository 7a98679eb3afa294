"""Where to listen, and how others on the home network can get here."""

import ipaddress
import os
import socket
from contextlib import suppress

import ifaddr

DEFAULT_PORT = 8752

_ANYWHERE = "198.51.100.1"  # set aside for documentation, so no local route has it


def listen(port: int | None, lan: bool, last_port: int | None) -> socket.socket:
    """With no port asked for: the default, else the one used last so that open pages reconnect, else any."""
    *preferred, fallback = [port] if port is not None else [DEFAULT_PORT, last_port or DEFAULT_PORT, 0]
    address = "0.0.0.0" if lan else "127.0.0.1"
    for candidate in preferred:
        try:
            return _bind(address, candidate)
        except OSError:
            continue
    return _bind(address, fallback)


def listen_on_lan(port: int) -> list[socket.socket]:
    """On each address that allows it, the likeliest first. 0.0.0.0 can't be had while 127.0.0.1 has the port."""
    listeners = []
    for address in lan_addresses():
        with suppress(OSError):
            listeners.append(_bind(address, port))
    return listeners


def _bind(address: str, port: int) -> socket.socket:
    # With the protocol named, asyncio turns off Nagle's delay on each connection.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # restart at once after a crash; on Windows this would share a port in use
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen(2048)
    except OSError:
        listener.close()
        raise
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the home network first."""
    found = {ipaddress.ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)}
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    default = _default_address()  # Docker's and VirtualBox's look just like a home's, but lead nowhere
    return sorted(usable, key=lambda it: (it != default, not it.startswith("192.168."), not it.startswith("10."), it))


def _default_address() -> str | None:
    """Ours on the default route. Connecting a UDP socket only looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_ANYWHERE, 9))
        return str(probe.getsockname()[0])
    return None


def lan_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name}.local", local_name()]


def local_name() -> str:
    """It outlasts a change of address, where the network supports it."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"
