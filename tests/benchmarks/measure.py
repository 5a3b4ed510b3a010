"""Timing, and what a benchmark reports.

A benchmark is a module whose `figures(times)` yields `Figure`s, for input of that many times the
usual size. `at_most` and `at_least` are targets at the usual size, and `large_at_most` is one at
ten times that.
"""

import os
import statistics
import subprocess
import time
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    large_at_most: float | None = None

    def at_large_size(self):
        """The same figure, with the target that holds at ten times the size."""
        return Figure(self.what, self.value, self.unit, self.large_at_most)

    @property
    def target(self):
        if self.at_most is not None:
            return f"at most {self.at_most:,g}"
        return "" if self.at_least is None else f"at least {self.at_least:,g}"

    @property
    def is_missed(self):
        is_over = self.at_most is not None and self.value > self.at_most
        return is_over or (self.at_least is not None and self.value < self.at_least)


def milliseconds(action, repeat=5, prepare=lambda: None):
    """The median time of `action`, which is given what `prepare` makes afresh for each run."""
    times = []
    for _ in range(repeat):
        prepared = prepare()
        start = time.perf_counter()
        action() if prepared is None else action(prepared)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def ratio(measure, baseline, rounds):
    """The median of `measure() / baseline()`. They take turns, so a busy machine slows both."""
    return statistics.median(measure() / baseline() for _ in range(rounds))


def peer_variable(name):
    """The environment variable that hands an option such as `--openbor` to a benchmark."""
    return f"SECTORSMITH_{name.upper()}"


def peer_program(name):
    """The path that was given with `--NAME`, or None."""
    return os.environ.get(peer_variable(name))


def peer_seconds(program, *arguments):
    """Run a peer's program, whose last line of output is the CPU seconds of its ticks alone."""
    done = subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)
    return float(done.stdout.splitlines()[-1])
