"""The bench as a long room."""

from collections.abc import Set
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from editor.animate.bench.trial import DUMMY, DUMMYS_HEALTH, Figure, Fixture, Rig, Trial
from engine.behaviours.explorer.hero import HEIGHT, RADIUS
from engine.behaviours.explorer.moves import MOVES, UNLISTED
from engine.behaviours.explorer.states import Stance
from engine.model.animation import Animation, Box, Frame, Link, Sprite
from engine.model.base import Id, Table, frozen
from engine.model.commands import Launch
from engine.model.level import Item, Level
from engine.model.memo import by_identity
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import CLICK, SECTOR, Flag, Room
from engine.play import play
from engine.sim.angles import HALF_TURN
from engine.sim.animation import enter, start
from engine.sim.entity import Entity
from engine.sim.room_behaviour import hooks_of, wake

_WIDTH, _LENGTH, _EDGE = 7, 44, 16
"""In sectors. The fixture always begins at `_EDGE`, and the object starts as far short of it."""
_CEILING, _PIT = 48, -16
_LONGEST_RUN_UP = 3
_DROP = 2 * SECTOR

_HELD: dict[int, set[str]] = {
    Stance.WALK: {"forward", "walk"},
    Stance.RUN: {"forward"},
    Stance.WALK_BACK: {"back", "walk"},
    Stance.TURN_LEFT: {"left"},
    Stance.TURN_RIGHT: {"right"},
    Stance.STEP_LEFT: {"step_left"},
    Stance.STEP_RIGHT: {"step_right"},
    Stance.SWIM: {"jump"},
    **{stance: {"action"} for stance in (Stance.REACH, Stance.JUMP_UP, Stance.HANG)},
}
"""The buttons that keep an explorer in a state."""
_IN_THE_AIR = {
    *(Stance.JUMP_FORWARD, Stance.JUMP_BACK, Stance.JUMP_LEFT, Stance.JUMP_RIGHT, Stance.JUMP_UP),
    *(Stance.REACH, Stance.FALL_BACK, Stance.FAST_FALL, Stance.SWAN_DIVE, Stance.FAST_DIVE),
}
_BODY = Box(-RADIUS, RADIUS, 0, HEIGHT, -RADIUS, RADIUS)
_STANDING = Animation(
    "stand",
    "stand",
    state=Stance.STAND,
    next=Link("stand"),
    frames=(Frame(Sprite(""), 1, (_BODY,)),),
)
_POST = Object(DUMMY, "Dummy", animations=Table([_STANDING]))


class RoomTrial(Trial):
    """The dummy of anything but an explorer is the hero, which is what the buttons drive."""

    stature, is_scaled = HEIGHT, True

    def __init__(self, project: Project, rig: Rig) -> None:
        super().__init__(rig)
        rig, kind = self.rig, project.objects[rig.object]
        animation = kind.animations[rig.animation]
        self._is_explorer = kind.behaviour == "explorer"
        self._z = _EDGE * SECTOR - int(rig.edge)
        is_wet = not rig.is_driven and self._is_explorer and _is_stroke(animation)
        level = _level(rig, self._z, is_wet or bool(kind.species and kind.species.swims))
        self.world = world = play(self.dressed(project, level), level.id)
        self.subject = entity = world.state.entities[kind.id]
        entity.yaw = 0
        if is_wet or (kind.species and kind.species.fly):
            entity.y += HEIGHT
        if not self._is_explorer:
            hooks_of(entity).rouse(world, entity)
            wake(world, entity)
        self._held: Set[str] = frozenset()
        if not rig.is_driven:
            self._begin(animation)

    @classmethod
    def buildable(cls, rig: Rig) -> Rig:
        rig, step = super().buildable(rig), SECTOR if rig.fixture is Fixture.PIT else CLICK
        return rig._replace(size=max(round(rig.size / step), 1) * step)

    def dressed(self, project: Project, level: Level | None = None) -> Project:
        hero = next((it for it in project.objects if it.behaviour == "explorer"), _POST)
        dummy = _dummy(hero, "" if self._is_explorer else "explorer")
        levels = Table([level]) if level else self.world.project.levels
        return replace(project, levels=levels, objects=project.objects.put(dummy))

    def cue(self) -> Set[str]:
        return self._held

    def figure(self, entity: Entity) -> Figure:
        place = entity.z - self._z, entity.y
        return Figure(entity.object, entity.animation, entity.frame, *place, entity.yaw)

    def motion(self) -> tuple[float, bool]:
        return self.subject.speed, self.subject.airborne

    def _begin(self, animation: Animation) -> None:
        world, entity = self.world, self.subject
        first = _run_up(entity.object, animation)
        if self._is_explorer:
            self._held = _HELD.get(animation.state, set())
            if animation.state in _IN_THE_AIR and not _takes_off(entity.object, first):
                entity.y, entity.airborne = entity.y + _DROP, True
        elif entity.object.species and not _is_attack(entity.object, animation):
            world.state.hero = None  # or it would leave the move, to hunt
        start(world, entity, first)
        entity.goal = first.state
        enter(world, entity, 0)


