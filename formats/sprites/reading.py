"""Telling what some files of art are, and reading them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePath

from engine.model.base import natural_order
from formats.errors import FormatError
from formats.files import explained
from formats.progress import Progress, tracked, unwatched
from formats.sprites.aseprite import read_aseprite
from formats.sprites.cels import Cel, Reel, read_cels

IMAGE_ENDINGS = (".png", ".gif", ".bmp", ".pcx", ".tga", ".webp", ".jpg", ".jpeg")
SHEET_ENDING = ".json"

_NUMBER = re.compile(r"[ _.(-]*[0-9]+\)?$")


def read_reels(paths: Sequence[Path], progress: Progress = unwatched) -> list[Reel]:
    """Pictures whose names differ only in a last number are one reel. A folder is all it holds."""
    files = [file for path in paths for file in (_art_in(path) if path.is_dir() else [path])]
    files = sorted(set(files), key=lambda file: natural_order(str(file).lower()))
    pictures = [file for file in files if file.suffix.lower() != SHEET_ENDING]
    sheets = [file for file in files if file.suffix.lower() == SHEET_ENDING]
    if sheets:
        return [reel for sheet in sheets for reel in read_aseprite(sheet)]
    if len(pictures) == 1 and (sheet := pictures[0].with_suffix(SHEET_ENDING)).is_file():
        return read_aseprite(sheet, pictures[0])
    if not pictures:
        raise FormatError(paths[0], "holds no pictures")
    reels: dict[tuple[Path, str], list[Cel]] = defaultdict(list)
    for file in tracked(pictures, "Reading pictures", progress):
        cels = read_cels(file)
        stem = unnumbered(file) if len(cels) == 1 else file.stem
        reels[file.parent, stem.lower()] += cels
    return [Reel(stem or folder.name, tuple(cels)) for (folder, stem), cels in reels.items()]


def unnumbered(file: PurePath) -> str:
    return _NUMBER.sub("", file.stem).lower()


def _art_in(folder: Path) -> list[Path]:
    with explained(folder, "read"):
        files = [file for file in folder.iterdir() if not file.name.startswith(".")]
    return [file for file in files if file.suffix.lower() in (*IMAGE_ENDINGS, SHEET_ENDING)]
