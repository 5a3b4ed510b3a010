"""Builds the 3D scene of a running room level, interpolating between ticks."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from editor.render.camera import View, lerp_position
from editor.render.portal_culling import PortalCuller
from editor.render.scene import (
    MeshInstance,
    Scene,
    item_instances,
    lighting_of,
    placement_matrix,
    room_instances,
    water_marks,
)
from engine.game.rooms import RoomGame
from engine.game.views import ArmView, RoomEntityView
from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.base import Id
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.posing import aim_limb
from engine.terrain.rooms import RoomTerrain

_LOWERED, _RECOIL_ANGLE = 50 * DEGREE, 18 * DEGREE
_MAX_CAMERA_STEP, _MAX_MESH_STEP = 700, 512
"""The camera and a mesh are interpolated only if they moved less than this in a snapshot."""


class _Snapshot(NamedTuple):
    """Everything that is drawn for one tick."""

    tick: int
    view: View
    aspect: float
    rooms: list[Id]
    figures: dict[Id, list[MeshInstance]]
    """The meshes of each visible entity."""
    resting: list[MeshInstance]
    moving: list[tuple[MeshInstance, MeshInstance]]
    """Pairs of a mesh in the previous snapshot and in this one."""


class LiveScene:
    """Supplies the Play workspace with the visible rooms and entities for each screen frame."""

    def __init__(self, game: RoomGame) -> None:
        self._game = game
        self._visible_rooms: dict[Id, None] = {}
        """The rooms in the latest snapshot."""
        self._terrain: RoomTerrain | None = None
        self._before: _Snapshot | None = None
        self._now: _Snapshot | None = None

    def interpolate(self, view: View, aspect: float, share: float = 1) -> tuple[Scene, View]:
        """Return the scene and camera at `share` (0 to 1) of the way to this tick's `view`."""
        game = self._game
        if game.terrain is not self._terrain:
            self._set_terrain(game.terrain)
        tick = game.tick
        if self._now is None or self._now[:3] != (tick, view, aspect):
            self._before, self._now = self._now, self._take_snapshot(view, aspect, self._now)
        now = self._now
        before = self._before if self._before and share < 1 else now
        share = 1 - (1 - share) / max(now.tick - before.tick, 1)
        if math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP:
            view = View(
                lerp_position(before.view.eye, view.eye, share),
                lerp_position(before.view.target, view.target, share),
            )
        figures = [*now.resting, *(_interpolate_mesh(old, new, share) for old, new in now.moving)]
        seconds = tick / game.tick_rate
        return Scene(game.project, figures, (self._water,), seconds), view

    def entities(self) -> Iterator[RoomEntityView]:
        """Yield the entities that are visible in the latest snapshot."""
        return self._game.shown_entities(self._visible_rooms)

    def _take_snapshot(self, view: View, aspect: float, before: _Snapshot | None) -> _Snapshot:
        game = self._game
        near = game.rooms_around(game.hero.room) if game.hero else ()
        rooms = self._culler.visible_rooms(view, aspect, near)
        # While interpolating, the previous tick's rooms may be visible too.
        is_passing = before is not None and math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP
        self._visible_rooms = dict.fromkeys(
            (*rooms, *(before.rooms if before and is_passing else ()))
        )
        resting = [
            figure for room in self._visible_rooms for figure in self._cached_room_meshes(room)
        ]
        figures = {entity.id: self._cached_entity_meshes(entity) for entity in self.entities()}
        moving = []
        for name, own in figures.items():
            old = before.figures.get(name, own) if before else own
            if old is own or len(old) != len(own):
                resting += own
                continue
            for pair in zip(old, own, strict=True):
                if _can_interpolate(*pair):
                    moving.append(pair)
                else:
                    resting.append(pair[1])
        return _Snapshot(game.tick, view, aspect, rooms, figures, resting, moving)

    def _set_terrain(self, terrain: RoomTerrain) -> None:
        """Reset the caches for new terrain, which follows every edit, flip map and rewind."""
        if self._terrain is None or self._terrain.rooms is not terrain.rooms:
            self._culler = PortalCuller(terrain.rooms)
            self._water = water_marks(*terrain.rooms.items())
        self._terrain, self._now = terrain, None
        self._room_cache: dict[Id, list[MeshInstance]] = {}
        self._entity_cache: dict[Id, tuple[object, list[MeshInstance]]] = {}

    def _cached_entity_meshes(self, entity: RoomEntityView) -> list[MeshInstance]:
        """Return an entity's meshes, cached until it moves or changes frame."""
        place = (entity.x, entity.y, entity.z, entity.yaw, entity.pitch, entity.roll, entity.room)
        look = (place, entity.animation.id, entity.frame)
        latest = self._entity_cache.get(entity.id)
        if latest is None or latest[0] != look or entity is self._game.hero:
            latest = self._entity_cache[entity.id] = look, list(_entity_meshes(self._game, entity))
        return latest[1]

    def _cached_room_meshes(self, room: Id) -> list[MeshInstance]:
        if room not in self._room_cache:
            layout = self._game.terrain.rooms
            self._room_cache[room] = list(room_instances(self._game.project, layout, {room}))
        return self._room_cache[room]


