"""Runs the benchmarks, each in a process of its own, and prints a table against the targets."""

import argparse
import importlib
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.compile import ROOT, compiled_folder
from tests.benchmarks.measure import Figure, peer_variable

NAMES = (
    "opening",
    "level_editing",
    "drawing",
    "tomb",
    "brawler",
    "animating",
    "playing",
    "winding",
    "compiling",
    "exchanging",
    "teams",
    "reach",
)
SIZES = (1, 10)
PEERS = {"openbor": "brawler", "tr1x": "tomb"}


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--usual", action="store_true", help="leave out ten times the size")
    for peer, name in PEERS.items():
        hint = f"run this in turns with our engine: see {name}.py for what it must do"
        parser.add_argument(f"--{peer}", metavar="PROGRAM", type=Path, help=hint)
    parser.add_argument("--uncompiled", action="store_true", help="measure the engine's source")
    parser.add_argument("--child", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["SECTORSMITH_REACH"] = "off"
    if options.child:
        measure_here(options.names[0], options.child)
    for peer in PEERS:
        if program := getattr(options, peer):
            os.environ[peer_variable(peer)] = str(program.resolve())
    # Every child, and every program that it starts, takes `engine` from the first folder.
    folders = [ROOT] if options.uncompiled else [compiled_folder(), ROOT]
    os.environ.update(PYTHONPATH=os.pathsep.join(map(str, folders)), PYTHONSAFEPATH="1")
    print(f"{machine()}, engine {'un' * options.uncompiled}compiled\n")
    print("| | Usual size | Target | Ten times the size | Target |\n|---|---|---|---|---|")
    missed = 0
    for name in options.names or NAMES:
        usual, *larger = (measure(name, times) for times in SIZES[: 1 if options.usual else None])
        print(f"| **{name}** | | | | |")
        for what, figure in usual.items():
            large = larger[0][what].at_large_size() if larger and what in larger[0] else None
            print(f"| {what} | {cells(figure)} | {cells(large) if large else '|'} |", flush=True)
            missed += figure.is_missed or bool(large and large.is_missed)
    return int(missed > 0)


def measure(name, times):
    command = [sys.executable, "-m", "tests.benchmarks", name, "--child", str(times)]
    with tempfile.TemporaryDirectory() as settings:
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "XDG_CONFIG_HOME": settings}
        output = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout
    return {row[0]: Figure(*row) for row in json.loads(output.splitlines()[-1])}


def measure_here(name, times):
    from editor.gc_tuning import tune_garbage_collector

    tune_garbage_collector()  # as the program does
    figures = list(importlib.import_module(f"tests.benchmarks.{name}").figures(times))
    # A child's own count of its peak would begin at its parent's size.
    if peak := re.search(r"VmHWM:\s*([0-9]+)", read("/proc/self/status")):
        figures.append(Figure("Peak memory of this benchmark", int(peak[1]) / 1024, "MB"))
    print(json.dumps(figures), flush=True)
    os._exit(0)


def cells(figure):
    decimals = 0 if figure.value >= 20 else 1 if figure.value >= 2 else 2
    verdict = ": **missed**" if figure.is_missed else ""
    return f"{figure.value:,.{decimals}f} {figure.unit} | {figure.target}{verdict}"


def machine():
    model = re.search(r"model name\s*: (.*)", read("/proc/cpuinfo"))
    processor = model[1] if model else platform.processor()
    return f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}"


def read(name):
    return Path(name).read_text() if Path(name).exists() else ""


sys.exit(main())
