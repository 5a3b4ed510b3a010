"""The level writer: patching an edited project into a level's sections. The rest stay as read."""

import copy

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.nav.build import navigation_of
from formats.errors import Unstorable
from formats.progress import Progress, no_progress
from formats.tr.container import Sections
from formats.tr.export_conversion import convert_object
from formats.tr.extra_moves import newly_placed, with_cutscene_camera
from formats.tr.games import game_of
from formats.tr.ids import SavedNumbers
from formats.tr.items import write_items
from formats.tr.navigation import write_navigation
from formats.tr.placeholders import placeholder_objects
from formats.tr.sector_edits import write_sector_edits
from formats.tr.slots import Slots
from formats.tr.sounds import write_sounds
from formats.tr.viewpoints import (
    with_camera_rooms,
    with_currents_apart,
    write_cutscene,
    write_demo,
    write_sound_sources,
    write_viewpoints,
)
from formats.tr.write_floor_data import write_floor_data
from formats.tr.write_objects import write_objects
from formats.tr.write_rooms import write_rooms
from formats.tr.write_textures import TileNumbers, write_textures

_STEPS = 5


def as_saved(before: Project, after: Project) -> Project:
    """Return the project with the slot numbers and object forms that the file will have."""
    if len(after.levels) != 1 or after.stages:
        raise Unstorable("a file holds one level of rooms")
    level = with_currents_apart(with_camera_rooms(*before.levels, *after.levels))
    numbered = in_slots(before, replace(after, levels=after.levels.put(level)))
    objects = numbered.objects.put(*placeholder_objects(before, numbered))
    levels = numbered.levels
    if newly_placed(before, numbered):
        levels = levels.put(*map(with_cutscene_camera, levels))
    return replace(numbered, objects=objects, levels=levels)


def in_slots(before: Project, after: Project) -> Project:
    """Return the project with ids made from slot numbers, and new objects in the game's form."""
    slots = Slots(after)

    def shaped(obj: Object) -> Object:
        old, number = before.objects.get(obj.id), slots.of_object(obj)
        is_as_read = old is not None and old.bones == obj.bones and obj.scale == 1
        return obj if is_as_read or number is None else convert_object(obj, number, game_of(after))

    return slots.applied_to(replace(after, objects=Table(map(shaped, after.objects))))


def write_sections(
    as_read: Sections, before: Project, after: Project, progress: Progress = no_progress
) -> Sections:
    """Return the sections with the edits written in. `after` must come from `as_saved`."""
    sections = copy.copy(as_read)
    progress("Packing textures", 0, _STEPS)
    tile_numbers = write_textures(sections, before, after)
    progress("Writing objects", 1, _STEPS)
    write_objects(sections, before, after, tile_numbers)
    progress("Writing sounds", 2, _STEPS)
    if sections.sound_map is None or _sounds_of(after) != _sounds_of(before):
        write_sounds(sections, after)
    (old,), (new,) = before.levels, after.levels
    if new is not old:
        _write_level(sections, old, new, after.objects, tile_numbers, progress)
    return sections


def _write_level(
    sections: Sections,
    old: Level,
    new: Level,
    objects: Table[Object],
    tile_numbers: TileNumbers,
    progress: Progress,
) -> None:
    progress("Writing rooms", 3, _STEPS)
    numbers = SavedNumbers(new)
    sections.rooms = write_rooms(sections, old, new, numbers, tile_numbers)
    write_floor_data(sections, old, new, numbers)
    progress("Writing boxes and zones", 4, _STEPS)
    navigation = navigation_of(new, objects)
    sections.items_ = write_items(sections, new.items, numbers)
    sections.cameras = write_viewpoints(sections.cameras, old, new, navigation, numbers)
    if new.sound_sources != old.sound_sources:
        sections.sound_sources = write_sound_sources(new)
    if new.cutscene != old.cutscene:
        sections.cinematic_frames = write_cutscene(new)
    if new.demo != old.demo or (new.demo and _room_ids(new) != _room_ids(old)):
        # A demo whose room has been deleted would start in whichever has its number now.
        home = new.demo.start.room if new.demo else ""
        is_deleted = home in old.rooms and home not in new.rooms
        sections.demo = write_demo(None if is_deleted else new.demo, numbers)
    if navigation is not old.navigation:
        write_navigation(sections, navigation, list(new.rooms.by_id()))
    write_sector_edits(sections, old, new, numbers)


def _room_ids(level: Level) -> list[Id]:
    return [room.id for room in level.rooms.by_id()]


def _sounds_of(project: Project) -> dict[str, object]:
    """Return all that the file stores of the sounds, which leaves out their names."""
    return {
        sound.id: (replace(sound, name=""), [project.assets.get(name) for name in sound.files])
        for sound in project.sounds
    }
