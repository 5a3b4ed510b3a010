"""Gives the game's objects in a project of format version 1 the rules that they lacked then."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.objects import Object
from engine.model.project import Project
from formats.tr.catalogue import HEROINE, CatalogueEntry, entry_for
from formats.tr.game_objects import named_animations
from formats.tr.games import Game, game_of
from formats.tr.ids import origin_of


def with_built_in_rules(project: Project, obj: Object) -> Object:
    """Return an object with the rules that a level's is now read with, where it has none.

    If it lacks nothing, or is not from a level, the object itself is returned.
    """
    number = origin_of("object", obj.id)
    if number is None or game_of(project) is not Game.TR1:
        return obj
    entry = entry_for(number)
    if number == HEROINE:
        return _with_newer_partners(project, obj, entry)
    if obj.mechanism or obj.species or not entry.behaviour:
        return obj
    if obj.behaviour:  # Guns were plain pick-ups.
        is_bare = obj.behaviour == entry.behaviour and entry.mechanism
        return replace(obj, mechanism=entry.mechanism) if is_bare else obj
    is_unnamed = obj.name == f"Object {number}"
    is_name_free = all(it.name != entry.name for it in project.objects)
    return replace(
        obj,
        name=entry.name if is_unnamed and is_name_free else obj.name,
        behaviour=entry.behaviour,
        health=obj.health or entry.health,
        species=entry.species,
        mechanism=entry.mechanism,
        states=(entry.states or {}) | obj.states,
        animations=Table(_with_roles(obj, entry)),
    )


def _with_roles(obj: Object, entry: CatalogueEntry) -> Iterator[Animation]:
    """Yield the animations with the game's roles. Names and roles that the user gave are kept."""
    pairs = zip(obj.animations, named_animations(obj.animations, entry), strict=True)
    for number, (old, new) in enumerate(pairs):
        name = new.name if old.name == f"animation {number}" else old.name
        yield replace(old, name=name, role=old.role or new.role)


def _with_newer_partners(project: Project, heroine: Object, entry: CatalogueEntry) -> Object:
    """Return the heroine with her flame and her moves at relics, if the project has those."""
    ours, theirs = heroine.mechanism, entry.mechanism
    if ours is None or theirs is None:
        return heroine
    lacking = {
        field: getattr(theirs, field)
        for field in ("flame", "extra_moves")
        if not getattr(ours, field) and getattr(theirs, field) in project.objects
    }
    return replace(heroine, mechanism=replace(ours, **lacking)) if lacking else heroine
