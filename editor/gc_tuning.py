"""How often Python looks for reference cycles."""

import gc


def collect_seldom() -> None:
    """The model is many small objects with no cycles, which each full pass walks for nothing."""
    gc.set_threshold(20_000, 10, 100)
