"""Where a client really is, also behind a reverse proxy."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

Ip = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

# Whoever can open a Unix socket is on this machine.
_THIS_MACHINE = IPv4Address("127.0.0.1")


def parse_ip(text: str) -> Ip | None:
    try:
        ip = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def ip_of(peer: Any) -> Ip:
    return parse_ip(getattr(peer, "host", "")) or _THIS_MACHINE


def counted_as(peer: Any) -> str:
    """The address that limits apply to. An IPv6 household has a whole /64."""
    ip = ip_of(peer)
    return str(ip if ip.version == 4 or ip.is_loopback else ip_network((ip, 64), strict=False))


def is_among(ip: Ip, networks: Networks) -> bool:
    return any(ip in network for network in networks)


def true_client(peer: Ip, forwarded_for: str, proxies: Networks) -> Ip:
    """Each proxy appends whom it heard from, so only the end of the list can be believed."""
    for entry in reversed(forwarded_for.split(",")):
        if not is_among(peer, proxies) or (sender := parse_ip(entry)) is None:
            break
        peer = sender
    return peer
