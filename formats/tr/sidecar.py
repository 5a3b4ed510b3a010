"""A level's notes.json: the names, cues and box overrides that its file has no place for."""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.model.animation import Cue
from engine.model.base import Frozen, Id, Table
from engine.model.level import Level
from engine.model.navigation import LinkOverride
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Rectangle
from engine.model.soft_lock_keys import renumbered_keys
from formats.tr.catalogue import CatalogueEntry, entry_for
from formats.tr.cues import cues_as_saved, moved_first_frame
from formats.tr.game_objects import named_animations
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of

VERSION = 2
NOTES_FILE = "notes.json"

_NAMED = {"room": "rooms", "item": "items", "viewpoint": "viewpoints"}


class ObjectNames(Frozen, frozen=True):
    """An object's names and cues, where they differ from its number's defaults."""

    name: str = ""
    states: dict[int, str] = msgspec.field(default_factory=dict)
    animations: dict[Id, str] = msgspec.field(default_factory=dict)
    cues: dict[Id, tuple[Cue, ...]] = msgspec.field(default_factory=dict)
    first_frame: int | None = None
    """The frame that a creature wakes on, if an edit has moved it."""


class Notes(Frozen, frozen=True):
    """The contents of notes.json. Its ids are those that the saved level is read with."""

    version: int
    outdated_recordings: tuple[Id, ...] = ()
    """Recordings that still have the numbers of another version of the level."""
    digests: dict[str, str] = msgspec.field(default_factory=dict)
    """Digests of the rooms, items, viewpoints and objects described. Empty in version 1."""
    names: dict[Id, str] = msgspec.field(default_factory=dict)
    currents: tuple[Id, ...] = ()
    drawn_boxes: dict[Id, tuple[Rectangle, ...]] = msgspec.field(default_factory=dict)
    links: tuple[LinkOverride, ...] = ()
    objects: dict[Id, ObjectNames] = msgspec.field(default_factory=dict)
    sounds: dict[Id, str] = msgspec.field(default_factory=dict)
    meant_soft_locks: tuple[str, ...] = ()


NO_NOTES = Notes(VERSION)


def with_notes(level: Level, notes: Notes) -> Level:
    """Return the level with the names, drawn boxes, links and meant soft locks from its notes."""
    if notes == NO_NOTES:
        return level

    rooms = Table(replace(r, drawn_boxes=notes.drawn_boxes.get(r.id, ())) for r in level.rooms)
    level = replace(level, rooms=rooms, links=Table(notes.links))
    level = replace(level, meant_soft_locks=notes.meant_soft_locks)
    tables = {field: _renamed(getattr(level, field), notes.names) for field in _NAMED.values()}
    return replace(level, **tables)


def with_names(project: Project, notes: Notes) -> Project:
    """Return the project with the names and cues of objects and sounds from the notes."""

    def named(obj: Object, names: ObjectNames) -> Object:
        cued = (replace(it, cues=names.cues.get(it.id, ())) for it in obj.animations)
        if obj.species and names.first_frame is not None:
            obj = replace(obj, species=replace(obj.species, first_frame=names.first_frame))
        return replace(
            obj,
            name=names.name or obj.name,
            states=obj.states | names.states,
            animations=_renamed(obj.animations.put(*cued), names.animations),
        )

    noted = (named(it, notes.objects[it.id]) for it in project.objects if it.id in notes.objects)
    sounds = _renamed(project.sounds, notes.sounds)
    return replace(project, objects=project.objects.put(*noted), sounds=sounds)


def notes_of(level: Level, as_read: Level, project: Project) -> Notes:
    """Return what the level has and `as_read`, which the saved file alone gives, does not."""
    saved_as, names, game = {}, {}, game_of(project)
    for kind, field in _NAMED.items():
        for number, row in enumerate(getattr(level, field).by_id()):
            saved_as[row.id] = name = id_of(kind, number)
            if row.name != getattr(as_read, field)[name].name:
                names[name] = row.name
    currents = (saved_as[each.id] for each in level.viewpoints if not each.room)
    return Notes(
        VERSION,
        (),
        {},
        names,
        tuple(name for name in currents if as_read.viewpoints[name].room),
        {saved_as[room.id]: room.drawn_boxes for room in level.rooms if room.drawn_boxes},
        tuple(
            replace(link, ends=tuple((saved_as.get(room, room), cell) for room, cell in link.ends))
            for link in level.links.by_id()
        ),
        {it.id: own for it in project.objects if (own := _custom_names(it, game)) != ObjectNames()},
        {it.id: it.name for it in project.sounds if it.name != it.id.replace("sound-", "Sound ")},
        renumbered_keys(level.meant_soft_locks, saved_as),
    )


def _renamed(table: Table[Any], names: dict[Id, str]) -> Table[Any]:
    return table.put(*(replace(row, name=names[row.id]) for row in table if row.id in names))


def _custom_names(obj: Object, game: Game) -> ObjectNames:
    return custom_names(obj, entry_for(number_of("object", obj.id) or 0, game))


def custom_names(obj: Object, entry: CatalogueEntry) -> ObjectNames:
    """Return the names and cues of an object that differ from those of its catalogue entry."""
    pairs = zip(obj.animations, named_animations(obj.animations, entry), strict=True)
    return ObjectNames(
        "" if obj.name == entry.name else obj.name,
        dict(sorted(obj.states.items() - (entry.states or {}).items())),
        {
            id_of("animation", number): own.name
            for number, (own, default) in enumerate(pairs)
            if own.name != default.name
        },
        {
            id_of("animation", number): cues
            for number, animation in enumerate(obj.animations)
            if (cues := cues_as_saved(obj, animation))
        },
        moved_first_frame(obj, entry),
    )
