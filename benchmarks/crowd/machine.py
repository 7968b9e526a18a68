"""Cores for the server and its load, and what a tree of processes uses."""

import os
import platform
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from sqlite3 import sqlite_version

import psutil

from benchmarks.crowd.tools import CannotMeasure

_CORES = sorted(os.sched_getaffinity(0))
LOAD_CORE, SERVER_CORE = _CORES[0], _CORES[-1]


def claim_load_core():
    """The generators inherit it."""
    if LOAD_CORE == SERVER_CORE:
        raise CannotMeasure("It takes two cores: one for the server and one for its load.")
    os.sched_setaffinity(0, {LOAD_CORE})


@contextmanager
def on_server_core():
    """A process started within stays on that core, with all its threads and children."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {LOAD_CORE})


def cpu_s_by_program(pids):
    spent = Counter()
    for pid in pids:
        spent[psutil.Process(pid).name()] += cpu_s([pid])
    return spent


def cpu_s(pids):
    """User and system time of every thread and child, living or not."""
    return _sum_over_trees(pids, _cpu_s)


def resident_bytes(pids):
    return _sum_over_trees(pids, lambda process: process.memory_info().rss)


def describe():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(_CORES)} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Linux {platform.release()}; "
        f"Python {platform.python_version()}, Twisted {version('twisted')}, "
        f"Autobahn {version('autobahn')}, Django {version('django')}, SQLite {sqlite_version}"
    )


def _cpu_s(process):
    # What clock_getcpuclockid(3) returns. It counts nanoseconds, where /proc counts ticks.
    clock = ~process.pid << 3 | 2
    ended = process.cpu_times()
    return time.clock_gettime(clock) + ended.children_user + ended.children_system


def _sum_over_trees(pids, figure):
    total = 0
    for root in map(psutil.Process, pids):
        total += figure(root)
        for child in root.children(recursive=True):
            with suppress(psutil.NoSuchProcess, OSError):
                total += figure(child)
    return total
