"""What there is to draw in a running game of rooms."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from editor.render.camera import View, between
from editor.render.portal_culling import Sightlines
from editor.render.scene import (
    Figure,
    Scene,
    item_figures,
    lighting_of,
    placement_of,
    room_figures,
    water_marks,
)
from engine.behaviours.explorer.pistols import RAISED, RECOIL
from engine.model.base import Id
from engine.model.posing import pointed
from engine.sim.angles import DEGREE, QUARTER_TURN
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import Hands
from engine.sim.rooms.world import RoomWorld
from engine.terrain.rooms import RoomTerrain

_LOWERED, _KICK = 50 * DEGREE, 18 * DEGREE
_CUT, _LEAP = 700, 512
"""How far the camera and a figure may move from one picture to the next, and not have jumped."""


class _Still(NamedTuple):
    """One tick's picture."""

    tick: int
    view: View
    aspect: float
    rooms: list[Id]
    figures: dict[Id, list[Figure]]
    """Of each entity in sight."""
    resting: list[Figure]
    moving: list[tuple[Figure, Figure]]
    """Each as it was in the picture before, and as it is."""


class LiveScene:
    """Draws the rooms that can be seen, and moves smoothly from one tick's picture to the next."""

    def __init__(self, world: RoomWorld) -> None:
        self._world = world
        self._seen: dict[Id, None] = {}
        """The rooms of the latest picture."""
        self._terrain: RoomTerrain | None = None
        self._before: _Still | None = None
        self._now: _Still | None = None

    def shot(self, view: View, aspect: float, share: float = 1) -> tuple[Scene, View]:
        """`view` is that of the world's tick, and `share` how much of the way there is gone."""
        world, world = self._world, self._world
        if world.terrain is not self._terrain:
            self._lay_out(world.terrain)
        tick = world.state.tick
        if self._now is None or self._now[:3] != (tick, view, aspect):
            self._before, self._now = self._now, self._still(view, aspect, self._now)
        now = self._now
        before = self._before if self._before and share < 1 else now
        share = 1 - (1 - share) / max(now.tick - before.tick, 1)
        if math.dist(before.view.eye, view.eye) < _CUT:
            view = View(
                between(before.view.eye, view.eye, share),
                between(before.view.target, view.target, share),
            )
        figures = [*now.resting, *(_tween(old, new, share) for old, new in now.moving)]
        seconds = tick / world.rules.tick_rate
        return Scene(world.project, figures, (self._water,), seconds), view

    def entities(self) -> Iterator[RoomEntity]:
        """Those in the latest picture."""
        state, world, seen = self._world.state, self._world, self._seen
        for entity in state.entities.values():
            if (entity.room in seen or entity is state.hero) and world.is_shown(entity):
                yield entity

    def _still(self, view: View, aspect: float, before: _Still | None) -> _Still:
        state, world = self._world.state, self._world
        near = world.rooms_around(state.hero.room) if state.hero else ()
        rooms = self._sightlines.rooms_seen(view, aspect, near)
        # On the way from the tick before, that tick's rooms may be in sight too.
        is_passing = before is not None and math.dist(before.view.eye, view.eye) < _CUT
        self._seen = dict.fromkeys((*rooms, *(before.rooms if before and is_passing else ())))
        resting = [figure for room in self._seen for figure in self._room_figures(room)]
        figures = {entity.id: self._figures_of(entity) for entity in self.entities()}
        moving = []
        for name, own in figures.items():
            old = before.figures.get(name, own) if before else own
            if old is own or len(old) != len(own):
                resting += own
                continue
            for pair in zip(old, own, strict=True):
                if _glides(*pair):
                    moving.append(pair)
                else:
                    resting.append(pair[1])
        return _Still(state.tick, view, aspect, rooms, figures, resting, moving)

    def _lay_out(self, terrain: RoomTerrain) -> None:
        """The world makes new terrain after every edit, flip and rewind."""
        if self._terrain is None or self._terrain.rooms is not terrain.rooms:
            self._sightlines = Sightlines(terrain.rooms)
            self._water = water_marks(*terrain.rooms.items())
        self._terrain, self._now = terrain, None
        self._rooms: dict[Id, list[Figure]] = {}
        self._latest: dict[Id, tuple[object, list[Figure]]] = {}

    def _figures_of(self, entity: RoomEntity) -> list[Figure]:
        """Most entities are asleep, and keep the figures that they had."""
        place = (entity.x, entity.y, entity.z, entity.yaw, entity.pitch, entity.roll, entity.room)
        look = (place, entity.animation.id, entity.frame)
        latest = self._latest.get(entity.id)
        if latest is None or latest[0] != look or entity is self._world.state.hero:
            latest = self._latest[entity.id] = look, list(_entity_figures(self._world, entity))
        return latest[1]

    def _room_figures(self, room: Id) -> list[Figure]:
        if room not in self._rooms:
            layout = self._world.terrain.rooms
            self._rooms[room] = list(room_figures(self._world.project, layout, {room}))
        return self._rooms[room]


def _glides(old: Figure, new: Figure) -> bool:
    """One that has been turned round or put elsewhere is not seen on its way."""
    if old.shape is not new.shape or (old.placement is new.placement and old.pose is new.pose):
        return False
    changes = np.abs(new.placement - old.placement).max(axis=0).tolist()
    return bool(changes[3] <= _LEAP and max(changes[:3]) <= np.abs(new.placement[:3, :3]).max())


def _tween(old: Figure, new: Figure, share: float) -> Figure:
    if share == 1:
        return new
    pose = new.pose
    if pose is not None and old.pose is not None:
        pose = old.pose + (pose - old.pose) * share
    placement = old.placement + (new.placement - old.placement) * share
    return Figure(new.shape, placement, pose, new.light, new.tint, new.faces_camera)


def _entity_figures(world: RoomWorld, entity: RoomEntity) -> Iterator[Figure]:
    hooks = entity.behaviour
    if not hooks.is_drawn:
        return
    obj, item = entity.object, world.level.items.get(entity.id)
    at = (entity.x, entity.y, entity.z)
    lit = lighting_of(world.terrain.rooms.get(entity.room), at, item.light if item else None)
    placement = placement_of(at, entity.yaw, obj.scale, entity.pitch, entity.roll)
    plain = item_figures(obj, entity.animation, entity.current_frame, placement, *lit)
    if hooks.hands(entity) in (Hands.FREE, Hands.BUSY):
        yield from plain
    else:
        yield from (each for figure in plain for each in _armed(world, entity, figure))


def _armed(world: RoomWorld, hero: RoomEntity, figure: Figure) -> Iterator[Figure]:
    """Its arms point where they aim, and each ends in the like-named bone of its row's partner."""
    bones, row, pose = hero.object.bones, mechanism_of(hero), figure.pose
    pistols = world.project.objects.get(row.partner)
    held = {bone.name: bone.mesh for bone in pistols.bones} if pistols else {}
    for arm, shoulder in zip(hero.explorer.arms, row.arms, strict=False):
        if pose is not None and 0 <= shoulder < len(bones):
            droop = _LOWERED * (RAISED - arm.raised) // RAISED - _KICK * arm.recoil // RECOIL
            angles = (arm.pitch + droop - QUARTER_TURN, arm.yaw, 0)
            pose, hand = pointed(bones, pose, shoulder, angles)
            if mesh := held.get(bones[hand].name):
                yield figure._replace(
                    shape=mesh, placement=figure.placement @ pose[hand], pose=None
                )
    yield figure._replace(pose=pose)
