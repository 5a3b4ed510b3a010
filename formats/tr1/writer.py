"""An edited project as a level's sections. Those that no edit touched stay as they were read."""

import copy

from engine.model.project import Project
from engine.nav.build import navigation_of
from formats.source import Unstorable
from formats.tr1.container import Sections
from formats.tr1.ids import Numbers
from formats.tr1.items import write_items
from formats.tr1.layout import U16
from formats.tr1.navigation import write_navigation
from formats.tr1.reader import LEVEL_ID
from formats.tr1.viewpoints import write_sound_sources, write_viewpoints
from formats.tr1.write_animations import write_animations
from formats.tr1.write_floor_data import write_floor_data
from formats.tr1.write_rooms import write_rooms
from formats.tr1.write_textures import write_textures


def patched(as_read: Sections, before: Project, after: Project) -> Sections:
    _require_same_parts(before, after)
    sections = copy.copy(as_read)
    write_animations(sections, before.objects, after.objects)
    tiles = write_textures(sections, before, after)
    old, new = before.levels[LEVEL_ID], after.levels[LEVEL_ID]
    if new is old:
        return sections

    numbers, navigation = (
        Numbers(new.rooms, new.items, new.viewpoints),
        navigation_of(new, after.objects),
    )
    sections.rooms = write_rooms(as_read.rooms, old, new, numbers, tiles)
    write_floor_data(sections, old, new, numbers)
    sections.items_ = write_items(new.items, as_read.items_, numbers)
    sections.cameras = write_viewpoints(as_read.cameras, old, new, navigation, numbers)
    if new.sound_sources != old.sound_sources:
        sections.sound_sources = write_sound_sources(new)
    if navigation is not old.navigation:
        write_navigation(sections, navigation)
        for raw, room in zip(sections.rooms, new.rooms.by_id(), strict=True):
            raw.sectors["box"] = navigation.rooms[room.id].of_sector.ravel().astype(U16)
    return sections


def _require_same_parts(before: Project, after: Project) -> None:
    """Edits are patched into what was read, which leaves no way to add or drop these."""

    def parts(project: Project) -> dict[str, object]:
        return {
            "levels": [level.id for level in (*project.levels, *project.stages)],
            "skeletons": {kind.id: kind.bones for kind in project.objects},
            "sounds": project.sounds,
        }

    for (name, old), new in zip(parts(before).items(), parts(after).values(), strict=True):
        if old != new:
            raise Unstorable(f"its {name} were added to or removed")
