"""sectorsmith render: draw a level into a PNG file."""

import argparse
from pathlib import Path

from editor.cli.arguments import add_level, add_path, opened_path
from editor.cli.errors import FINE, Unusable
from editor.cli.levels import open_level
from editor.render.offscreen import NoOpenGL
from editor.render.pictures import picture_in_3d, picture_of_map
from editor.render.stage import picture_of_stage
from engine.model.level import Level
from formats.images import encode_png
from formats.io.files import write_files
from formats.outputs import require_same_kind, require_separate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument("output", metavar="OUT.png", type=Path)
    add_level(parser)
    parser.add_argument("--view", choices=("map", "3d"), default="3d")


def main(options: argparse.Namespace) -> int:
    opened = opened_path(options)
    require_separate(options.output, opened.source)
    require_same_kind(options.output, ".png")
    project, level = open_level(opened, options.level)
    try:
        if isinstance(level, Level):
            pixels = (picture_of_map if options.view == "map" else picture_in_3d)(project, level)
        else:
            pixels = picture_of_stage(project, level, marked=options.view == "map")
    except NoOpenGL as error:
        raise Unusable(f"{error} --view map works without it.") from error
    write_files({options.output: encode_png(pixels)})
    return FINE
