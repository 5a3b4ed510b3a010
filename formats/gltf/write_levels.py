"""Writing a level of rooms as a glTF scene."""

import math
from functools import cache

from engine.model.art import Billboard
from engine.model.base import FULL_TURN, Id, Point
from engine.model.level import Level
from engine.model.room import Room
from engine.nav.build import navigation_of
from engine.terrain.faces import room_mesh
from formats.gltf.extras import (
    as_json,
    box_extent,
    box_extras,
    light_extras,
    room_extras,
    trigger_extras,
)
from formats.gltf.schema import Json
from formats.gltf.space import in_metres
from formats.gltf.write_meshes import MeshWriter
from formats.gltf.write_objects import ObjectWriter
from formats.progress import Progress, with_progress


def write_level(meshes: MeshWriter, level: Level, progress: Progress) -> None:
    file, project, objects = meshes.file, meshes.project, ObjectWriter(meshes)
    navigation, contents = navigation_of(level, project.objects), _RoomContents(meshes)

    for room in with_progress(level.rooms, "Writing rooms", progress):
        parent = file.group("Flipped rooms" if room.id in level.alternates else "Rooms")
        mesh = meshes.mesh(
            room.name, room_mesh(room, level.layout_containing(room.id)), is_baked=True
        )
        extras, corner = room_extras(room, level, navigation), in_metres(room.origin)
        contents.write(room, file.node(room.name, parent, extras, mesh=mesh, translation=corner))
    for item in with_progress(level.items, "Writing items", progress):
        extras = {"kind": "item"} | as_json(item, "name", "position", "yaw")
        node = file.node(
            item.name, file.group("Items"), extras, **_transform(item.position, item.yaw)
        )
        if obj := project.objects.get(item.object):
            objects.place(obj, node)
    for point in level.viewpoints:
        extras = {"kind": "viewpoint"} | as_json(point, "name", "position")
        file.node(point.name, file.group("Viewpoints"), extras, **_transform(point.position))
    for source in level.sound_sources:
        extras = {"kind": "sound"} | as_json(source, "position")
        file.node(source.sound, file.group("Sounds"), extras, **_transform(source.position))
    triggers = [trigger_extras(trigger, level) for trigger in level.triggers]
    objects.finish({"kind": "level", "triggers": triggers, "boxes": [*box_extras(navigation)]})


class _RoomContents:
    """Writes the static meshes, sprites and lights of rooms."""

    def __init__(self, meshes: MeshWriter) -> None:
        self._meshes = meshes
        self._scenery, self._billboard = cache(self._write_scenery), cache(self._write_billboard)

    def write(self, room: Room, parent: int) -> None:
        file, corner = self._meshes.file, room.origin
        for prop in room.props:
            if scenery := self._meshes.project.scenery.get(prop.scenery):
                solid = scenery.solid and box_extent(scenery.solid)
                extras: Json = {"kind": "prop", "scenery": scenery.id, "solid": solid}
                place = _transform(prop.position, prop.yaw, corner)
                file.node(scenery.name, parent, extras, mesh=self._scenery(scenery.id), **place)
        for decal in room.decals:
            mesh, place = self._billboard(decal.billboard), _transform(decal.position, 0, corner)
            file.node(decal.billboard.tile, parent, {"kind": "billboard"}, mesh=mesh, **place)
        for light in room.lights:
            file.node("Light", parent, light_extras(light), **_transform(light.position, 0, corner))

    def _write_scenery(self, identifier: Id) -> int | None:
        scenery = self._meshes.project.scenery[identifier]
        return self._meshes.mesh(scenery.name, scenery.mesh, is_baked=True)

    def _write_billboard(self, billboard: Billboard) -> int | None:
        return self._meshes.billboard(billboard.tile, billboard)


def _transform(position: Point, yaw: int = 0, origin: Point = (0, 0, 0)) -> Json:
    """Return a node's translation from `origin`, and its rotation."""
    half = -math.pi * yaw / FULL_TURN
    rotation = (0, math.sin(half), 0, math.cos(half)) if yaw else None
    return {"translation": in_metres(position) - in_metres(origin), "rotation": rotation}
