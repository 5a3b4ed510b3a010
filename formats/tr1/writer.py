"""An edited project as a level's sections. Those that no edit touched stay as they were read."""

import copy
from collections.abc import Mapping
from functools import partial

from engine.model.base import Id
from engine.model.level import Level
from engine.model.navigation import Navigation
from engine.model.project import Project
from engine.model.room import SECTOR
from engine.nav.build import navigation_of
from formats.source import Unstorable
from formats.tr1.container import Sections
from formats.tr1.ids import id_of, number_of
from formats.tr1.items import write_items
from formats.tr1.layout import U16
from formats.tr1.navigation import write_navigation
from formats.tr1.reader import LEVEL_ID
from formats.tr1.write_animations import write_animations
from formats.tr1.write_rooms import write_floor_data, write_rooms


def patched(as_read: Sections, before: Project, after: Project) -> Sections:
    _require_same_parts(before, after)
    sections = copy.copy(as_read)
    write_animations(sections, before.objects, after.objects)
    old, new = before.levels[LEVEL_ID], after.levels[LEVEL_ID]
    if new is old:
        return sections

    sections.rooms = [copy.copy(raw) for raw in as_read.rooms]
    for raw in sections.rooms:
        raw.sectors = raw.sectors.copy()
    sections.items_, numbers = write_items(new.items, as_read.items_)
    write_rooms(sections, old, new)
    write_floor_data(sections, old, new, partial(_target, {}), partial(_target, numbers))
    if (navigation := navigation_of(new, after.objects)) is not old.navigation:
        write_navigation(sections, navigation)
        _renumber_boxes(sections, new, navigation)
    return sections


def _require_same_parts(before: Project, after: Project) -> None:
    """Edits are patched into what was read, which leaves no way to add or drop these."""

    def parts(project: Project) -> dict[str, object]:
        return {
            "rooms": {(r.id, r.x, r.z, r.size) for level in project.levels for r in level.rooms},
            "cameras": [level.viewpoints for level in project.levels],
            "animations": {(kind.id, a.id) for kind in project.objects for a in kind.animations},
            "skeletons": {kind.id: kind.bones for kind in project.objects},
            "textures": project.tiles,
            "sounds": project.sounds,
        }

    for (name, old), new in zip(parts(before).items(), parts(after).values(), strict=True):
        if old != new:
            raise Unstorable(f"its {name} were added to, moved or removed")


def _target(item_numbers: Mapping[Id, int], target: Id) -> int:
    """A trigger that named something missing when it was read goes on naming that number."""
    for number in (
        item_numbers.get(target),
        *(number_of(k, target) for k in ("item", "viewpoint")),
    ):
        if number is not None:
            return number
    raise Unstorable("a trigger names an item that does not exist")


def _renumber_boxes(sections: Sections, level: Level, navigation: Navigation) -> None:
    for number, raw in enumerate(sections.rooms):
        raw.sectors["box"] = navigation.rooms[id_of("room", number)].of_sector.ravel().astype(U16)
    # A current names the box that it pulls towards.
    sections.cameras = sections.cameras.copy()
    for row, viewpoint in zip(sections.cameras, level.viewpoints, strict=True):
        x, y, z = viewpoint.position
        under = [
            (y - box.height, number)
            for number, box in enumerate(navigation.boxes if not viewpoint.room else ())
            if box.min_x <= x <= box.max_x and box.min_z <= z <= box.max_z
            if box.height - SECTOR <= y
        ]
        if not viewpoint.room:
            row["flags_or_box"] = min(under)[1] if under else 0
