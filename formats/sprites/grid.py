"""Cutting a sprite sheet into rows and columns of frames."""

from typing import NamedTuple

from formats.images import Pixels
from formats.sprites.frames import SpriteFrame, origins_of

_SMALLEST_GUESS = 8


class Grid(NamedTuple):
    """The layout of a sprite sheet's frames."""

    columns: int = 1
    rows: int = 1
    margin: int = 0
    """Pixels round the whole sheet."""
    spacing: int = 0
    """Pixels between two frames."""

    def frame_size(self, sheet: SpriteFrame) -> tuple[int, int]:
        width, height = (
            (length - 2 * self.margin + self.spacing) // count - self.spacing
            for length, count in zip(sheet.size, (self.columns, self.rows), strict=True)
        )
        return width, height

    def cut(self, sheet: SpriteFrame) -> list[tuple[SpriteFrame, ...]]:
        """Return the frames row by row, with one origin, and without blanks that end a row."""
        width, height = self.frame_size(sheet)
        if (width, height) == sheet.size:
            return [(sheet,)] if sheet.mask.any() else []
        sheet = sheet._replace(origin=None, has_pivot=False)
        rows = []
        for row in range(self.rows if min(width, height) > 0 else 0):
            top = self.margin + row * (height + self.spacing)
            lefts = (self.margin + n * (width + self.spacing) for n in range(self.columns))
            frames = [sheet.cropped(left, top, width, height) for left in lefts]
            while frames and not frames[-1].mask.any():
                frames.pop()
            if frames:
                rows.append(tuple(frames))
        origin = origins_of(rows[0])[0] if rows else None
        return [tuple(frame._replace(origin=origin) for frame in row) for row in rows]


def guess_grid(sheet: SpriteFrame) -> Grid:
    """Return the finest grid that cuts through no sprite and leaves no column or row empty."""
    if sheet.origin:  # A JSON file has said that it is one frame.
        return Grid()
    figure = sheet.mask
    return Grid(_count_parts(figure.max(axis=0)), _count_parts(figure.max(axis=1)))


def _count_parts(is_drawn_on: Pixels) -> int:
    """Return the most equal parts along one axis with none empty and no sprite cut."""
    for count in range(len(is_drawn_on) // _SMALLEST_GUESS, 1, -1):
        if len(is_drawn_on) % count == 0:
            parts = is_drawn_on.reshape(count, -1)
            if parts.any(axis=1).all() and not (parts[:-1, -1] & parts[1:, 0]).any():
                return count
    return 1
