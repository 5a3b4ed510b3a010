"""The camera that follows the hero."""

import math

from editor.render.camera import View
from engine.model.base import FULL_TURN
from engine.sim.angles import wrap
from engine.sim.entity import Entity
from engine.terrain.rooms import RoomTerrain

_DISTANCE, _RISE, _LOOK_HEIGHT = 1750, 420, 620
_SIDES = (-90, 90)
_STEPS = 32
_EASING = 0.18


class Chase:
    def __init__(self, hero: Entity) -> None:
        self._yaw, self._height, self._reach = float(hero.yaw), hero.y, 1.0

    def follow(self, hero: Entity, terrain: RoomTerrain) -> View:
        """Move one tick's worth towards the place behind the hero, and stay inside the rooms."""
        self._yaw += wrap(hero.yaw - round(self._yaw)) * _EASING
        self._height += (hero.y - self._height) * 2 * _EASING
        angle = self._yaw / FULL_TURN * math.tau
        target = (hero.x, self._height + _LOOK_HEIGHT, hero.z)
        arm = (-_DISTANCE * math.sin(angle), _RISE, -_DISTANCE * math.cos(angle))

        def along(share: float) -> tuple[float, float, float]:
            return (
                target[0] + arm[0] * share,
                target[1] + arm[1] * share,
                target[2] + arm[2] * share,
            )

        free, room = 1, hero.room
        while free < _STEPS:
            x, y, z = along((free + 1) / _STEPS)
            room, _ = terrain.locate(x, y, z, room)
            around = ((x + i, y, z + k, room) for i in _SIDES for k in _SIDES)
            if not all(terrain.floor_at(*at) < y < terrain.ceiling_at(*at) - 64 for at in around):
                break
            free += 1
        # In at once, since a wall must never come between, and out again gently.
        self._reach = min(free / _STEPS, self._reach + 0.04)
        return View(along(self._reach), target)
