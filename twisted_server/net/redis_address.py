"""Where Redis is, and whether it answers.

redis-py comes with the `cluster` extra only, so it is not imported until there is a REDIS_URL.
"""

from typing import NamedTuple

from twisted_server.translation import gettext as _

PATIENCE_S = 5
RIGHTS = "+ping +publish +subscribe &ninefold:*"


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
        from redis.connection import SSLConnection, parse_url

        try:
            parts = parse_url(url)
        except ValueError as error:  # names the option, and not its value
            raise Unreachable(f"Cannot use REDIS_URL: {error}") from None
        return cls(
            parts.get("host", "localhost"),
            parts.get("port") or 6379,
            parts.get("path", ""),
            parts.get("connection_class") is SSLConnection,
            parts.get("username"),
            parts.get("password"),
        )

    def __repr__(self) -> str:
        return self.path or f"{self.host}:{self.port}"

    def check(self, channel: str | None = None) -> None:
        """This blocks. It is for the start, before there is a reactor.

        With a `channel` that nobody listens to, it also tries the user's rights.
        """
        import redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        client = redis.Redis(
            self.host,
            self.port,
            unix_socket_path=self.path or None,
            ssl=self.is_secure,
            username=self.user if self.password else None,
            password=self.password,
            socket_timeout=PATIENCE_S,
            socket_connect_timeout=PATIENCE_S,
            retry=Retry(NoBackoff(), retries=0),
            protocol=2,  # as the bus speaks
        )
        # The causes are in our own words, since Redis may quote the command with the password.
        try:
            with client:
                client.ping()
                if channel:
                    client.publish(channel, b"")
                    client.execute_command("SUBSCRIBE", channel)
        except redis.AuthenticationError:
            cause = _("it refuses the password") if self.password else _("it wants a password")
        except redis.exceptions.NoPermissionError:
            cause = _("its user needs the rights %(rights)s") % {"rights": RIGHTS}
        except (redis.ResponseError, redis.BusyLoadingError):
            cause = _("it refuses to serve")
        except redis.TimeoutError:
            cause = _("timed out")
        except redis.RedisError as error:
            system_error = getattr(error.__context__, "strerror", None)
            cause = system_error or _("something else answers there")
        except UnicodeError as error:  # in the host's name
            cause = str(error)
        else:
            return
        problem = _("Cannot use Redis at %(address)s: %(cause)s.")
        raise Unreachable(problem % {"address": self, "cause": cause})
