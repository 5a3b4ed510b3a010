"""The game's camera: behind the hero, or where a trigger has put it."""

import math

from editor.render.camera import Position, View, between
from engine.model.base import FULL_TURN, Id
from engine.sim.angles import bearing, wrap
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import outline
from engine.sim.rooms.world import RoomWorld
from engine.terrain.rooms import RoomTerrain

_DISTANCE, _NEAREST, _RISE = 1750, 950, 420
_CLEARANCE = 90
_JOLT = 60
_STEPS, _STRIDE = 33, 3
"""A stride is shorter than the camera is wide, so the steps between matter only at a wall."""
_EASING = 0.18
_GLIDE_TICKS = 8
"""For each step of a camera action's glide."""


class Chase:
    def __init__(self, hero: RoomEntity) -> None:
        self._yaw, self._pitch, self._reach = float(hero.yaw), 0.0, 1.0
        self._height = _focus(hero)[1]
        self._eye: Position | None = None
        self._climb = self._shake = 0.0

    def follow(self, world: RoomWorld, hero: RoomEntity) -> View:
        """Move by one tick's worth."""
        framing = world.memory.camera.shown
        subject = world.state.entities.get(framing.subject)
        eye, target = self._chase(hero, subject, world.terrain)
        if viewpoint := world.level.viewpoints.get(framing.viewpoint):
            share = 1 / (1 + framing.glide * _GLIDE_TICKS)
            eye = between(self._eye or eye, viewpoint.position, share)
            target = _focus(subject) if subject else target
        is_shaken = world.memory.camera.shaken_at == world.state.tick
        self._eye, self._shake = eye, _JOLT if is_shaken else self._shake * -0.8
        return View(eye, (target[0], target[1] + self._shake, target[2]))

    def _chase(
        self, hero: RoomEntity, subject: RoomEntity | None, terrain: RoomTerrain
    ) -> tuple[Position, Position]:
        """Behind the hero, in line with what it looks at, and as far back as the rooms allow."""
        yaw = bearing(int(subject.x - hero.x), int(subject.z - hero.z)) if subject else hero.yaw
        x, y, z = _focus(hero)
        self._yaw += wrap(yaw - round(self._yaw)) * _EASING
        self._pitch += (hero.pitch / 2 - self._pitch) * _EASING
        self._height += (y - self._height) * 2 * _EASING
        room, _, floor, ceiling = terrain.probe(int(x), int(y), int(z), hero.room)
        target = (x, min(max(self._height, floor + _CLEARANCE), ceiling - _CLEARANCE), z)
        turn, tilt = (angle / FULL_TURN * math.tau for angle in (self._yaw, self._pitch))
        headroom = ceiling - target[1] - 2 * _CLEARANCE

        def behind(back: float, rise: float) -> Position:
            up = min(rise, headroom)
            return x - back * math.sin(turn), target[1] + up, z - back * math.cos(turn)

        # In at once, since a wall must never come between, and out again gently.
        back, rise = _DISTANCE * math.cos(tilt), _RISE + _DISTANCE * math.sin(tilt)
        free = _free_share(terrain, room, target, behind(back, rise))
        self._reach = min(free, self._reach + 0.04)
        back, rise = back * self._reach, rise * self._reach
        # With its back to a wall it climbs, so as not to fill the view with the hero's head.
        wanted = max(_NEAREST - math.hypot(back, rise), 0)
        self._climb += (wanted - self._climb) * _EASING
        eye = behind(back, rise + self._climb)
        if self._climb > 1:
            eye = between(target, eye, _free_share(terrain, room, target, eye))
        return eye, target


def _focus(entity: RoomEntity) -> Position:
    box = outline(entity)
    return entity.x, entity.y + box.bottom + (box.top - box.bottom) * 0.8, entity.z


def _free_share(terrain: RoomTerrain, room: Id, start: Position, end: Position) -> float:
    """How much of the way has room for the camera. It is never none, or there would be no view."""
    sides = (-_CLEARANCE, _CLEARANCE)

    def is_free(step: int) -> bool:
        nonlocal room
        x, y, z = map(int, between(start, end, step / _STEPS))
        here, _ = terrain.locate(x, y, z, room)
        around = (terrain.probe(x + i, y, z + k, here) for i in sides for k in sides)
        if is_clear := all(floor < y < ceiling - 64 for _, _, floor, ceiling in around):
            room = here
        return is_clear

    for far in range(_STRIDE, _STEPS + 1, _STRIDE):
        if not is_free(far):
            first = next((step for step in range(far - _STRIDE + 1, far) if not is_free(step)), far)
            return max(first - 1, 0.1) / _STEPS
    return 1
