"""What every pool of worker processes needs."""

import multiprocessing
import os
import signal
import threading

from editor.gc_tuning import tune_garbage_collector

MAX_PROCESSES = 61
"""The limit of a process pool on Windows."""
# Spawned everywhere: a fork would inherit the editor's threads' locks, and its windows.
SPAWN = multiprocessing.get_context("spawn")


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def init_worker() -> None:
    """Set up a worker process. The parent handles Ctrl+C, and stops the workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tune_garbage_collector()


def _end_with_parent() -> None:
    """Exit when the parent process dies, since a killed parent cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
