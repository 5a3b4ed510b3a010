"""A crowded fight, and opening a large module."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.stage import Group, Spawn, Stage
from engine.play import play_stage
from formats.opening import open_path
from samples import load_sample
from tests.benchmarks.measure import milliseconds, report

TICKS = 600
SPACING = 30
MODELS, ANIMATIONS, FRAMES = 500, 11, 7

# The peak is read from the system, since a child's own count begins at its parent's size.
MEASURE_MEMORY = """
import re, sys, pathlib, formats.opening
source = formats.opening.open_path(pathlib.Path(sys.argv[1]))
print(re.search(r"VmHWM:\\s*([0-9]+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def brawl(count, rules):
    """Two gangs of the sample's thugs, mixed along a street, who have been fighting for 3 s."""
    street = load_sample("street")
    thug = replace(street.objects["thug"], health=30_000)
    thug = replace(thug, fighter=replace(thug.fighter, offscreen_limit=1_000_000))
    gangs = [
        replace(thug, fighter=replace(thug.fighter, hunts=("npc",), hurts=("npc",))),
        replace(thug, id="rival", behaviour="npc"),
    ]
    spawns = [
        Spawn(str(n), 0, gangs[n % 2].id, n * SPACING, 170 + n * 17 % 60) for n in range(count)
    ]
    everyone = Group("all", 0, count, count)
    stage = Stage("brawl", "Brawl", drops_enemies_in=False, entries=(everyone, *spawns))
    effects = [
        replace(it, fighter=replace(it.fighter, offscreen_limit=1_000_000))
        for it in map(street.objects.get, ("flash", "dust"))
    ]
    project = replace(street, objects=Table([*gangs, *effects]), stages=Table([stage]))
    world = play_stage(project, "brawl", rules)
    hits = sum(event.kind == "hit" for _ in range(TICKS) for event in world.step())
    assert hits > count / 4, "they are meant to fight"
    return world


def times_of_a_tick(rules):
    """With 100 and with 1,000. They take turns, so that a busy machine slows both alike."""

    def run(world, ticks):
        return milliseconds(lambda: [world.step() for _ in range(ticks)], repeat=1) / ticks

    few, many = brawl(100, rules), brawl(1000, rules)
    rounds = [(run(few, 200), run(many, 20)) for _ in range(31)]
    return map(statistics.median, zip(*rounds, strict=True))


def write_large_module(root):
    data, picture = root / "data", next(iter(load_sample("street").assets)).read()
    for model in range(MODELS):
        folder = data / f"chars/m{model}"
        folder.mkdir(parents=True)
        lines = [f"name m{model}", "type enemy", "health 50", "speed 8 # brisk"]
        for number in range(ANIMATIONS):
            lines += ["", f"anim attack{number + 1}", "\tloop 0", "\trange 0 60"]
            for frame in range(FRAMES):
                (folder / f"{number}-{frame}.png").write_bytes(picture)
                lines += [f"\tdelay {3 + frame}", f"\toffset {40 + frame} 90"][: frame % 3]
                lines += [f"\tbbox {20 + frame} 10 30 80"] * (frame % 3 == 0)
                lines += {2: ["\tattack 60 20 30 20 8 1"], 4: ["\tattack 0"]}.get(frame, [])
                lines += [f"\tframe data/chars/m{model}/{number}-{frame}.png"]
        (folder / "model.txt").write_text("\n".join(lines))
    listed = (f"know m{model} data/chars/m{model}/model.txt\n" for model in range(MODELS))
    (data / "models.txt").write_text("".join(listed))


def main():
    for rules in ("openbor-2011", "openbor-4"):
        few, many = times_of_a_tick(rules)
        report(f"100 fighting entities, {rules}", 1000 / few, "ticks/s", at_least=500)
        report(f"1,000 of them against 100, {rules}", many / few, "times", at_most=12)
    with tempfile.TemporaryDirectory() as folder:
        write_large_module(Path(folder))
        what = f"a module of {MODELS} models and {MODELS * ANIMATIONS * FRAMES:,} frames"
        report(f"opening {what}", milliseconds(lambda: open_path(Path(folder)), 3), "ms", 2000)
        if sys.platform == "linux":
            peak = subprocess.check_output([sys.executable, "-c", MEASURE_MEMORY, folder])
            report(f"memory for {what}", int(peak) / 1024, "MB", at_most=500)


if __name__ == "__main__":
    main()
