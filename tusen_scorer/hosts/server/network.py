"""The addresses and the port that the server listens on."""

import errno
import os
import re
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr

from tusen_scorer.scoring.refusal import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8550
ADDRESS_VARIABLE = "TUSEN_LAN_ADDRESS"

_LATER_PORTS = (*range(1, 20), *range(100, 2000, 100))
"""Counted from the usual one. Windows reserves ports by the hundred, for Hyper-V and WSL."""
_RESERVED = (errno.EACCES, 10013)
"""How Windows refuses such a port."""

_VIRTUAL = re.compile(
    r"^(ap\d|br-|bridge|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|proton|tap|tun|uap|utun|veth|vbox|virbr"
    r"|vm|wg|zt)|anyconnect|hotspot|hyper-v|nordlynx|tailscale|tunnel|virtual|vpn|wintun|zerotier",
    re.IGNORECASE,
)
"""Adapters of hotspots, VPNs and virtual machines, by their Unix names and Windows descriptions."""
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
_CABLE = re.compile(r"^en|^eth|ethernet|gbe", re.IGNORECASE)


def lan_address() -> str:
    """The chosen address, else the likeliest home network among the adapters. Nothing is sent to find it."""
    if chosen := os.environ.get(ADDRESS_VARIABLE):
        try:
            if not IPv4Address(chosen).is_unspecified:
                return chosen
        except ValueError:
            pass
        raise Refusal("lan_address", value=chosen, variable=ADDRESS_VARIABLE)
    found = [
        (_likelihood(adapter.nice_name, ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _at_home(IPv4Address(ip.ip))
    ]
    if not found:
        raise Refusal("no_network", variable=ADDRESS_VARIABLE)
    return max(found)[-1]


def listen(addresses: list[str], port: int | None) -> list[socket.socket]:
    """A socket on each address. With no port given, the usual one or the first free one after it."""
    taken = (errno.EADDRINUSE, *(_RESERVED if port is None else ()))
    for tried in [USUAL_PORT + step for step in (0, *_LATER_PORTS)] if port is None else [port]:
        try:
            return _bind(addresses, tried)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) not in taken:
                raise Refusal("cannot_listen", port=tried, detail=_reason(error)) from error
    raise Refusal("port_in_use", port=port or USUAL_PORT)


def _likelihood(adapter: str, address: str) -> tuple[bool, ...]:
    """How like a home network this is. An address ending in .1 means that this computer is the router."""
    return (
        not _VIRTUAL.search(adapter),
        not address.endswith(".1"),
        bool(_WIRELESS.search(adapter)),
        bool(_CABLE.search(adapter)),
        address.startswith("192.168."),
    )


def _bind(addresses: list[str], port: int) -> list[socket.socket]:
    with ExitStack() as on_failure:
        sockets = []
        for address in dict.fromkeys(addresses):
            sockets.append(on_failure.enter_context(socket.create_server((address, port))))
            # A key's answer is several small packets, which must not wait for each other.
            sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = sockets[-1].getsockname()[1]
        on_failure.pop_all()
        return sockets


def _reason(error: OSError | OverflowError) -> str:
    return error.strerror or str(error) if isinstance(error, OSError) else str(error)


def _at_home(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)
