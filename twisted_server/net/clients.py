"""Where a client really is, also behind a reverse proxy."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Network
from typing import Any

from twisted_server.ip_addresses import Ip, counted_network, parse_ip

Networks = Sequence[IPv4Network | IPv6Network]

# Whoever can open a Unix socket is on this machine.
_THIS_MACHINE = IPv4Address("127.0.0.1")


def ip_of(peer: Any) -> Ip:
    return parse_ip(getattr(peer, "host", "")) or _THIS_MACHINE


def counted_as(peer: Any) -> str:
    """The address that limits apply to."""
    network = counted_network(ip_of(peer))
    return str(network.network_address if network.num_addresses == 1 else network)


def is_among(ip: Ip, networks: Networks) -> bool:
    return any(ip in network for network in networks)


def true_client(peer: Ip, forwarded_for: str, proxies: Networks) -> Ip:
    """Each proxy appends whom it heard from, so only the end of the list can be believed."""
    for entry in reversed(forwarded_for.split(",")):
        if not is_among(peer, proxies) or (sender := parse_ip(entry)) is None:
            break
        peer = sender
    return peer
