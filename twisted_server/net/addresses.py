"""Opening a port, and finding the name by which people can reach it."""

import errno
import ipaddress
import re
from typing import Any, NamedTuple

import ifaddr
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.python.failure import Failure

from twisted_server.translation import gettext as _

BACKLOG = 1024  # Twisted's 50 is too few for a class that arrives all at once
# Those of virtual machines, containers and VPNs: Unix's short names, then words in Windows' own.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vboxnet|u?tun|tap|wg|zt)"
    r"|virtual|vmware|vpn|tunnel|wireguard|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)


class CannotListen(Exception):
    """The text is one line that says why."""


class Listener(NamedTuple):
    port: IListeningPort
    secure: bool

    @property
    def hosts(self) -> list[str]:
        """The names that reach it, the best to share first. None for a Unix socket."""
        bound = getattr(self.port.getHost(), "host", None)
        if bound is None:
            return []
        if ipaddress.ip_address(bound).is_unspecified:
            return [*lan_addresses(), "localhost"]
        return ["localhost"] if bound == "127.0.0.1" else [f"[{bound}]" if ":" in bound else bound]

    @property
    def bound_to(self) -> str:
        address: Any = self.port.getHost()
        return f"{address.host}:{address.port}" if self.hosts else str(address)

    def url(self, scheme: str, secure_scheme: str) -> str | None:
        if not self.hosts:
            return None
        address: Any = self.port.getHost()
        return f"{secure_scheme if self.secure else scheme}://{self.hosts[0]}:{address.port}"

    def networks(self, scheme: str, secure_scheme: str) -> dict[str, str]:
        """If it listens on all of them: the name of each network, by the URL that it has there."""
        address: Any = self.port.getHost()
        if not (self.hosts and ipaddress.ip_address(address.host).is_unspecified):
            return {}
        scheme = secure_scheme if self.secure else scheme
        return {f"{scheme}://{ip}:{address.port}": name for ip, name in lan_addresses().items()}

    def loopback_url(self, scheme: str, path: str = "") -> str:
        """Empty if loopback cannot reach it, or with TLS: a certificate names another host."""
        if self.secure or not self.hosts:
            return ""
        address: Any = self.port.getHost()
        ip = ipaddress.ip_address(address.host)
        if ip.is_unspecified:
            ip = ipaddress.ip_address("::1" if ip.version == 6 else "127.0.0.1")
        host = f"[{ip}]" if ip.version == 6 else ip
        return f"{scheme}://{host}:{address.port}{path}" if ip.is_loopback else ""


def listen(reactor: Any, option: str, description: str, factory: IProtocolFactory) -> Listener:
    """Twisted's own endpoints listen at once, so a failure can stop the start."""
    inner = description.removeprefix("haproxy:")
    if inner.startswith(("tcp:", "tcp6:", "ssl:")) and "backlog=" not in inner:
        backlog = f":backlog={BACKLOG}"
    else:
        backlog = ""
    outcomes: list[Any] = []
    try:
        serverFromString(reactor, description + backlog).listen(factory).addBoth(outcomes.append)
        if isinstance(port := outcomes[0], Failure):
            port.raiseException()
    except CannotListenError as error:
        cause = error.socketError
        if getattr(cause, "errno", None) == errno.EADDRINUSE:
            problem = _(
                "Port %(port)s is in use. Stop what uses it, or choose another with %(option)s."
            )
            raise CannotListen(problem % {"port": error.port, "option": option}) from None
        problem = _("Cannot listen on %(endpoint)s: %(cause)s.")
        raise CannotListen(
            problem % {"endpoint": f"{option} {description}", "cause": cause}
        ) from None
    except Exception as error:  # each kind of endpoint raises what it likes
        problem = _("%(endpoint)s is not an endpoint like tcp:4000:interface=127.0.0.1: %(cause)s")
        raise CannotListen(
            problem % {"endpoint": f"{option} {description}", "cause": error}
        ) from None
    return Listener(port, inner.startswith(("ssl:", "tls:")))


def lan_addresses() -> dict[str, str]:
    """This machine's IPv4 addresses with their adapters' names, real and private ones first."""
    found = {
        ipaddress.IPv4Address(entry.ip): adapter.nice_name  # on Windows, `name` is a GUID
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (bool(_VIRTUAL_ADAPTER.search(found[ip])), not ip.is_private))
    return {str(ip): found[ip] for ip in usable}
