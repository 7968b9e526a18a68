"""`ninefold`: the service in the foreground, on any system, with a quiet log."""

import sys

from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)
from twisted.python import usage

from twisted_server import desktop, process, tap
from twisted_server.reactors import scalable_reactor


def main() -> None:
    process.write_utf8()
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

    reactor = scalable_reactor()
    service.startService()
    reactor.addSystemEventTrigger("before", "shutdown", service.stopService)
    if service.first_page:
        desktop.open_if_watched(service.first_page)
    reactor.run()


if __name__ == "__main__":
    main()
