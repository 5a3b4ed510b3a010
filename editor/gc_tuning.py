"""Tuning Python's garbage collector."""

import gc


def tune_garbage_collector() -> None:
    """Collect garbage less often: the model is many small objects with no cycles to find."""
    gc.set_threshold(20_000, 10, 100)
