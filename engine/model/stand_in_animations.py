"""Plain animations with the states that a behaviour asks for, for an object that lacks them.

The later games move many objects by code, and a placeholder has no animations at all.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.model.angles import QUARTER_TURN
from engine.model.animation import Animation, Frame, Keyframes, Link, Pose, Transition
from engine.model.base import Point, Table, frozen
from engine.model.cache import identity_cache
from engine.model.commands import Command, Deactivate, Shift
from engine.model.heights import SECTOR
from engine.model.mechanism import DEFAULT_MECHANISM, Mechanism
from engine.model.objects import Object, first_animation

_ZERO: Point = (0, 0, 0)


class _Place(NamedTuple):
    """How far the first bone is moved and turned from its first pose."""

    offset: Point = _ZERO
    angles: Point = _ZERO


class _Move(NamedTuple):
    """One animation: an even movement from `start` to `end`."""

    name: str
    state: int
    ticks: int = 1
    then: str = ""
    """The move that follows it. Empty repeats it."""
    changes: dict[int, str] = {}  # noqa: RUF012
    """The move that each goal state leads to."""
    start: _Place = _Place()
    end: _Place | None = None
    speed: int = 0
    at_end: tuple[Command, ...] = ()


_REST = _Place()
_DONE = (Deactivate(),)


def _two_way(opened: _Place, ticks: int) -> list[_Move]:
    return [
        _Move("shut", 0, changes={1: "opening"}),
        _Move("opening", 0, ticks, "open", end=opened),
        _Move("open", 1, changes={0: "shutting"}, start=opened),
        _Move("shutting", 1, ticks, "shut", start=opened, end=_REST),
    ]


def _lever(_: Mechanism) -> list[_Move]:
    down = _Place((0, -160, 0))
    return [
        _Move("up", 1, changes={0: "going down"}),
        _Move("going down", 0, 30, "down", end=down, at_end=_DONE),
        _Move("down", 0, changes={1: "going up"}, start=down),
        _Move("going up", 1, 30, "up", start=down, end=_REST, at_end=_DONE),
    ]


def _block(_: Mechanism) -> list[_Move]:
    def moved(name: str, state: int, ticks: int, by: int) -> _Move:
        at_end = (Shift(forward=by), Deactivate())
        return _Move(name, state, ticks, "still", end=_Place((0, 0, by)), at_end=at_end)

    still = _Move("still", 1, changes={2: "pushed", 3: "pulled"})
    return [still, moved("pushed", 2, 155, SECTOR), moved("pulled", 3, 172, -SECTOR)]


def _crumbling_floor(_: Mechanism) -> list[_Move]:
    return [
        _Move("whole", 0, changes={1: "shaking"}),
        _Move("shaking", 1, 50, "falling", end=_Place((0, -24, 0))),
        _Move("falling", 2, changes={3: "shattered"}),
        _Move("shattered", 3, at_end=_DONE),
    ]


def _falling_ceiling(row: Mechanism) -> list[_Move]:
    rest = row.resting_state
    return [
        _Move("hanging", rest, changes={rest + 1: "falling"}),
        _Move("falling", rest + 1, changes={rest + 2: "landed"}),
        _Move("landed", rest + 2, at_end=_DONE),
    ]


def _trap(row: Mechanism, ticks: int = 1, speed: int = 0) -> list[_Move]:
    rest, working = row.resting_state, row.working_state
    if rest == working:
        return [_Move("working", working, ticks, speed=speed)]
    return [
        _Move("still", rest, changes={working: "working"}),
        _Move("working", working, ticks, changes={rest: "still"}, speed=speed),
    ]


def _creature(_: Mechanism) -> list[_Move]:
    changes = {1: "stand", 2: "walk", 3: "run", 4: "attack"}
    lying = _Place(angles=(0, 0, QUARTER_TURN))
    return [
        _Move("stand", 1, changes=changes),
        _Move("walk", 2, changes=changes, speed=16),
        _Move("run", 3, changes=changes, speed=44),
        _Move("attack", 4, 30, "stand", end=_Place((0, 0, 256))),
        _Move("death", 5, 15, "dead", end=lying),
        _Move("dead", 5, start=lying, at_end=_DONE),
    ]


_MOVES: dict[str, Callable[[Mechanism], list[_Move]]] = {
    "door": lambda _: _two_way(_Place((0, 2 * SECTOR, 0)), 30),
    "trapdoor": lambda _: _two_way(_Place(angles=(QUARTER_TURN, 0, 0)), 2),
    "drawbridge": lambda _: _two_way(_Place(angles=(-QUARTER_TURN, 0, 0)), 30),
    "lever": _lever,
    "underwater lever": _lever,
    "push block": _block,
    "crumbling floor": _crumbling_floor,
    "falling ceiling": _falling_ceiling,
    "blade": _trap,
    "teeth": _trap,
    "rolling blade": lambda row: _trap(row, speed=32),
    "boulder": lambda row: _trap(row, speed=80),
    "dart emitter": lambda row: _trap(row, ticks=25),
    "dart": lambda _: [_Move("flying", 0, speed=256)],
    "creature": _creature,
}
STAND_IN_BEHAVIOURS = frozenset(_MOVES)


def lacks_animations(obj: Object) -> bool:
    """Return whether an object's animations cannot do what its behaviour asks of them."""
    row = obj.mechanism or DEFAULT_MECHANISM
    if obj.behaviour not in _MOVES or row.working_state == row.resting_state:
        return False
    if obj.behaviour == "dart":
        return not any(it.speed for it in obj.animations)
    return not any(it.transitions for it in obj.animations)


