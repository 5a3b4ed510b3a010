"""Telling the edits that can change what the reach search finds from those that cannot."""

from typing import Any

import numpy as np

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project

_ROOM_LOOKS = (
    *("ambient", "ambient_colour", "lights", "decals", "markers"),
    *("finish", "paints", "splits", "outlines", "mesh"),
)
_LEVEL_EXTRAS = ("name", "sound_sources", "demo", "order", "meant_soft_locks")


def can_matter(old: Project, new: Project, place: Id) -> bool:
    """Return whether a level's or stage's report may differ. Names count, since it has them."""
    if place in old.stages and place in new.stages:
        elsewhere = ("name", "levels", "stages", "recordings", "tiles", "scenery")
        return old.stages[place] is not new.stages[place] or any(
            getattr(old, it) is not getattr(new, it)
            for it in new.__struct_fields__
            if it not in elsewhere
        )
    before, after = old.levels.get(place), new.levels.get(place)
    if before is None or after is None:
        return True
    return (
        (old.rules, old.game) != (new.rules, new.game)
        or old.scenery is not new.scenery
        or _objects_matter(old, new, after)
        or _differs(before, after, (*_LEVEL_EXTRAS, "rooms", "items"))
        or _rows_differ(before.rooms, after.rooms, _ROOM_LOOKS)
        or _rows_differ(before.items, after.items, ("light", "colour"))
    )


def _objects_matter(old: Project, new: Project, level: Level) -> bool:
    """An enemy matters only if it is placed. Any other object may be fired or carried."""
    if not (edited := old.objects.differing(new.objects)):
        return False
    placed = {item.object for item in level.items}
    versions = (it.objects.get(name) for it in (old, new) for name in edited)
    return any(it and (it.id in placed or not it.species) for it in versions)


def _rows_differ(old: Table[Any], new: Table[Any], ignored: tuple[str, ...]) -> bool:
    return any(
        name not in old or name not in new or _differs(old[name], new[name], ignored)
        for name in old.differing(new)
    )


def _differs(old: Any, new: Any, ignored: tuple[str, ...]) -> bool:
    fields = (it for it in new.__struct_fields__ if it not in ignored)
    return any(
        not np.array_equal(a, b) if isinstance(a, np.ndarray) else a != b
        for a, b in ((getattr(old, it), getattr(new, it)) for it in fields)
        if a is not b
    )
