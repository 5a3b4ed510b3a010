"""The hero's state machine: each tick runs the controls and collision of its state."""

from typing import Final

from engine.behaviours.explorer import quicksand, running, wading, water
from engine.behaviours.explorer.collision import probe_collision
from engine.behaviours.explorer.controls import no_control
from engine.behaviours.explorer.guns import choose_gun, handle_guns
from engine.behaviours.explorer.hero import TURN_DRAG, find_room, force_state
from engine.behaviours.explorer.ignored_input import check_press_goals, test_presses
from engine.behaviours.explorer.inventory import heal
from engine.behaviours.explorer.later_states import LATER_STATE_TABLE, WADING_STATE_TABLE
from engine.behaviours.explorer.looking import relax_head
from engine.behaviours.explorer.state_table import DEFAULT_ROW, STATE_TABLE, StateRow
from engine.model.angles import DEGREE, clamp, wrap
from engine.model.commands import Command, Effect, FreeHands, Launch, Shift
from engine.model.events import EventKind
from engine.model.explorer import HEIGHT, Hands, HeroState, Medium
from engine.model.figure import Figure
from engine.model.heights import SECTOR
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import RoomBehaviour, mechanism_of
from engine.sim.rooms.commands import start_effect
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.fire import burn, flame_position
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld

_COLLISION_RANGE: Final = 4 * SECTOR
_MAX_PITCH: Final = 100 * DEGREE
_MAX_ROLL: Final = 22 * DEGREE


class Explorer(RoomBehaviour):
    """The hero in rooms, whom the buttons control."""

    is_player = True
    keeps_goal = True
    steers_in_air = True

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.memory = ExplorerMemory()
        entity.heading = 0
        is_wet = world.terrain.is_water(entity.room)
        if is_wet and force_state(world, entity, HeroState.FLOAT, "float"):
            entity.explorer.medium = Medium.WATER
        else:
            force_state(world, entity, HeroState.STAND, "stand")

    def on_triggered(self, world: RoomWorld, entity: RoomEntity) -> None:
        """Do nothing: a second explorer in a level is never updated."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory = entity.explorer
        if memory.flames or memory.new_flames:
            burn(world, entity)
        if world.has_later_moves:
            wading.change_medium(world, entity)
            running.recover_stamina(entity)
        else:
            water.change_medium(world, entity)
        if entity.health <= 0:
            entity.health = -1
            if not memory.death_reported:
                memory.death_reported = True
                world.report(EventKind.DEATH, entity)
        if memory.is_in_quicksand:
            quicksand.breathe(entity)
        else:
            water.breathe(entity)
        heal(world, entity)
        choose_gun(world, entity)

        table = _later_table(entity) if world.has_later_moves else STATE_TABLE
        move = table.get(entity.state, DEFAULT_ROW)
        memory.old_position = entity.point()
        memory.began_in, memory.is_looking = memory.medium, False
        memory.is_unpushable = move.is_unpushable or memory.medium is not Medium.AIR
        if entity.health <= 0 and move.when_dead is not None:
            test_presses(world, entity, no_control)
            entity.goal = move.when_dead
        else:
            test_presses(world, entity, move.control)
            move.control(world, entity)
        relax_head(memory)

        if memory.began_in is Medium.AIR:
            entity.roll -= clamp(entity.roll, DEGREE)
            memory.turn_rate -= clamp(memory.turn_rate, TURN_DRAG)
            entity.yaw = wrap(entity.yaw + memory.turn_rate)
        else:
            entity.roll = clamp(entity.roll - clamp(entity.roll, 2 * DEGREE), _MAX_ROLL)
            entity.pitch = clamp(entity.pitch, _MAX_PITCH)
            water.apply_current(world, entity)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        memory = entity.explorer
        if len(memory.ignored_presses):
            check_press_goals(world, entity)
        if memory.began_in is not Medium.AIR:
            water.move_swimmer(entity)
        elif memory.is_in_quicksand:
            quicksand.slow_down(entity)
        _collide_with_entities(world, entity)
        _collide_with_terrain(world, entity)
        find_room(world, entity, _room_probe_height(memory.began_in))
        handle_guns(world, entity)

    def on_command(self, world: RoomWorld, entity: RoomEntity, command: Command) -> None:
        memory = entity.explorer
        if isinstance(command, Launch) and memory.jump_speed_override:
            entity.vy, memory.jump_speed_override = memory.jump_speed_override, 0
        elif isinstance(command, Effect):
            start_effect(world, entity, command.number)
        elif isinstance(command, FreeHands):
            memory.hands = Hands.FREE
        elif isinstance(command, Shift) and command.up > 0:
            _rise_through_portal(world, entity)

    def take_damage(self, world: RoomWorld, entity: RoomEntity, damage: int) -> None:
        entity.health = max(entity.health - damage, 0)

    def figures(self, world: RoomWorld, entity: RoomEntity) -> list[Figure]:
        look, tick = mechanism_of(entity).flame, world.state.tick
        flames = entity.explorer.flames
        return [Figure(look, flame_position(entity, bone), tick + bone) for bone, _ in flames]

    def hands(self, entity: RoomEntity) -> Hands:
        return entity.explorer.hands

    def is_swimming(self, entity: RoomEntity) -> bool:
        return entity.explorer.medium is not Medium.AIR


def _later_table(hero: RoomEntity) -> dict[int, StateRow]:
    return WADING_STATE_TABLE if hero.explorer.depth else LATER_STATE_TABLE


def _room_probe_height(medium: Medium) -> int:
    """Return the height, above the hero's position, of the point that decides its room."""
    return HEIGHT // 2 if medium is Medium.AIR else -100 if medium is Medium.SURFACE else 0


def _rise_through_portal(world: RoomWorld, hero: RoomEntity) -> None:
    """Find the room of a hero that one shift has taken both up and onto a ledge over its room."""
    terrain, middle = world.terrain, hero.y + HEIGHT // 2
    if terrain.ceiling_at(hero.x, middle, hero.z, hero.room) < middle:
        old_x, _, old_z = hero.explorer.old_position
        hero.room, _ = terrain.locate(old_x, middle, old_z, hero.room)


def _collide_with_entities(world: RoomWorld, hero: RoomEntity) -> None:
    """Let each nearby entity collide or interact with the hero."""
    if len(world.memory.touches):
        world.memory.touches.clear()
    if hero.health <= 0:
        return
    for residents in world.index.room(hero.room).neighbours:
        for other in residents.entities:
            if hero.is_near(other, _COLLISION_RANGE) and other.status is not Status.HIDDEN:
                other.touch()
                other.behaviour.on_hero_near(world, other, hero)


def _collide_with_terrain(world: RoomWorld, hero: RoomEntity) -> None:
    """Test for collision with the terrain, and run the responses of the hero's state."""
    table = _later_table(hero) if world.has_later_moves else STATE_TABLE
    move = table.get(hero.state, DEFAULT_ROW)
    if move.direction is not None:
        hero.heading = wrap(hero.yaw + move.direction)
    elif move.limits is None:
        hero.heading = water.swimming_heading(hero)
    if move.grounded:
        hero.airborne, hero.vy = False, 0
    if not move.reactions:
        return
    limits = move.limits or water.limits_in(hero.explorer.began_in, move.direction is None)
    info = probe_collision(world, hero, limits)
    for react in move.reactions:
        if react(world, hero, info):
            break
