"""Adds the starter objects that a project lacks, such as those that are newer than it."""

from msgspec.structs import replace

from editor.edits.copy_resources import copy_resources
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind
from formats.registry import room_format


def add_starter_objects(project: Project, starter: Project) -> Project:
    """Copy each object with a behaviour that the project has neither as it is nor as the game's.

    The copies use the project's own version of any object or sound that it has already.
    """
    names = {it.name for it in project.objects}

    def is_lacking(obj: Object) -> bool:
        ids = (obj.id, room_format(project).counterparts(obj)[0])
        return obj.name not in names and not any(it in project.objects for it in ids)

    wanted = [
        Reference(ResourceKind.OBJECTS, it.id)
        for it in starter.objects
        if it.behaviour and is_lacking(it)
    ]
    donor = replace(
        starter,
        objects=starter.objects.without(*(it.id for it in project.objects)),
        sounds=starter.sounds.without(*(it.id for it in project.sounds)),
    )
    return copy_resources(project, donor, wanted).project


def with_starter_hero(project: Project, placeholder: Id, starter: Project) -> Project:
    """Put the starter hero in a placeholder's place, with all that it uses."""
    hero = next(it for it in starter.objects if it.behaviour == "explorer")
    hero = replace(hero, id=placeholder, name=project.objects[placeholder].name)
    without = replace(project, objects=project.objects.without(placeholder))
    donor = replace(starter, objects=starter.objects.put(hero))
    return copy_resources(without, donor, [Reference(ResourceKind.OBJECTS, placeholder)]).project
