"""The heroine's double, which mirrors her until it is led over a pit."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.model.angles import HALF_TURN, wrap
from engine.model.borrowed_body import with_moves
from engine.model.events import EventKind
from engine.model.explorer import HeroState
from engine.model.heights import SECTOR
from engine.sim.animation import start_animation
from engine.sim.clips import Clip
from engine.sim.rooms.behaviour import RoomBehaviour, explain_activation
from engine.sim.rooms.combat import hit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import MechanismMemory
from engine.sim.rooms.movement import apply_velocity
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld

_WOUND_FACTOR: Final = 10
_FIRST_DROP: Final = 50


class Double(RoomBehaviour):
    """Copies the hero's moves on the opposite side of the middle of the room that it is placed in.

    Each wound that it takes costs the hero ten times as much.
    """

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.memory = MechanismMemory()
        grid = world.terrain.grid(entity.room)
        x, z = 2 * grid.x + grid.width, 2 * grid.z + grid.depth
        entity.device.old_position = x * SECTOR // 2, 0, z * SECTOR // 2

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero = world.state.hero
        if hero is not None and (lost := entity.object.health - entity.health) > 0:
            entity.health += lost
            hit(world, entity, hero, lost * _WOUND_FACTOR)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero = world.state.hero
        if entity.device.is_moving:
            _fall(world, entity)
        elif hero is not None:
            _mirror(world, entity, hero)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero, margin=0)

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield from super().explain(world, entity)
        if entity.device.is_moving:
            yield f"{entity.name} has fallen into a pit"
        elif entity.id in world.state.active:
            yield f"{entity.name} mirrors the hero until its floor is a sector lower than hers"
        else:
            yield from explain_activation(world, entity)


def _mirror(world: RoomWorld, double: RoomEntity, hero: RoomEntity) -> None:
    middle, terrain = double.device.old_position, world.terrain
    double.x, double.y, double.z = 2 * middle[0] - hero.x, hero.y, 2 * middle[2] - hero.z
    double.yaw, double.pitch, double.roll = wrap(hero.yaw - HALF_TURN), hero.pitch, hero.roll
    double.floor = terrain.floor_at(double.x, double.y, double.z, double.room)
    double.room, double.speed = hero.room, 0
    own = world.project.objects.get(double.object.id)
    if own is not None and own.bones and hero.object.bones:
        double.clips = world.clips_of(with_moves(own, hero.object))
    _pose(world, double, double.clips.by_id(hero.animation.id), hero.frame)
    double.wait = 0
    ground = terrain.floor_at(hero.x, hero.y, hero.z, hero.room)
    if double.floor <= ground - SECTOR and not hero.airborne:
        double.device.is_moving = double.airborne = True
        double.y, double.vy = double.y - _FIRST_DROP, 0
        _pose(world, double, double.clips.by_role("fall"), 0)
        apply_velocity(world, double)
        _fall(world, double)


def _fall(world: RoomWorld, double: RoomEntity) -> None:
    """Drop the double to the floor, where it dies. It sets off the heavy triggers under it."""
    double.floor = world.terrain.floor_at(double.x, double.y, double.z, double.room)
    if double.airborne and double.y <= double.floor:
        double.y, double.vy, double.airborne = double.floor, 0, False
        double.room = world.terrain.locate(double.x, double.y + 1, double.z, double.room)[0]
        _pose(world, double, double.clips.by_role("death"), 0)
        double.state = double.goal = HeroState.DEATH
        world.report(EventKind.DEATH, double)
    check_trigger(world, double)


def _pose(world: RoomWorld, double: RoomEntity, clip: Clip | None, frame: int) -> None:
    """Show a frame of an animation, if the double has it, and keep its state."""
    if clip is not None:
        state = double.state
        start_animation(world, double, clip, frame)
        double.state = state
