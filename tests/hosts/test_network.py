"""The choice of address and port, with stand-ins for other systems' adapters and refusals."""

import errno

import pytest
from ifaddr import IP, Adapter

from tusen_scorer.hosts.server import network
from tusen_scorer.scoring.refusal import Refusal

HOME = "10.0.0.7"


@pytest.mark.parametrize("home", ["wlp2s0", "en0", "eth0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "192.168.200.14"),
        ("WireGuard Tunnel", "192.168.27.65"),
        ("A maker that nobody has heard of", "192.168.50.3"),
        ("ap0", "192.168.12.1"),
        ("wlan1", "10.42.0.1"),
        ("nordlynx", "10.5.0.2"),
        ("ppp0", "192.168.42.10"),
        ("ipsec0", "192.168.43.10"),
        ("ztly5q2c3a", "192.168.192.20"),
    ],
)
def test_the_home_network_wins_over_hotspots_and_vpns(monkeypatch, home, other, address):
    monkeypatch.delenv(network.ADDRESS_VARIABLE)
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in ((home, HOME), (other, address))]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.lan_address() == HOME


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_ports_that_windows_has_reserved_are_passed_over_unless_chosen(monkeypatch, number):
    def bind(addresses, port):
        if 8500 <= port < 8800:
            raise OSError(number, "Forbidden by its access permissions")
        return [port]

    monkeypatch.setattr(network, "_bind", bind)
    assert network.listen([network.LOOPBACK], None) == [8850]
    with pytest.raises(Refusal) as refused:
        network.listen([network.LOOPBACK], 8600)
    assert refused.value.code == "cannot_listen"
