"""Patching an edited project into its .prj2, and making the files that go with it."""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project
from formats.errors import Unstorable
from formats.prj2 import settings
from formats.prj2.losses import level_losses
from formats.prj2.patching import Draft
from formats.prj2.reader import Reading, read_level
from formats.prj2.stored import read_stored
from formats.prj2.wall_splits import with_splits_and_paints
from formats.prj2.write_rooms import write_rooms
from formats.prj2.write_textures import TextureWriter
from formats.progress import Progress
from formats.tr.ids import id_of, number_of
from formats.tr.viewpoints import with_camera_rooms, with_currents_apart


class Written(NamedTuple):
    """A project's file, and what it comes to when it is read again."""

    files: dict[Path, bytes]
    """The .prj2, and the textures that are new in it."""
    level: Level
    """The level that was written."""
    saved: Level
    """The written level as it is read again, without its textures and notes."""
    ids: dict[Id, Id]
    """The id in `saved` of each room and thing."""
    losses: list[str]


def write_project(
    reading: Reading,
    project: Project,
    path: Path,
    library: str,
    place_for: Callable[[str, bytes], Path],
    progress: Progress,
) -> Written:
    """Return the files of a project whose objects all have slots, or raise `Unstorable`.

    `library` is the name of a library beside it that comes first, if any. `place_for` gives the
    path of a new texture, from its name and content.
    """
    if len(project.levels) != 1 or project.stages:
        raise Unstorable("it holds exactly one level of rooms")
    (before,), (edited,) = reading.project.levels, project.levels
    if not edited.rooms:
        raise Unstorable("it needs at least one room")
    project, level = _storable(project, before, edited)
    stored, draft = reading.stored, Draft(reading, level)
    textures = TextureWriter(reading.textures, project)
    try:
        rooms = write_rooms(draft, project, textures.face_chunks, progress)
    except (struct.error, OverflowError) as error:
        raise Unstorable(f"a setting is out of its range ({error})") from error
    animated = textures.with_animations(stored.settings)  # Its frames may need more sheets.
    sheets = {index: (place_for(*it), it[1]) for index, it in textures.new_sheets.items()}
    paths = {index: settings.beside_project(file.name) for index, (file, _) in sheets.items()}
    first = settings.beside_project(library) if library else ""
    new = {
        b"TeSettings": settings.with_additions(stored, animated, first, paths),
        b"TeRooms": rooms,
    }
    top = stored.file.root.by_name()
    children = [
        new.get(it.name, it) if it == top[it.name] else it for it in stored.file.root.children()
    ]
    if b"TeSettings" not in top and new[b"TeSettings"] is not stored.settings:
        children.insert(0, new[b"TeSettings"])
    content = stored.file.with_root(stored.file.root.with_children(children))
    progress("Checking what is saved", 0, 0)
    saved, _ = read_level(read_stored(content, path), project.objects, path.stem)
    ids = _saved_ids(draft)
    compared = replace(level, sound_sources=edited.sound_sources)
    losses = list(level_losses(before, compared, saved, ids))
    return Written({path: content, **dict(sheets.values())}, level, saved, ids, losses)


def _storable(project: Project, before: Level, level: Level) -> tuple[Project, Level]:
    """Return the level in the form that the file has: with wall splits, cameras and sinks."""
    if level is before:
        return project, level
    for item in level.items:
        if number_of("object", item.object) is None:
            raise Unstorable(f"{item.name} needs an object that the project does not have")
    for room in level.rooms:
        if any(number_of("scenery", it.scenery) is None for it in room.props):
            raise Unstorable(f"{room.name} needs a static mesh that the project does not have")
    heard = Table(it for it in level.sound_sources if number_of("sound", it.sound) is not None)
    level = with_currents_apart(with_camera_rooms(before, replace(level, sound_sources=heard)))
    return with_splits_and_paints(project, level)


def _saved_ids(draft: Draft) -> dict[Id, Id]:
    level = draft.level
    ids = {room: id_of("room", number) for room, number in draft.room_numbers.items()}
    for prefix, names in (
        ("item", [*level.items.mapping]),
        ("viewpoint", [*level.viewpoints.mapping]),
        ("source", [*level.sound_sources.mapping]),
    ):
        ids |= {name: id_of(prefix, draft.record_ids[name]) for name in names}
    return ids
