"""How clients' addresses are read and counted, by the service and by the admin alike."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Ip = IPv4Address | IPv6Address

IPV6_PREFIX = 64  # a household has a whole network of this size


def parse_ip(text: str) -> Ip | None:
    try:
        ip = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def counted_network(ip: Ip) -> IPv4Network | IPv6Network:
    """The addresses that a limit takes for one client's."""
    is_single = ip.version == 4 or ip.is_loopback
    return ip_network((ip, ip.max_prefixlen if is_single else IPV6_PREFIX), strict=False)
