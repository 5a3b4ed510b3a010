"""A level's sections as a project."""

from collections.abc import Iterator

from engine.model.base import Table
from engine.model.level import Level, SoundSource, Viewpoint
from engine.model.project import Project
from engine.model.trigger import ActionKind, Trigger
from formats.tr1.container import Sections
from formats.tr1.ids import id_of
from formats.tr1.items import read_items
from formats.tr1.navigation import read_navigation
from formats.tr1.read_art import point, read_assets, read_sounds, read_tiles
from formats.tr1.read_objects import ObjectReader
from formats.tr1.read_rooms import read_room

LEVEL_ID = "level"

_WHEN_NORMAL, _WHEN_FLIPPED = 0x80, 0x40


def read_project(sections: Sections, name: str) -> Project:
    objects = ObjectReader(sections)
    return Project(
        name,
        rules="tr1",
        levels=Table([_level(sections, name)]),
        objects=Table(objects.objects()),
        scenery=Table(objects.scenery()),
        tiles=Table(read_tiles(sections)),
        sounds=Table(read_sounds(sections)),
        assets=Table(read_assets(sections)),
    )


def _level(sections: Sections, name: str) -> Level:
    floor_data = sections.floor_data.tolist()
    rooms = [read_room(sections, number, floor_data) for number in range(len(sections.rooms))]
    triggers = Table(trigger for _, in_room in rooms for trigger in in_room)
    return Level(
        LEVEL_ID,
        name,
        Table(room for room, _ in rooms),
        Table(read_items(sections.items_)),
        triggers,
        Table(_viewpoints(sections, triggers)),
        Table(
            SoundSource(
                id_of("source", number),
                id_of("sound", sound),
                point(position),
                bool(flags & _WHEN_NORMAL),
                bool(flags & _WHEN_FLIPPED),
            )
            for number, (position, sound, flags) in enumerate(sections.sound_sources.tolist())
        ),
        read_navigation(sections),
    )


def _viewpoints(sections: Sections, triggers: Table[Trigger]) -> Iterator[Viewpoint]:
    """Cameras and currents share a table. Only the triggers that use them tell which is which."""
    currents = {a.target for t in triggers for a in t.actions if a.kind is ActionKind.CURRENT}
    for number, (position, room_or_strength, _) in enumerate(sections.cameras.tolist()):
        name, at = id_of("viewpoint", number), point(position)
        if name in currents:
            yield Viewpoint(name, f"Current {number}", at, strength=room_or_strength)
        else:
            yield Viewpoint(name, f"Camera {number}", at, id_of("room", room_or_strength))
