"""Builds the 3D scene of a running room level, interpolating between ticks."""

import math
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from editor.render.batches import Batch, MeshInstance, RoomMask
from editor.render.camera import Position, View, lerp_position
from editor.render.effects import bolt_marks
from editor.render.level_scene import LevelMeshes, level_meshes
from editor.render.live_entities import LiveEntities
from editor.render.portal_culling import PortalCuller, Visible
from editor.render.scene import Scene
from engine.game.rooms import RoomGame
from engine.game.views import RoomEntityView
from engine.model.base import Id
from engine.model.project import Project

_MAX_CAMERA_STEP, _MAX_MESH_STEP = 700, 512
"""The camera and a mesh are interpolated only if they moved less than this in a snapshot."""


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
        self._entities: LiveEntities | None = None

    def interpolate(self, view: View, aspect: float, share: float = 1) -> tuple[Scene, View]:
        """Return the scene and camera at `share` (0 to 1) of the way to this tick's `view`."""
        game = self._game
        (level, entities), tick = self._follow_edits(), game.tick
        if self._now is None or self._now[:3] != (tick, view, aspect):
            self._before, self._now = self._now, self._take_snapshot(level, entities, view, aspect)
        now = self._now
        before = self._before if self._before and share < 1 else now
        share = 1 - (1 - share) / max(now.tick - before.tick, 1)
        if math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP:
            view = View(
                lerp_position(before.view.eye, view.eye, share),
                lerp_position(before.view.target, view.target, share),
            )
        figures = [*now.resting, *(_interpolate_mesh(old, new, share) for old, new in now.moving)]
        seconds, marks = tick / game.tick_rate, tuple(bolt_marks(game))
        return Scene(
            game.project, figures, marks, seconds, level.rooms, now.shown, now.batches, level.water
        ), view

    def is_water(self, point: Position) -> bool:
        game = self._game
        return level_meshes(game.project, game.level, game.flip_state).water.contains(point)

    def reset(self) -> None:
        """Forget the last tick's picture after a seek, which may come back to the same tick."""
        self._now = None

    def entities(self) -> Iterator[RoomEntityView]:
        """Yield the entities in the rooms that are visible in the latest snapshot."""
        return self._game.shown_entities(set(compress(self._names, self._shown.tolist())))

    def _follow_edits(self) -> tuple[LevelMeshes, LiveEntities]:
        """Return the meshes, after dropping what an edit or a flip map has made out of date."""
        game = self._game
        level = level_meshes(game.project, game.level, game.flip_state)
        if self._entities is None or level is not self._level or game.project is not self._project:
            self._entities, self._now = LiveEntities(game, level, self._entities), None
        if level is not self._level:
            self._culler = PortalCuller(level)
        self._level, self._project = level, game.project
        return level, self._entities

    def _take_snapshot(
        self, level: LevelMeshes, entities: LiveEntities, view: View, aspect: float
    ) -> _Snapshot:
        game, before = self._game, self._now
        hero = game.hero
        visible = self._culler.visible(view, aspect, game.rooms_around(hero.room) if hero else ())
        rooms, things = visible
        # While interpolating, the previous tick's rooms may be visible too.
        if before and math.dist(before.view.eye, view.eye) < _MAX_CAMERA_STEP:
            rooms, things = rooms | before.visible.rooms, things | before.visible.things
        self._names, self._shown = level.names, rooms
        figures = entities.awake(things)
        batches = [*level.props.within(things), *entities.asleep(things)]
        resting, moving = _split_by_motion(before.figures if before else {}, figures)
        return _Snapshot(game.tick, view, aspect, visible, rooms, batches, figures, resting, moving)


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
