"""Two small projects that never change, so that tests can count on their every sector and frame."""

from functools import cache
from pathlib import Path

from formats.opening import open_path

FOLDER = Path(__file__).parent / "frozen" / "version-1"
SMALL_TOMB, SMALL_STREET = FOLDER / "tomb", FOLDER / "street"


@cache
def small(name):
    return open_path(FOLDER / name).project
