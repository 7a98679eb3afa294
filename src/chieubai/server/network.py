"""Opens the listening sockets, and finds this computer's addresses and names on the home network."""

import ipaddress
import os
import socket
from contextlib import suppress

import ifaddr

DEFAULT_PORT = 8752

_REMOTE_ADDRESS = "198.51.100.1"  # set aside for documentation, so no local route has it


def listen(port: int | None, lan: bool, last_port: int | None) -> socket.socket:
    """Returns a socket that listens on `port`.

    If that is None it tries the default port, then the last one used (so that open pages reconnect), then any.
    """
    *preferred, fallback = [port] if port is not None else [DEFAULT_PORT, last_port or DEFAULT_PORT, 0]
    address = "0.0.0.0" if lan else "127.0.0.1"
    for candidate in preferred:
        try:
            return _bind(address, candidate)
        except OSError:
            continue
    return _bind(address, fallback)


def listen_on_lan(port: int) -> list[socket.socket]:
    """Returns a listening socket for each home-network address that allows one, the likeliest first.

    They are bound one by one, because 0.0.0.0 can't be bound while 127.0.0.1 has the port.
    """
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
    """Returns this computer's IPv4 addresses, with the likeliest to be on the home network first."""
    found = {
        ipaddress.ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    default = default_route_address()  # Docker's and VirtualBox's addresses look like a home's, but lead nowhere
    return sorted(usable, key=lambda it: (it != default, not it.startswith("192.168."), not it.startswith("10."), it))


def default_route_address(destination: str = _REMOTE_ADDRESS) -> str | None:
    """Returns this computer's address on the route to `destination`, or None if there is no route.

    Connecting a UDP socket only looks the route up, and sends nothing.
    """
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((destination, 9))
        return str(probe.getsockname()[0])
    return None


def lan_names() -> list[str]:
    """Returns the host names by which the home network may know this computer."""
    name = socket.gethostname().lower()
    return [name, f"{name}.local", local_name()]


def local_name() -> str:
    """Returns this computer's .local name, which outlasts a change of address where the network supports it."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"
