from twisted.logger import LogLevel

from twisted_server.service.runtime.clock import Clock
from twisted_server.service.runtime.lag import LagMonitor
from twisted_server.service.runtime.limited_log import LimitedLog
from twisted_server.service.runtime.limits import Limits
from twisted_server.service.runtime.metrics import Metrics


class Runtime:
    def __init__(self, clock: Clock, limits: Limits) -> None:
        self.clock = clock
        self.limits = limits
        self.metrics = Metrics()
        self.lag = LagMonitor(clock, self.metrics, limits.overload_lag_s)
        self.activity_log = LimitedLog(clock, LogLevel.info)
        self.trouble_log = LimitedLog(clock, LogLevel.warn)