def _is_stroke(animation: Animation) -> bool:
    move = MOVES.get(animation.state, UNLISTED)
    return move.limits is None and move.direction is None


def _is_attack(kind: Object, animation: Animation) -> bool:
    strikes = kind.species.strikes if kind.species else ()
    has_boxes = any(frame.attacks for frame in animation.frames)
    return has_boxes or any(strike.state == animation.state for strike in strikes)


def _launches(animation: Animation) -> bool:
    commands = (*animation.end_commands, *(c for f in animation.frames for c in f.commands))
    return animation.jumpframe is not None or any(isinstance(it, Launch) for it in commands)


def _takes_off(kind: Object, animation: Animation | None) -> bool:
    """It, or one that it soon runs into."""
    for _ in range(_LONGEST_RUN_UP):
        if animation is None or _launches(animation):
            break
        animation = kind.animations.get(animation.next.animation) if animation.next else None
    return animation is not None and _launches(animation)


def _run_up(kind: Object, animation: Animation) -> Animation:
    """A flight is begun from the take-off that runs into it."""
    wanted = {animation.id}
    for _ in range(0 if _launches(animation) else _LONGEST_RUN_UP):
        before = [
            each
            for each in kind.animations
            if each.next and each.next.animation in wanted
            if each.frames and each.state == animation.state
        ]
        if found := next(filter(_launches, before), None):
            return found
        wanted = {each.id for each in before}
    return animation


@by_identity(keep=2)
def _dummy(model: Object, behaviour: str) -> Object:
    """It begins in its first animation."""
    standing = model.roles.get("stand") or _STANDING
    model = _POST if standing is _STANDING else model
    animations = Table([standing, *model.animations])
    fields = {"name": "Dummy", "behaviour": behaviour, "health": DUMMYS_HEALTH}
    return replace(model, id=DUMMY, animations=animations, **fields)


def _level(rig: Rig, z: int, is_wet: bool) -> Level:
    return _furnished(_room(rig.fixture, int(rig.size), is_wet), rig.object, z, rig.dummy)


@by_identity(keep=4)
def _furnished(room: Room, subject: Id, z: int, dummy: float | None) -> Level:
    def item(kind: Id, along: int, yaw: int) -> Item:
        x = _WIDTH * SECTOR // 2
        floor = int(room.floor[room.cell_at(x, along)]) * CLICK
        return Item(kind, kind, kind, room.id, (x, floor, along), yaw)

    items = [item(subject, z, 0)]
    if dummy is not None:
        items.append(item(DUMMY, z + int(dummy), HALF_TURN if dummy >= 0 else 0))
    return Level("bench", "Bench", Table([room]), Table(items))


@lru_cache(maxsize=4)
def _room(fixture: Fixture, size: int, is_wet: bool) -> Room:
    floor, ceiling = np.zeros((_WIDTH, _LENGTH)), np.full((_WIDTH, _LENGTH), _CEILING)
    if fixture is Fixture.LEDGE:
        floor[:, _EDGE:] = size // CLICK
    elif fixture is Fixture.PIT:
        floor[:, _EDGE : _EDGE + size // SECTOR] = _PIT
    elif fixture is Fixture.CEILING:
        ceiling[:, _EDGE:] = size // CLICK
    flags = np.pad(np.zeros((_WIDTH - 2, _LENGTH - 2)), 1, constant_values=int(Flag.WALL))
    level = frozen(np.zeros((_WIDTH, _LENGTH, 2)))
    heights = frozen(floor), frozen(ceiling)
    return Room("bench", "Bench", 0, 0, *heights, level, level, frozen(flags), water=is_wet)
