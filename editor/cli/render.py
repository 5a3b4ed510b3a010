"""sectorsmith render: draw a level into a PNG file."""

import argparse
from pathlib import Path

from editor.cli.arguments import EXIT_OK, UsageError, add_level, add_path, open_path_argument
from editor.lookup import open_level
from editor.render.level_images import render_level_3d, render_level_map
from editor.render.offscreen import NoOpenGL
from editor.render.stage import render_whole_stage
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
    opened = open_path_argument(options)
    require_separate(options.output, opened.source)
    require_same_kind(options.output, ".png")
    project, level = open_level(opened, options.level)
    try:
        if isinstance(level, Level):
            pixels = (render_level_map if options.view == "map" else render_level_3d)(
                project, level
            )
        else:
            pixels = render_whole_stage(project, level, marked=options.view == "map")
    except NoOpenGL as error:
        raise UsageError(f"{error} --view map works without it.") from error
    write_files({options.output: encode_png(pixels)})
    return EXIT_OK
