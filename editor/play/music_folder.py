"""Finding a level's music by its track number, in the folder that the user has named."""

import re
from pathlib import Path

ENDINGS = (".flac", ".ogg", ".mp3", ".wav")
"""In TR1X's order of preference."""

_NUMBERED = re.compile(r"(?:.*?track)?[ _-]*(\d+)(?:\D.*)?", re.IGNORECASE)


def tracks_in(folder: Path) -> dict[int, Path]:
    """Return the music files of a folder, and of a `music` folder in it, by track number.

    A name such as `track07.flac`, `7.mp3`, `007.wav` or `07 - Title.ogg` is track 7.
    """
    own = _contents(folder)
    inner = (file for it in own if it.name.lower() == "music" for file in _contents(it))
    files = [it for it in (*inner, *own) if it.suffix.lower() in ENDINGS]
    tracks: dict[int, Path] = {}
    for file in sorted(files, key=lambda it: ENDINGS.index(it.suffix.lower())):
        if found := _NUMBERED.fullmatch(file.stem):
            tracks.setdefault(int(found[1]), file)
    return tracks


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
