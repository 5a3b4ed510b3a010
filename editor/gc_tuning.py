"""Tuning Python's garbage collector. The model is many small objects with no cycles to find."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (20_000, 10, 100)


def tune_garbage_collector() -> None:
    """Collect garbage less often, and not at all as the process ends."""
    gc.set_threshold(*_THRESHOLDS)
    atexit.register(gc.freeze)


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Collect no garbage while something large and lasting is made, such as a document.

    In our own processes all that exists then counts as old, which only a full collection goes
    through. A script's process is spared that, since it would put off freeing what it has dropped.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_threshold()[0] == _THRESHOLDS[0]:
                gc.freeze()
                gc.unfreeze()  # This moves them to the oldest generation.
            gc.enable()
