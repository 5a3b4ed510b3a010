"""A project of two short levels, whose items and triggers have some ids in common."""

from msgspec.structs import replace

from tests.builders import item, project, room, trigger
from tests.engine.rigs import action

UNDERFOOT = ("uzis", "shotgun-shells", "small-medipack", "key", "puzzle-piece")


def two_levels():
    hero, way_out = item("hero", (1, 1)), trigger("trigger", (3, 1), action("end level"))
    first = project(room(". . . ."), hero, way_out, *(item(it, (1, 1)) for it in UNDERFOOT))
    second = project(
        room(". . . . .\n. . . . ."), hero, way_out, item("uzis", (2, 2))
    ).levels.first()
    second = replace(second, id="second", name="Another", order=1)
    return replace(first, levels=first.levels.put(second))
