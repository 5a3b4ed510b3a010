"""Adds, deletes and reorders levels and stages, and makes blank projects."""

from typing import TypeVar

from msgspec.structs import replace

from editor.edits.level.placeables import Placeable, PlaceableKind, place_in_level
from editor.edits.level.rooms import draw_room, starting_finish
from editor.edits.level.things import free_name
from editor.edits.paths import Refused, new_id
from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project, levels_in_order
from engine.model.recording import Recording
from engine.model.stage import Stage

_Place = TypeVar("_Place", Level, Stage)

_FIRST_ROOM = (10, 10, 17, 17)


def add_level(project: Project, identifier: Id, like: Id) -> Project:
    """Add a level with one room and the hero or, if `like` is a stage, an empty copy of that."""
    names = [each.name for each in (*project.levels, *project.stages)]
    if stage := project.stages.get(like):
        name = free_name("Stage", names)
        empty = replace(stage, id=identifier, name=name, walls=Table(), holes=Table(), entries=())
        return replace(project, stages=project.stages.put(empty))
    other, room = project.levels.get(like), new_id("room")
    largest = max(other.rooms if other else (), key=lambda each: each.floor.size, default=None)
    finish = starting_finish(project, other, largest)
    order = max((each.order + 1 for each in project.levels), default=0)
    empty_level = Level(identifier, free_name("Level", names), order=order)
    level = draw_room(empty_level, room, _FIRST_ROOM, 0, finish)
    if hero := next((obj for obj in project.objects if obj.behaviour == "explorer"), None):
        placeable = Placeable(PlaceableKind.ITEM, hero.name, hero.id)
        level = place_in_level(project, level, placeable, new_id("item"), room, (4, 1))
    return replace(project, levels=project.levels.put(level))


def delete_level(project: Project, identifier: Id) -> Project:
    """Delete a level or stage, and its recordings."""
    return replace(
        project,
        levels=project.levels.without(identifier),
        stages=project.stages.without(identifier),
        recordings=_recordings_without_levels(project, identifier),
    )


def move_stage(project: Project, identifier: Id, places: int) -> Project:
    """Move a stage `places` later in the play order, or earlier if that is negative."""
    return replace(project, stages=Table(_moved([*project.stages], identifier, places)))


def move_level(project: Project, identifier: Id, places: int) -> Project:
    """Move a level of rooms `places` later in the play order, or earlier if that is negative."""
    levels = enumerate(_moved(levels_in_order(project), identifier, places))
    changed = (replace(level, order=order) for order, level in levels if level.order != order)
    return replace(project, levels=project.levels.put(*changed))


def _moved(rows: list[_Place], identifier: Id, places: int) -> list[_Place]:
    place = [row.id for row in rows].index(identifier)
    if not 0 <= place + places < len(rows):
        raise Refused(f"{rows[place].name} is played {'first' if places < 0 else 'last'} already.")
    rows.insert(place + places, rows.pop(place))
    return rows


def blank_project(sample: Project) -> Project:
    """Return a project with a sample's objects, textures and sounds, and one empty level."""
    old = [each.id for each in (*sample.levels, *sample.stages)]
    plain = replace(sample, stages=Table(map(_with_plain_panels, sample.stages)))
    project = add_level(plain, new_id("stage" if sample.stages else "level"), old[0])
    return replace(
        project,
        name="Untitled",
        levels=project.levels.without(*old),
        stages=project.stages.without(*old),
        recordings=_recordings_without_levels(project, *old),
    )


def _with_plain_panels(stage: Stage) -> Stage:
    """Drop the panels at walls and holes from the order, as their art would show those."""
    painted = {patch.x // stage.panel_size[0] for patch in (*stage.walls, *stage.holes)}
    order = tuple(panel for place, panel in enumerate(stage.order) if place not in painted)
    return replace(stage, order=order or stage.order)


def _recordings_without_levels(project: Project, *levels: Id) -> Table[Recording]:
    return project.recordings.without(
        *(r.id for r in project.recordings if r.setup.level in levels)
    )
