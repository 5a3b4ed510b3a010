"""sectorsmith info: count what a document holds."""

import argparse
import json

from editor.cli.arguments import EXIT_OK, add_json, add_path, open_path_argument
from editor.terminal import print_lines
from engine.model.project import Project
from engine.model.stage import Spawn
from engine.nav.build import navigation_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_json(parser)


def main(options: argparse.Namespace) -> int:
    project, source = open_path_argument(options)
    about = {"name": project.name, "format": source.format if source else "project"}
    facts = {**about, "rules": project.rules, **_counts(project)}
    facts |= source.counts() if source else {}
    if options.json:
        print(json.dumps(facts, indent=2))
    else:
        width = max(12, *(len(name) + 2 for name in facts))
        print_lines(*(f"{name:{width}}{value}" for name, value in facts.items()))
    return EXIT_OK


def _counts(project: Project) -> dict[str, int]:
    levels = project.levels
    models = [obj for obj in project.objects if not obj.billboards]
    animations = [animation for obj in models for animation in obj.animations]
    spawns = [it for stage in project.stages for it in stage.entries if isinstance(it, Spawn)]
    return {
        "levels": len(levels) + len(project.stages),
        "rooms": sum(len(level.rooms) for level in levels),
        "sectors": sum(room.floor.size for level in levels for room in level.rooms),
        "boxes": sum(len(navigation_of(level, project.objects).boxes) for level in levels),
        "items": sum(len(level.items) for level in levels) + len(spawns),
        "triggers": sum(len(level.triggers) for level in levels),
        "objects": len(models),
        "animations": len(animations),
        "frames": sum(len(animation.frames) for animation in animations),
        "sounds": len(project.sounds),
    }
