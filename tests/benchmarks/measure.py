"""Timing, and what a benchmark reports.

A benchmark is a module whose `figures(times)` yields `Figure`s, for input of that many times the
usual size. `at_most` and `at_least` are targets at the usual size, and `large_at_most` and
`large_at_least` are those at ten times that.
"""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    large_at_most: float | None = None
    large_at_least: float | None = None

    def at_large_size(self):
        """The same figure, with the target that holds at ten times the size."""
        return Figure(self.what, self.value, self.unit, self.large_at_most, self.large_at_least)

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


def cpu_seconds(action):
    """The CPU time of one call of `action`, and what it returned."""
    start = time.process_time()
    result = action()
    return time.process_time() - start, result


def ratio(measure, baseline, rounds):
    """The median of `measure() / baseline()`. They take turns, so a busy machine slows both."""
    return statistics.median(measure() / baseline() for _ in range(rounds))


def has_files(folder, rows):
    """Whether a folder of shared files exists. If not, say that `rows` are left out."""
    if not folder.is_dir():
        print(f"Left out: {rows}, since {folder} is missing (SECTORSMITH_SHARED).", file=sys.stderr)
    return folder.is_dir()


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


def in_turns(our_seconds, rounds, peer, *arguments):
    """The median of `our_seconds()`, and how many times as fast as the peer's program that is.

    The second is None if the peer was not given.
    """
    program, ours, ratios = peer_program(peer), [], []
    for _ in range(rounds):
        ours.append(our_seconds())
        if program:
            ratios.append(peer_seconds(program, *arguments) / ours[-1])
    return statistics.median(ours), statistics.median(ratios) if program else None
