"""The meshes of a level's rooms, props and items. Only what an edit changed is made again."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from editor.render.atlas import Surface
from editor.render.batches import Batches, MeshInstance, RoomMask, Tint
from editor.render.framing import room_bounds
from editor.render.room_water import Water, surfaces_under
from editor.render.scene import (
    RoomMesh,
    Scene,
    billboard_instance,
    item_instances,
    lighting_of,
    placement_matrix,
    rest_animation,
    tint_of,
)
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.incremental import finish, latest, per_row
from engine.model.level import Flipped, Item, Level
from engine.model.objects import Object, Scenery
from engine.model.posing import Floats
from engine.model.project import Project
from engine.model.room import Room
from engine.terrain.faces import room_mesh

_Lighting: TypeAlias = tuple[int, Tint] | None
"""An item's light level and tint, or None if its room is missing."""


class _RoomParts(NamedTuple):
    mesh: RoomMesh
    props: list[MeshInstance]
    water: dict[Id, Floats]
    bounds: Floats


class LevelMeshes:
    """All that is drawn of one flip state's rooms. Rooms are numbered in the layout's order."""

    def __init__(self, layout: Mapping[Id, Room], parts: Mapping[Id, _RoomParts]) -> None:
        self.layout, self._parts = layout, list(parts.values())
        self.names = list(layout)
        self.numbers = dict(zip(self.names, range(len(layout)), strict=True))
        self.rooms = [it.mesh for it in self._parts]
        self.props = Batches((n, prop) for n, it in enumerate(self._parts) for prop in it.props)

    @cached_property
    def bounds(self) -> Floats:
        """Each room's `room_bounds`, indexed [low or high, axis, room]."""
        every = np.concatenate([np.zeros(0), *(it.bounds for it in self._parts)])
        return np.ascontiguousarray(every.reshape(-1, 6).T).reshape(2, 3, -1)

    @cached_property
    def water(self) -> Water:
        return Water(list(self.layout.values()), self.numbers, [it.water for it in self._parts])

    def mask_of(self, rooms: Iterable[Id]) -> RoomMask:
        mask = np.zeros(len(self.rooms), bool)
        mask[[self.numbers[name] for name in rooms if name in self.numbers]] = True
        return mask


def level_meshes(project: Project, level: Level, flipped: Flipped) -> LevelMeshes:
    """Return the same value for as long as the level's rooms and the scenery are the same."""
    layout, scenery = level.layout(flipped), project.scenery

    def make() -> LevelMeshes:
        name, parts_of = (_room_parts, flipped), partial(_room_parts, scenery)
        parts = finish(per_row(level, name, parts_of, layout, layout, shared=(scenery,)))
        return LevelMeshes(layout, parts)

    return latest(level, (level_meshes, flipped), (level.rooms, scenery), make)


@identity_cache(keep=2)
def level_scene(
    project: Project, level: Level, flipped: bool = False, shown: frozenset[Id] | None = None
) -> Scene:
    """Return the scene of a level's `shown` rooms (default: all), with items in their rest pose."""
    meshes = level_meshes(project, level, flipped)
    mask = meshes.mask_of(meshes.names if shown is None else shown)
    items = _item_batches(level, project.objects, flipped, meshes.numbers)
    batches = [*meshes.props.within(mask), *items.within(mask)]
    return Scene(project, [], (), 0, meshes.rooms, mask, batches, meshes.water)


def surfaces_of(scene: Scene) -> list[Surface]:
    """Return the meshes of a level's scene."""
    return [*(it.mesh for it in scene.rooms), *(it.first.surface for it in scene.batches)]


def _item_batches(
    level: Level, objects: Table[Object], flipped: bool, room_numbers: Mapping[Id, int]
) -> Batches:
    """Return the items' batches, which an edit to a room changes only through their lighting."""
    items = level.items.mapping
    lit = finish(per_row(level, (_lighting, flipped), _lighting, items, level.layout(flipped)))

    def make() -> Batches:
        name, at_rest = (_item_at_rest, flipped), partial(_item_at_rest, objects)
        made = finish(per_row(level, name, at_rest, items, lit, shared=(objects,)))
        return Batches(
            (room_numbers[item.room], instance)
            for item, instances in zip(level.items, made.values(), strict=True)
            for instance in instances
        )

    return latest(level, (_item_batches, flipped), (level.items, objects, lit, room_numbers), make)


def _lighting(item: Item, layout: Mapping[Id, Room]) -> _Lighting:
    room = layout.get(item.room)
    return lighting_of(room, item.position, item) if room else None


def _item_at_rest(
    objects: Table[Object], item: Item, lighting: Mapping[Id, _Lighting]
) -> list[MeshInstance]:
    lit, obj = lighting[item.id], objects.get(item.object)
    if lit is None or obj is None:
        return []
    animation = rest_animation(obj)
    frame = animation.frames[0] if animation else None
    placement = placement_matrix(item.position, item.yaw, obj.scale, 0, 0)
    return list(item_instances(obj, animation, frame, placement, *lit))


def _room_parts(scenery: Table[Scenery], room: Room, layout: Mapping[Id, Room]) -> _RoomParts:
    mesh = room_mesh(room, layout)
    corners = 3 * (len(mesh.faces) + int(np.count_nonzero(mesh.faces[:, 3:] >= 0)))
    return _RoomParts(
        RoomMesh(mesh, room.origin, tint_of(room), corners),
        list(_props_and_sprites(room, scenery)),
        surfaces_under(room, layout),
        np.ravel(room_bounds(room)).astype(float),
    )


def _props_and_sprites(room: Room, scenery: Table[Scenery]) -> Iterator[MeshInstance]:
    for prop in room.props:
        if prop.scenery in scenery:
            placement = placement_matrix(prop.position, prop.yaw, 1)
            lit = prop.light, tint_of(room, prop.colour)
            yield MeshInstance(scenery[prop.scenery].mesh, placement, None, *lit)
    for decal in room.decals:
        yield billboard_instance(decal.billboard, decal.position, decal.light, tint_of(room))
