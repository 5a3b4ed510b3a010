"""Imports objects from a level or a library, optionally replacing the project's own."""

from collections.abc import Iterable, Mapping, Set

from msgspec.structs import replace

from editor.edits.copy_resources import copy_resources
from editor.edits.trim_pages import with_trimmed_pages
from engine.model.art import Sound
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import (
    Reference,
    ResourceKind,
    references_in,
    rename_references,
    with_dependencies,
)
from formats.registry import room_format
from formats.source import Source


def import_objects(
    project: Project,
    level: Project,
    wanted: Iterable[Reference],
    swaps: Mapping[Id, Id],
    placeholders: Set[Id] = frozenset(),
) -> Project:
    """Copy the `wanted` resources from a level.

    `swaps` maps objects to their replacements. An object comes with its companion objects and the
    game's built-in sounds. Where the project has one of those already, it keeps its own. Of the
    level's texture pages, only the pixels that are used come along. A static mesh replaces the one
    of the `placeholders` that has its slot.
    """
    swaps = _with_partners(swaps, project, level)
    chosen = [*wanted, *(Reference(ResourceKind.OBJECTS, name) for name in swaps.values())]
    empty = [
        it.id
        for it in project.objects
        if room_format(project).is_placeholder(it) and it.id in level.objects
    ]
    empty = empty if any(it.kind is ResourceKind.OBJECTS for it in chosen) else []
    chosen += [Reference(ResourceKind.OBJECTS, name) for name in empty]
    filled = (it.id for it in chosen if it.kind is ResourceKind.SCENERY and it.id in placeholders)
    rest = replace(
        project,
        objects=project.objects.without(*swaps, *empty),
        scenery=project.scenery.without(*filled),
    )
    heard = [it.id for it in level.sounds if it.files and _is_built_in(it)]
    if project.levels and any(it.kind is ResourceKind.OBJECTS for it in chosen):
        # A sound from a library is only a number, and gives way to one with files.
        silent = [name for name in heard if (own := project.sounds.get(name)) and not own.files]
        rest = replace(rest, sounds=rest.sounds.without(*silent))
    known = [it.id for it in rest.objects if (ResourceKind.OBJECTS, it.id) not in chosen]
    level = replace(
        level,
        objects=level.objects.without(*known),
        sounds=level.sounds.without(*(sound.id for sound in rest.sounds)),
    )
    objects = [it.id for it in with_dependencies(level, chosen) if it.kind is ResourceKind.OBJECTS]
    needed = (it for name in objects for it in room_format(project).companions(name))
    chosen += [Reference(ResourceKind.OBJECTS, it) for it in needed]
    chosen += [Reference(ResourceKind.SOUNDS, name) for name in heard if objects]
    tiles = [it.id for it in with_dependencies(level, chosen) if it.kind is ResourceKind.TILES]
    of_rooms = {it.id for it in with_dependencies(level, room_textures(level))}
    merged, ids = copy_resources(*with_trimmed_pages(rest, level, tiles, of_rooms), chosen)
    if not swaps:
        return project if merged is rest else merged

    new = {
        Reference(ResourceKind.OBJECTS, old): ids[Reference(ResourceKind.OBJECTS, it)]
        for old, it in swaps.items()
    }
    rest = rename_references(rest, lambda named: new.get(named, named.id))
    return replace(merged, levels=rest.levels, objects=merged.objects.put(*rest.objects))


def suggested_swaps(
    project: Project, level: Project, placeholders: Set[Id] = frozenset()
) -> dict[Id, Id]:
    """Return the level's object that does the job of each own object, and of each placeholder."""
    own = [
        it
        for it in project.objects
        if it.behaviour and room_format().game_number("object", it.id) is None
    ]
    placed = {item.object for each in project.levels for item in each.items}
    filled = {it.id: it.id for it in level.objects if it.id in placeholders}
    swaps = _with_partners(filled, project, level)
    # Locks choose before keys, which follow them.
    for obj in sorted(own, key=lambda it: (not any(_partners(it)), it.id not in placed)):
        alike = room_format(project).counterparts(obj)
        free = (it for it in map(level.objects.get, alike) if it and it.id not in swaps.values())
        if obj.id not in swaps and (theirs := next(free, None)) and theirs.behaviour:
            swaps = _with_partners(swaps | {obj.id: theirs.id}, project, level)
    return {a: b for a, b in swaps.items() if project.objects[a].behaviour} | filled


def placeholders_in(project: Project, source: Source | None) -> frozenset[Id]:
    """Return the objects and static meshes that still stand in for a missing library's."""
    if source is None:
        return frozenset()
    read = source.project
    objects = (it for it in project.objects if it.id in source.placeholders)
    scenery = (it for it in project.scenery if it.id in source.placeholders)
    return frozenset(
        [it.id for it in objects if it.bones == read.objects[it.id].bones]
        + [it.id for it in scenery if it.mesh == read.scenery[it.id].mesh]
    )


def not_the_games_own(project: Project, placeholders: Set[Id]) -> list[Object]:
    """Return the placed objects that are the project's own, or only placeholders."""
    placed = {item.object for level in project.levels for item in level.items} & placeholders
    return [*room_format().stand_ins(project), *(it for it in project.objects if it.id in placed)]


def room_textures(level: Project) -> list[Reference]:
    """Return references to the tiles on the level's rooms."""
    rooms = (room for each in level.levels for room in each.rooms)
    used = (room.mesh.tiles if room.mesh else [it.tile for it in room.paints] for room in rooms)
    tiles = dict.fromkeys(tile for of_room in used for tile in of_room if tile in level.tiles)
    return [Reference(ResourceKind.TILES, tile) for tile in tiles]


def without_foreign_gaps(donor: Project) -> Project:
    """Settle what another game's objects name and the donor lacks, which no import could bring.

    Such a sound becomes a silent one, and such an object is no longer named.
    """

    def is_gap(named: Reference) -> bool:
        noun = {ResourceKind.OBJECTS: "object", ResourceKind.SOUNDS: "sound"}.get(named.kind)
        is_missing = named.id not in named.kind.table_in(donor)
        return bool(noun and is_missing and room_format().game_number(noun, named.id) is None)

    gaps = dict.fromkeys(it for obj in donor.objects for it in references_in(obj) if is_gap(it))
    silent = (Sound(it.id, it.id, ()) for it in gaps if it.kind is ResourceKind.SOUNDS)
    objects = rename_references(
        donor.objects, lambda it: "" if it in gaps else it.id, ResourceKind.OBJECTS
    )
    return replace(donor, objects=objects, sounds=donor.sounds.put(*silent))


def _is_built_in(sound: Sound) -> bool:
    return room_format().game_number("sound", sound.id) is not None


def _with_partners(swaps: Mapping[Id, Id], project: Project, level: Project) -> dict[Id, Id]:
    """Extend `swaps` to partner objects: a lock needs its own key, and the heroine her guns."""
    pairs = (
        pair
        for ours, theirs in swaps.items()
        if project.objects[ours].behaviour == level.objects[theirs].behaviour
        for pair in zip(
            _partners(project.objects[ours]), _partners(level.objects[theirs]), strict=True
        )
    )
    return {a: b for a, b in pairs if a in project.objects and b in level.objects} | dict(swaps)


def _partners(obj: Object) -> tuple[Id, Id]:
    return (obj.mechanism.partner, obj.mechanism.becomes) if obj.mechanism else ("", "")