@identity_cache(keep=256)
def with_stand_in_animations(obj: Object) -> Object:
    """Return the object with plain animations made from its first pose, in place of its own."""
    make = _MOVES.get(obj.behaviour, lambda _: [_Move("still", 0)])
    pose = first_animation(obj).keyframes or _rest_pose(obj)
    moves = make(obj.mechanism or DEFAULT_MECHANISM)
    ids = {it.name: f"animation-{number}" for number, it in enumerate(moves)}
    return replace(obj, animations=Table(_animation(it, pose, ids) for it in moves))


def _rest_pose(obj: Object) -> Keyframes:
    """Return the pose with no bone turned, in the box round the first bone's mesh."""
    vertices = obj.bones[0].mesh.vertices if obj.bones else np.zeros((0, 3))
    points = vertices if len(vertices) else np.zeros((1, 3))
    bounds = np.stack([points.min(axis=0), points.max(axis=0)], axis=1).reshape(1, 6)
    return Keyframes(1, frozen([_ZERO]), frozen(np.zeros((1, len(obj.bones), 3))), frozen(bounds))


def _animation(move: _Move, pose: Keyframes, ids: dict[str, str]) -> Animation:
    places = (move.start, move.end or move.start)
    offsets = np.array([it.offset for it in places])
    angles = np.repeat(pose.angles[:1], 2, axis=0)
    angles[:, :1] += np.array([[it.angles] for it in places])
    keyframes = Keyframes(
        move.ticks,
        frozen(pose.roots[0] + offsets),
        frozen(angles),
        frozen(pose.bounds[0] + np.repeat(offsets, 2, axis=1)),
    )
    changes = {goal: to for goal, to in move.changes.items() if goal != move.state}
    return Animation(
        ids[move.name],
        move.name,
        state=move.state,
        speed=move.speed,
        next=Link(ids[move.then or move.name]),
        end_commands=move.at_end,
        transitions=tuple(Transition(n, 0, move.ticks, Link(ids[to])) for n, to in changes.items()),
        frames=tuple(Frame(Pose(tick)) for tick in range(move.ticks)),
        keyframes=keyframes if angles.size else None,
    )