def _can_interpolate(old: MeshInstance, new: MeshInstance) -> bool:
    """Return whether a mesh moved smoothly, and was not teleported or turned round."""
    if old.shape is not new.shape or (old.placement is new.placement and old.pose is new.pose):
        return False
    changes = np.abs(new.placement - old.placement).max(axis=0).tolist()
    return bool(
        changes[3] <= _MAX_MESH_STEP and max(changes[:3]) <= np.abs(new.placement[:3, :3]).max()
    )


def _interpolate_mesh(old: MeshInstance, new: MeshInstance, share: float) -> MeshInstance:
    if share == 1:
        return new
    pose = new.pose
    if pose is not None and old.pose is not None:
        pose = old.pose + (pose - old.pose) * share
    placement = old.placement + (new.placement - old.placement) * share
    return MeshInstance(new.shape, placement, pose, new.light, new.tint, new.faces_camera)


def _entity_meshes(game: RoomGame, entity: RoomEntityView) -> Iterator[MeshInstance]:
    if not game.is_drawn(entity):
        return
    obj, item = entity.object, game.level.items.get(entity.id)
    at = (entity.x, entity.y, entity.z)
    lit = lighting_of(game.terrain.rooms.get(entity.room), at, item.light if item else None)
    placement = placement_matrix(at, entity.yaw, obj.scale, entity.pitch, entity.roll)
    plain = item_instances(obj, entity.animation, entity.current_frame, placement, *lit)
    if not (arms := game.arms_of(entity)):
        yield from plain
    else:
        yield from (
            each for figure in plain for each in _meshes_with_pistols(game, entity, arms, figure)
        )


def _meshes_with_pistols(
    game: RoomGame, hero: RoomEntityView, arms: list[ArmView], figure: MeshInstance
) -> Iterator[MeshInstance]:
    """Yield the hero with arms aimed, holding the partner object's bones named like its hands."""
    bones, mechanism, pose = (
        hero.object.bones,
        hero.object.mechanism or DEFAULT_MECHANISM,
        figure.pose,
    )
    pistols = game.project.objects.get(mechanism.partner)
    held = {bone.name: bone.mesh for bone in pistols.bones} if pistols else {}
    for arm, shoulder in zip(arms, mechanism.arms, strict=False):
        if pose is not None and 0 <= shoulder < len(bones):
            droop = round(_LOWERED * (1 - arm.raised) - _RECOIL_ANGLE * arm.recoil)
            angles = (arm.pitch + droop - QUARTER_TURN, arm.yaw, 0)
            pose, hand = aim_limb(bones, pose, shoulder, angles)
            if mesh := held.get(bones[hand].name):
                yield figure._replace(
                    shape=mesh, placement=figure.placement @ pose[hand], pose=None
                )
    yield figure._replace(pose=pose)
