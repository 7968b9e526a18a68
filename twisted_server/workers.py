"""Processes for long computations. They yield the CPU to games, and die with their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from multiprocessing import resource_tracker


def start_pool(size: int) -> ProcessPoolExecutor:
    if sys.platform != "win32":
        # It passes standard error on, and under twistd that is a log without a descriptor.
        with redirect_stderr(sys.__stderr__):
            resource_tracker.ensure_running()
    # Not forked: the parent may have threads and a database connection.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _become_worker)


def abandon_pool(pool: ProcessPoolExecutor) -> None:
    """Stop without finishing the work under way, which can take a minute."""
    for worker in list((pool._processes or {}).values()):
        worker.terminate()
    pool.shutdown()


def _become_worker() -> None:
    if sys.platform != "win32":
        os.nice(15)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
