"""The hero's state machine: each tick runs the controls and collision of its state."""

from engine.behaviours.explorer import water
from engine.behaviours.explorer.collision import probe_collision
from engine.behaviours.explorer.controls import no_control
from engine.behaviours.explorer.hero import TURN_DRAG, find_room, force_state
from engine.behaviours.explorer.ignored_input import check_press_goals, test_presses
from engine.behaviours.explorer.pistols import handle_pistols
from engine.behaviours.explorer.state_table import DEFAULT_ROW, STATE_TABLE
from engine.behaviours.explorer.swimming import SUBMERGED
from engine.model.angles import DEGREE, clamp, wrap
from engine.model.commands import FREE_HANDS, Command, Effect, FreeHands, Launch
from engine.model.events import EventKind
from engine.model.explorer import HEIGHT, Hands, HeroState, Medium
from engine.model.room import SECTOR
from engine.sim.entity import Status
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.rooms.behaviour import RoomBehaviour
from engine.sim.rooms.commands import start_effect
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld

_COLLISION_RANGE = 4 * SECTOR
_MAX_PITCH, _MAX_ROLL = 100 * DEGREE, 22 * DEGREE
_ROOM_PROBE_HEIGHT = {Medium.AIR: HEIGHT // 2, Medium.SURFACE: -100, Medium.WATER: 0}
"""The height, above the hero's position, of the point that decides which room it is in."""


class Explorer(RoomBehaviour):
    """The hero in rooms, whom the buttons control."""

    is_player = True
    keeps_goal = True
    steers_in_air = True

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.explorer = ExplorerMemory()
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
        water.change_medium(world, entity)
        if entity.health <= 0:
            entity.health = -1
            if not memory.death_reported:
                memory.death_reported = True
                world.report(EventKind.DEATH, entity)
        water.breathe(entity)
        _heal(world, entity)

        move = STATE_TABLE.get(entity.state, DEFAULT_ROW)
        memory.old_position = entity.point()
        memory.began_in = memory.medium
        memory.is_unpushable = move.is_unpushable or memory.medium is not Medium.AIR
        if entity.health <= 0 and move.when_dead is not None:
            test_presses(world, entity, no_control)
            entity.goal = move.when_dead
        else:
            test_presses(world, entity, move.control)
            move.control(world, entity)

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
        if memory.ignored_presses:
            check_press_goals(world, entity)
        if memory.began_in is not Medium.AIR:
            water.move_swimmer(entity)
        _collide_with_entities(world, entity)
        _collide_with_terrain(world, entity)
        find_room(world, entity, _ROOM_PROBE_HEIGHT[memory.began_in])
        handle_pistols(world, entity)

    def on_command(self, world: RoomWorld, entity: RoomEntity, command: Command) -> None:
        memory = entity.explorer
        match command:
            case Launch() if memory.jump_speed_override:
                entity.vy, memory.jump_speed_override = memory.jump_speed_override, 0
            case FreeHands():
                memory.hands = Hands.FREE
            case Effect(number) if number == FREE_HANDS:
                memory.hands = Hands.FREE
            case Effect(number):
                start_effect(world, entity, number)

    def take_damage(self, world: RoomWorld, entity: RoomEntity, damage: int) -> None:
        entity.health = max(entity.health - damage, 0)

    def hands(self, entity: RoomEntity) -> Hands:
        return entity.explorer.hands

    def is_swimming(self, entity: RoomEntity) -> bool:
        return entity.explorer.medium is not Medium.AIR


def _collide_with_entities(world: RoomWorld, hero: RoomEntity) -> None:
    """Let each nearby entity collide or interact with the hero."""
    world.memory.touches.clear()
    if hero.health > 0:
        for other in world.entities_near(hero, _COLLISION_RANGE):
            if other.status is not Status.HIDDEN:
                other.behaviour.on_hero_near(world, other, hero)


def _collide_with_terrain(world: RoomWorld, hero: RoomEntity) -> None:
    """Test for collision with the terrain, and run the responses of the hero's state."""
    move = STATE_TABLE.get(hero.state, DEFAULT_ROW)
    if move.direction is not None:
        hero.heading = wrap(hero.yaw + move.direction)
    elif move.limits is None:
        hero.heading = water.swimming_heading(hero)
    if move.grounded:
        hero.airborne, hero.vy = False, 0
    if not move.reactions:
        return
    limits = move.limits or water.LIMITS.get(hero.explorer.began_in, SUBMERGED)
    if move.limits is None and move.direction is None:
        limits = limits._replace(height=SUBMERGED.height, hang=SUBMERGED.hang)
    info = probe_collision(world, hero, limits)
    for react in move.reactions:
        if react(world, hero, info):
            break


def _heal(world: RoomWorld, hero: RoomEntity) -> None:
    """Use the smallest medipack in the inventory on a press of Heal."""
    memory = hero.explorer
    was_healing, memory.was_healing = memory.was_healing, "heal" in world.state.buttons
    if was_healing or not memory.was_healing:
        return
    if not 0 < hero.health < hero.object.health:
        record_ignored(
            world, hero, "heal", f"{hero.name} is {'unhurt' if hero.health > 0 else 'dead'}"
        )
        return
    objects = (world.project.objects.get(name) for name in memory.inventory)
    if packs := [
        (o.mechanism.heals, o.id) for o in objects if o and o.mechanism and o.mechanism.heals
    ]:
        heals, name = min(packs)
        memory.inventory.remove(name)
        hero.health = min(hero.health + heals, hero.object.health)
        clear_reason(hero, "heal")
    else:
        record_ignored(world, hero, "heal", f"{hero.name} carries no medipack")
