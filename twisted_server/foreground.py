"""`ninefold`: the service in the foreground, on any system, with a quiet log."""

import sys
from typing import Any

from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)
from twisted.python import usage

from twisted_server import tap


def main() -> None:
    options = tap.Options()
    options.synopsis = f"Usage: ninefold {options.synopsis}"
    try:
        options.parseOptions()
    except usage.UsageError as error:
        sys.exit(f"ninefold: {error}. See --help.")
    service = tap.makeService(options)

    news = LogLevelFilterPredicate(LogLevel.warn)
    news.setLogLevelForNamespace("twisted_server", LogLevel.info)
    observer = FilteringLogObserver(textFileLogObserver(sys.stderr), [news])
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)

    from twisted.internet import reactor

    running: Any = reactor
    service.startService()
    running.addSystemEventTrigger("before", "shutdown", service.stopService)
    running.run()


if __name__ == "__main__":
    main()
