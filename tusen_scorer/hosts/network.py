"""The addresses and the port that the server listens on."""

import errno
import os
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr

from tusen_scorer.scoring.refusal import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8550
ADDRESS_VARIABLE = "TUSEN_LAN_ADDRESS"

_PORTS_TO_TRY = 20
_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "virbr", "virtualbox", "vm", "wg")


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
        (not adapter.nice_name.lower().startswith(_VIRTUAL), ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _at_home(IPv4Address(ip.ip))
    ]
    if not found:
        raise Refusal("no_network", variable=ADDRESS_VARIABLE)
    return max(found)[-1]


def listen(addresses: list[str], port: int | None) -> list[socket.socket]:
    """A socket on each address. With no port given, the usual one or the first free one after it."""
    for each in range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]:
        try:
            return _bind(addresses, each)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise Refusal("cannot_listen", port=each, detail=_reason(error)) from error
    raise Refusal("port_in_use", port=port or USUAL_PORT)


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
