"""The in-game camera: follows the hero, or moves to a fixed camera set by a trigger."""

import math

from editor.render.camera import Position, View, lerp_position
from engine.game.rooms import RoomGame
from engine.game.views import (
    RoomEntityView,
)
from engine.model.angles import bearing, wrap
from engine.model.base import FULL_TURN, Id
from engine.terrain.rooms import RoomTerrain

_DISTANCE, _NEAREST, _RISE = 1750, 950, 420
_LOOKING_DISTANCE, _OVER_THE_HEAD = 1100, 290
_CLEARANCE = 90
_SHAKE = 15
_STEPS, _STRIDE = 33, 3
"""Collision samples along the camera's line. Only every third is tested until one is blocked."""
_EASING = 0.18
_TICKS_PER_SPEED_STEP = 8
"""Ticks of easing for each unit of a camera action's `glide`."""


class ChaseCamera:
    """The camera of a running room level, with easing and wall collision."""

    def __init__(self, game: RoomGame, hero: RoomEntityView) -> None:
        self._yaw, self._pitch, self._reach = float(hero.yaw), 0.0, 1.0
        self._height = _focus_point(game, hero)[1]
        self._eye: Position | None = None
        self._looking = 0.0
        """How far it has gone over to looking where the hero does, from 0 to 1."""
        self._climb = self._shake = 0.0

    def follow(self, game: RoomGame, hero: RoomEntityView, quake: int = 0) -> View:
        """Advance the camera by one tick and return its view. `quake` is a new one's strength."""
        framing = game.camera()
        subject = game.entities.get(framing.subject)
        eye, target = self._follow_hero(game, hero, subject)
        if viewpoint := game.level.viewpoints.get(framing.viewpoint):
            share = 1 / (1 + framing.glide * _TICKS_PER_SPEED_STEP)
            eye = lerp_position(self._eye or eye, viewpoint.position, share)
            target = _focus_point(game, subject) if subject else target
        self._eye, self._shake = eye, _SHAKE * quake if quake else self._shake * -0.8
        return View(eye, (target[0], target[1] + self._shake, target[2]))

    def _follow_hero(
        self, game: RoomGame, hero: RoomEntityView, subject: RoomEntityView | None
    ) -> tuple[Position, Position]:
        """Return the eye and target: behind the hero, as far back as the walls allow."""
        yaw = bearing(int(subject.x - hero.x), int(subject.z - hero.z)) if subject else hero.yaw
        (x, y, z), terrain = _focus_point(game, hero), game.terrain
        pitch, is_looking = hero.pitch // 2, False
        if (explorer := game.explorer_of(hero)) and not subject:
            yaw, is_looking = yaw + explorer.head[1] + explorer.chest[1], explorer.is_looking
            pitch += explorer.head[0] + explorer.chest[0] if is_looking else 0
            y += _OVER_THE_HEAD if is_looking or explorer.target else 0
        self._looking += (is_looking - self._looking) * _EASING
        self._yaw += wrap(yaw - round(self._yaw)) * _EASING
        self._pitch += (pitch - self._pitch) * _EASING
        self._height += (y - self._height) * 2 * _EASING
        room, _, floor, ceiling = terrain.probe(int(x), int(y), int(z), hero.room)
        target = (x, min(max(self._height, floor + _CLEARANCE), ceiling - _CLEARANCE), z)
        turn, tilt = (angle / FULL_TURN * math.tau for angle in (self._yaw, self._pitch))
        headroom = ceiling - target[1] - 2 * _CLEARANCE

        def behind(back: float, rise: float) -> Position:
            up = min(rise, headroom)
            return x - back * math.sin(turn), target[1] + up, z - back * math.cos(turn)

        # Move in at once, so that no wall blocks the view, and move out gradually.
        distance = _DISTANCE + (_LOOKING_DISTANCE - _DISTANCE) * self._looking
        back = distance * math.cos(tilt)
        rise = _RISE * (1 - self._looking) + distance * math.sin(tilt)
        free = _clear_fraction(terrain, room, target, behind(back, rise))
        self._reach = min(free, self._reach + 0.04)
        back, rise = back * self._reach, rise * self._reach
        # Against a wall, rise so that the hero's head does not fill the view.
        wanted = max(_NEAREST - math.hypot(back, rise), 0) * (1 - self._looking)
        self._climb += (wanted - self._climb) * _EASING
        eye = behind(back, rise + self._climb)
        if self._climb > 1:
            eye = lerp_position(target, eye, _clear_fraction(terrain, room, target, eye))
        # A floor or a ceiling may hold the eye back, but it still looks where the hero does.
        ahead = distance * math.cos(tilt)
        gaze = ahead * math.sin(turn), -distance * math.sin(tilt), ahead * math.cos(turn)
        seen = eye[0] + gaze[0], eye[1] + gaze[1], eye[2] + gaze[2]
        return eye, lerp_position(target, seen, self._looking)


def _focus_point(game: RoomGame, entity: RoomEntityView) -> Position:
    box = game.outline(entity)
    return entity.x, entity.y + box.bottom + (box.top - box.bottom) * 0.8, entity.z


def _clear_fraction(terrain: RoomTerrain, room: Id, start: Position, end: Position) -> float:
    """Return the fraction of a line that the camera can travel without collision. Never 0."""
    sides = (-_CLEARANCE, _CLEARANCE)

    def is_free(step: int) -> bool:
        nonlocal room
        x, y, z = map(int, lerp_position(start, end, step / _STEPS))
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
