"""Builds the 3D scene of a running room level, interpolating between ticks."""

import math
from collections.abc import Iterator
from itertools import compress
from operator import attrgetter, is_
from typing import NamedTuple

import numpy as np

from editor.render.batches import Batch, Batches, MeshInstance, RoomMask
from editor.render.camera import View, lerp_position
from editor.render.level_scene import LevelMeshes, level_meshes
from editor.render.portal_culling import PortalCuller, Visible
from editor.render.scene import Scene, item_instances, lighting_of, placement_matrix
from engine.game.rooms import RoomGame
from engine.game.views import ArmView, RoomEntityView
from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.base import Id
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.posing import aim_limb
from engine.model.project import Project
from engine.model.room import Room

_LOWERED, _RECOIL_ANGLE = 50 * DEGREE, 18 * DEGREE
_MAX_CAMERA_STEP, _MAX_MESH_STEP = 700, 512
"""The camera and a mesh are interpolated only if they moved less than this in a snapshot."""
_LOOK = attrgetter("id", "room", "x", "y", "z", "yaw", "pitch", "roll", "animation.id", "frame")
"""All of an entity that its meshes depend on, unless it is the hero."""


class _Snapshot(NamedTuple):
    """Everything that is drawn for one tick."""

    tick: int
    view: View
    aspect: float
    visible: Visible
    shown: RoomMask
    """The visible rooms, with those of the tick before while the camera is on its way."""
    batches: list[Batch]
    figures: dict[Id, list[MeshInstance]]
    """The meshes of the hero, and of each visible entity that is awake."""
    resting: list[MeshInstance]
    moving: list[tuple[MeshInstance, MeshInstance]]
    """Pairs of a mesh in the previous snapshot and in this one."""


class LiveScene:
    """Supplies the Play workspace with the visible rooms and entities for each screen frame."""

    def __init__(self, game: RoomGame) -> None:
        self._game = game
        self._project: Project | None = None
        self._level: LevelMeshes | None = None
        self._before: _Snapshot | None = None
        self._now: _Snapshot | None = None
        self._names: list[Id] = []
        self._shown: RoomMask = np.zeros(0, bool)
        self._entity_inputs: tuple[object, object] = None, None
        """The objects and the items that `_entity_cache` was made from."""
        self._entity_cache: dict[Id, tuple[object, Room, list[MeshInstance]]] = {}
        self._asleep: tuple[list[object], Batches] | None = None
        """How the sleeping entities look, and their meshes."""

    def interpolate(self, view: View, aspect: float, share: float = 1) -> tuple[Scene, View]:
        """Return the scene and camera at `share` (0 to 1) of the way to this tick's `view`."""
        game = self._game
        level, tick = self._follow_edits(), game.tick
        if self._now is None or self._now[:3] != (tick, view, aspect):
            self._before, self._now = self._now, self._take_snapshot(level, view, aspect, self._now)
        now = self._now
        before = self._before if self._before and share < 1 else now
        share = 1 - (1 - share) / max(now.tick - before.tick, 1)
        if math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP:
            view = View(
                lerp_position(before.view.eye, view.eye, share),
                lerp_position(before.view.target, view.target, share),
            )
        figures = [*now.resting, *(_interpolate_mesh(old, new, share) for old, new in now.moving)]
        seconds, marks = tick / game.tick_rate, (self._water,)
        return Scene(
            game.project, figures, marks, seconds, level.rooms, now.shown, now.batches
        ), view

    def reset(self) -> None:
        """Forget the last tick's picture after a seek, which may come back to the same tick."""
        self._now = None

    def entities(self) -> Iterator[RoomEntityView]:
        """Yield the entities in the rooms that are visible in the latest snapshot."""
        return self._game.shown_entities(set(compress(self._names, self._shown.tolist())))

    def _follow_edits(self) -> LevelMeshes:
        """Return the level's meshes, and drop what an edit or a flip map has made out of date."""
        game, old = self._game, self._project
        project = self._project = game.project
        level = level_meshes(project, game.level, game.is_flipped)
        if level is not self._level:
            self._level, self._culler, self._water = level, PortalCuller(level), level.water()
            self._now = self._asleep = None
            self._seen: dict[Id, None] = {}
            """The rooms whose sleeping entities are batched: all that have been in view."""
            self._seen_mask = level.mask_of(())
        if project is not old:
            self._now = self._asleep = None
            inputs = project.objects, game.level.items
            if not all(map(is_, inputs, self._entity_inputs)):
                self._entity_inputs, self._entity_cache = inputs, {}
        return level

    def _take_snapshot(
        self, level: LevelMeshes, view: View, aspect: float, before: _Snapshot | None
    ) -> _Snapshot:
        game = self._game
        hero, awake = game.hero, game.awake
        visible = self._culler.visible(view, aspect, game.rooms_around(hero.room) if hero else ())
        rooms, things = visible
        # While interpolating, the previous tick's rooms may be visible too.
        if before and math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP:
            rooms, things = rooms | before.visible.rooms, things | before.visible.things
        self._names, self._shown = level.names, rooms
        if len(self._entity_cache) > 2 * len(game.entities):  # Most are of entities that are gone.
            self._entity_cache.clear()
        self._seen.update((level.names[it], None) for it in (things > self._seen_mask).nonzero()[0])
        self._seen_mask |= things
        asleep, figures = [], {}
        own_ids = {*awake, hero.id} if hero else set(awake)
        for entity in game.shown_entities(self._seen):
            if entity.id not in own_ids:
                asleep.append(entity)
            elif entity is hero:
                figures[entity.id] = list(_entity_meshes(game, entity))
            elif things[level.numbers[entity.room]]:
                figures[entity.id] = self._cached_entity_meshes(level, entity, _LOOK(entity))
        batches = [*level.props.within(things), *self._batches_of(level, asleep).within(things)]
        resting, moving = _split_by_motion(before.figures if before else {}, figures)
        return _Snapshot(game.tick, view, aspect, visible, rooms, batches, figures, resting, moving)

    def _batches_of(self, level: LevelMeshes, asleep: list[RoomEntityView]) -> Batches:
        """Return the meshes of the sleeping entities, cached until one of them changes."""
        looks: list[object] = list(map(_LOOK, asleep))
        if self._asleep is None or self._asleep[0] != looks:
            instances = (
                (level.numbers[entity.room], instance)
                for entity, look in zip(asleep, looks, strict=True)
                for instance in self._cached_entity_meshes(level, entity, look)
            )
            self._asleep = looks, Batches(instances)
        return self._asleep[1]

    def _cached_entity_meshes(
        self, level: LevelMeshes, entity: RoomEntityView, look: object
    ) -> list[MeshInstance]:
        """Return an entity's meshes, cached until it moves, changes frame or its room is edited."""
        room, latest = level.layout[entity.room], self._entity_cache.get(entity.id)
        if latest is None or latest[0] != look or latest[1] is not room:
            latest = look, room, list(_entity_meshes(self._game, entity))
            self._entity_cache[entity.id] = latest
        return latest[2]


def _split_by_motion(
    before: dict[Id, list[MeshInstance]], now: dict[Id, list[MeshInstance]]
) -> tuple[list[MeshInstance], list[tuple[MeshInstance, MeshInstance]]]:
    """Return the meshes that are drawn where they are, and the pairs to interpolate between."""
    resting, moving = [], []
    for name, own in now.items():
        old = before.get(name, own)
        if old is own or len(old) != len(own):
            resting += own
            continue
        for pair in zip(old, own, strict=True):
            if _can_interpolate(*pair):
                moving.append(pair)
            else:
                resting.append(pair[1])
    return resting, moving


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
