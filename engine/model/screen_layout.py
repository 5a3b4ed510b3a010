"""Where OpenBOR's screens between the stages show their fighters and texts."""

from typing import TypeAlias

from engine.model.base import Frozen

_Place: TypeAlias = tuple[int, int]


class ScreenLayout(Frozen, frozen=True):
    """The select screen and the screen for a completed stage, as levels.txt lays them out."""

    select_places: tuple[tuple[_Place, _Place], ...] = ()
    """Where each player's fighter and its Ready are (`p1smenu`). Empty spreads them evenly."""
    faces_right: tuple[bool, ...] = (True, False, True, False)
    """Which way each player's fighter faces on the select screen (`spdirection`)."""
    title: tuple[_Place, ...] = ((75, 60), (0, 0), (0, 0))
    """Where Stage, its number and Complete are. With no last Y they are one (`showcomplete`)."""
    bonus_rows: tuple[tuple[_Place, ...], ...] = tuple(
        tuple((x, y) for x in (10, 100, 155, 210, 265)) for y in (100, 120, 140, 160)
    )
    """Each row's title and each player's points (`clearbonus` to `totalscore`)."""
    has_complete_background: bool = False
    """Whether data/bgs/complete is behind the bonuses (`completebg`)."""
