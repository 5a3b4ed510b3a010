"""Grouping image files, sheets and folders into animations to import."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePath

from engine.model.base import natural_order
from formats.errors import FormatError
from formats.io.files import reporting_os_errors
from formats.progress import Progress, no_progress, with_progress
from formats.sprites.aseprite import is_sheet, picture_of, read_aseprite
from formats.sprites.frames import SpriteFrame, SpriteSequence, read_sprite_frames

IMAGE_ENDINGS = (".png", ".gif", ".bmp", ".pcx", ".tga", ".webp", ".jpg", ".jpeg")
SHEET_ENDING = ".json"

_NUMBER = re.compile(r"[ _.(-]*[0-9]+\)?$")


def read_reels(paths: Sequence[Path], progress: Progress = no_progress) -> list[SpriteSequence]:
    """Return the animations in some files and folders.

    Images whose names differ only in a last number form one. JSON that is not a sheet is skipped.
    """
    files = [file for path in paths for file in (_art_in(path) if path.is_dir() else [path])]
    files = sorted(set(files), key=lambda file: natural_order(str(file).lower()))
    pictures = [file for file in files if file.suffix.lower() != SHEET_ENDING]
    listed = [file for file in files if file.suffix.lower() == SHEET_ENDING]
    # With nothing else to import, reading a JSON file tells why it is no sheet.
    sheets = {it: picture_of(it) for it in [*filter(is_sheet, listed)] or listed * (not pictures)}
    if pictures:
        sheets = {sheet: it for sheet, it in sheets.items() if it.is_file() or sheet in paths}
    for picture in pictures:
        sheet = picture.with_suffix(SHEET_ENDING)
        if sheet not in sheets and picture not in sheets.values() and is_sheet(sheet):
            sheets[sheet] = picture
    if not pictures and not sheets:
        raise FormatError(paths[0], "holds no pictures")
    loose = [picture for picture in pictures if picture not in sheets.values()]
    sequences: dict[tuple[Path, str], list[SpriteFrame]] = defaultdict(list)
    for file in with_progress(loose, "Reading pictures", progress):
        frames = read_sprite_frames(file)
        stem = unnumbered(file) if len(frames) == 1 else file.stem
        sequences[file.parent, stem.lower()] += frames
    return [
        *(
            sequence
            for sheet, picture in sheets.items()
            for sequence in read_aseprite(sheet, picture)
        ),
        *(
            SpriteSequence(stem or folder.name, tuple(frames))
            for (folder, stem), frames in sequences.items()
        ),
    ]


def unnumbered(file: PurePath) -> str:
    """Return a file's lower-case stem without the number at its end."""
    return _NUMBER.sub("", file.stem).lower()


def _art_in(folder: Path) -> list[Path]:
    with reporting_os_errors(folder, "read"):
        files = [file for file in folder.iterdir() if not file.name.startswith(".")]
    return [file for file in files if file.suffix.lower() in (*IMAGE_ENDINGS, SHEET_ENDING)]
