"""sectorsmith render"""

import argparse

from editor.cli.errors import FINE, Unusable
from editor.cli.levels import find_level
from editor.locations import open_location
from editor.render.offscreen import NoOpenGL
from editor.render.pictures import picture_in_3d, picture_of_map
from engine.model.level import Level
from formats.files import write_files
from formats.images import encode_png


def main(options: argparse.Namespace) -> int:
    project = open_location(options.path).project
    level = find_level(project, options.level)
    if not isinstance(level, Level):
        raise Unusable(f"{level.name} is a side-scrolling stage, and only rooms can be drawn")
    try:
        pixels = (picture_of_map if options.view == "map" else picture_in_3d)(project, level)
    except NoOpenGL as error:
        raise Unusable(f"{error} --view map works without it.") from error
    write_files({options.output: encode_png(pixels)})
    return FINE
