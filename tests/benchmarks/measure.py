"""Timing and reporting. A benchmark is a script: `python -m tests.benchmarks.NAME`."""

import statistics
import time

from editor.collector import collect_seldom

collect_seldom()  # as the program does


def milliseconds(action, repeat=5, prepare=lambda: None):
    """The median time of `action`, which is given what `prepare` makes afresh for each run."""
    times = []
    for _ in range(repeat):
        prepared = prepare()
        start = time.perf_counter()
        action() if prepared is None else action(prepared)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def report(what, value, unit, at_most=None, at_least=None):
    target, is_met = "", True
    if at_most is not None:
        target, is_met = f"at most {at_most:g}", value <= at_most
    if at_least is not None:
        target, is_met = f"at least {at_least:g}", value >= at_least
    print(f"{what:64}{value:10.2f} {unit:10}{target:16}{'' if is_met else 'MISSED'}")
