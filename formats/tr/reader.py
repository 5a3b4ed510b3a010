"""The level reader: turning a level's sections into a project."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.base import Id, Table, frozen
from engine.model.level import Level
from engine.model.navigation import NO_BOX, Navigation
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Flag, Room
from engine.model.trigger import ActionKind
from engine.nav.boxes import solid_floor
from engine.terrain.doorways import blockable_cells
from formats.phrases import counted
from formats.progress import Progress, no_progress, with_progress
from formats.source import LoadWarning
from formats.tr.animations import owned_animations, split_commands
from formats.tr.container import Sections
from formats.tr.floor_data import count_triggers
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.items import read_items
from formats.tr.layout import NONE_16
from formats.tr.navigation import read_navigation
from formats.tr.pages import read_pages
from formats.tr.portals import with_outlines
from formats.tr.read_art import read_tiles, with_double_sided
from formats.tr.read_objects import ObjectReader
from formats.tr.read_rooms import count_inexact_sectors, read_room
from formats.tr.sector_edits import read_sector_edits
from formats.tr.sidecar import Notes, with_names, with_notes
from formats.tr.skins import with_skin
from formats.tr.sounds import read_sounds
from formats.tr.viewpoints import read_cutscene, read_demo, read_sound_sources, read_viewpoints

_LEVEL_ID = "level"


def read_project(
    sections: Sections, name: str, notes: Notes, samples: Sequence[memoryview], progress: Progress
) -> Project:
    """Return a level's sections as a project, with its sidecar's names and MAIN.SFX's samples."""
    reader = ObjectReader(sections)
    objects = with_skin(Table(reader.objects(progress)), sections.game)
    level = with_notes(read_level(sections, name, notes.currents, progress), notes)
    scenery, tiles = Table(reader.scenery()), Table(read_tiles(sections))
    if sections.game is Game.TR3:
        owners = (*level.rooms, *scenery, *(bone for obj in objects for bone in obj.bones))
        tiles = with_double_sided(tiles, filter(None, (it.mesh for it in owners)))
    sounds, sound_files = read_sounds(sections, samples)
    project = Project(
        name,
        rules=sections.game.rules,
        levels=Table([_with_box_marks(level, objects)]),
        objects=objects,
        scenery=scenery,
        tiles=tiles,
        sounds=Table(sounds),
        assets=Table([*read_pages(sections), *sound_files]),
        game="" if sections.game is sections.game.original else sections.game.name,
    )
    return with_names(project, notes)


def read_level(
    sections: Sections,
    name: str,
    known_currents: Iterable[Id] = (),
    progress: Progress = no_progress,
) -> Level:
    """Return the rooms, items and triggers. `known_currents` are sinks that no trigger uses."""
    floor_data = sections.floor_data.tolist()
    numbers = with_progress(range(len(sections.rooms)), "Reading rooms", progress)
    edits = read_sector_edits(sections).by_room
    rooms = [read_room(sections, number, floor_data, edits[number]) for number in numbers]
    triggers = Table(trigger for _, in_room in rooms for trigger in in_room)
    currents = {a.target for t in triggers for a in t.actions if a.kind is ActionKind.CURRENT}
    level = Level(
        _LEVEL_ID,
        name,
        Table(room for room, _ in rooms),
        Table(read_items(sections)),
        triggers,
        Table(read_viewpoints(sections.cameras, currents.union(known_currents))),
        Table(read_sound_sources(sections.sound_sources)),
        cutscene=read_cutscene(sections.cinematic_frames),
        demo=read_demo(sections.demo),
        navigation=read_navigation(sections),
    )
    return with_outlines(level, sections, progress)


def _with_box_marks(level: Level, objects: Table[Object]) -> Level:
    """Flag the floors with no box or a blockable one, so that a rebuild keeps them so."""
    navigation: Navigation | None = level.navigation
    if navigation is None or not navigation.boxes:
        return level
    is_blockable = np.array([*(box.blockable for box in navigation.boxes), False])
    by_themselves = blockable_cells(level, objects)

    def marked(room: Room) -> Room:
        boxes, solid = navigation.rooms[room.id].of_sector, solid_floor(room)
        blockable = solid & is_blockable[boxes]
        for x, z in np.argwhere(blockable).tolist():
            blockable[x, z] = (room.id, (x, z)) not in by_themselves
        marks = Flag.UNWALKABLE * (solid & (boxes == NO_BOX)) | Flag.BLOCKABLE * blockable
        return replace(room, flags=frozen(room.flags | marks)) if marks.any() else room

    return replace(level, rooms=Table(map(marked, level.rooms)))


def load_warnings_of(sections: Sections, file: str) -> Iterator[LoadWarning]:
    """Yield a warning for each fault that the reader works round, and a save keeps."""
    if lonely := np.flatnonzero(sections.boxes["overlap"] == NONE_16).tolist():
        cause = f"box {lonely[0]} has 0xFFFF for its overlaps, which is read as none"
        if len(lonely) > 1:
            cause += f", as for {counted(len(lonely) - 1, 'other box')}"
        yield LoadWarning(file, None, cause)
    for number, count in Counter(sections.models["id"].tolist()).items():
        if count > 1:
            cause = f"object {number} has {count} models, and only the last is used"
            yield LoadWarning(file, None, cause, id_of("object", number))
    floor_data = sections.floor_data.tolist()
    edits, inexact = read_sector_edits(sections), 0
    if edits.unread_count:
        cause = f"the TRXJ block ends in {counted(edits.unread_count, 'sector edit')} of a kind "
        yield LoadWarning(file, None, cause + "that is not read, so floors may be wrong")
    for number, room in enumerate(sections.rooms):
        if sections.game is Game.TR3 or edits.by_room[number]:
            inexact += count_inexact_sectors(room, floor_data, edits.by_room[number])
        starts = set(room.sectors["floor_data"].tolist())
        if any(count_triggers(floor_data, start) > 1 for start in starts):
            cause = f"room {number} has a sector with more than one trigger, and only one counts"
            yield LoadWarning(file, None, cause)
    if inexact:
        cause = f"in {counted(inexact, 'sector')} two sloping halves do not meet, which is read as "
        yield LoadWarning(file, None, cause + "the nearest fold or step")
    words = sections.commands.tolist()
    lists = sections.animations[["first_command", "command_count"]]
    for model, owned in zip(
        sections.models["id"].tolist(), owned_animations(sections), strict=True
    ):
        for number in owned:
            first, count = lists[number].tolist()
            if count and (found := len(list(split_commands(words, first, count)))) < count:
                cause = (
                    f"the commands of animation {number} run past the end of their table, so "
                    f"{found} of {count} are read"
                )
                where = id_of("object", model), id_of("animation", number - owned.start)
                yield LoadWarning(file, None, cause, *where)
