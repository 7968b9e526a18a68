"""Where Redis is, and whether it answers."""

import socket
import ssl
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

PATIENCE_S = 5


class Unreachable(Exception):
    """The text is one line that says why, without the password."""


class Address(NamedTuple):
    host: str
    port: int
    path: str  # of a Unix socket
    is_secure: bool
    user: str | None
    password: str | None

    @classmethod
    def of(cls, url: str) -> "Address":
        parts = urlsplit(url)
        password = unquote(parts.password or "") or parse_qs(parts.query).get("password", [""])[0]
        return cls(
            parts.hostname or "localhost",
            parts.port or 6379,
            parts.path if parts.scheme == "unix" else "",
            parts.scheme == "rediss",
            unquote(parts.username or "") or None,
            password or None,
        )

    def __repr__(self) -> str:
        return self.path or f"{self.host}:{self.port}"

    def check(self) -> None:
        """This blocks. It is for the start, before there is a reactor."""
        login = [["AUTH", *filter(None, [self.user, self.password])]] if self.password else []
        try:
            with self._dial() as line, line.makefile("rb") as replies:
                for words in [*login, ["PING"]]:
                    parts = [b"$%d\r\n%s\r\n" % (len(w), w) for w in map(str.encode, words)]
                    line.sendall(b"*%d\r\n%s" % (len(parts), b"".join(parts)))
                    if not (reply := replies.readline(200)).startswith(b"+"):
                        raise OSError(_cause_of(reply))
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Unreachable(f"Cannot use Redis at {self}: {cause}.") from None

    def _dial(self) -> socket.socket:
        if self.path:
            line = socket.socket(socket.AF_UNIX)
            line.settimeout(PATIENCE_S)
            line.connect(self.path)
            return line
        line = socket.create_connection((self.host, self.port), PATIENCE_S)
        if self.is_secure:
            return ssl.create_default_context().wrap_socket(line, server_hostname=self.host)
        return line


def _cause_of(reply: bytes) -> str:
    """In our own words, since Redis may quote the command."""
    if reply.startswith(b"-NOAUTH"):
        return "it wants a password"
    if reply.startswith((b"-WRONGPASS", b"-ERR AUTH")):
        return "it refuses the password"
    return "it refuses to serve" if reply.startswith(b"-") else "something else answers there"
