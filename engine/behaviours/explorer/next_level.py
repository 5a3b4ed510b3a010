"""Playing on to a project's next level, with what the hero carries."""

from engine.behaviours.explorer.guns import take_in_hand
from engine.behaviours.explorer.inventory import gun_settings, replace_spare_guns
from engine.model.explorer import Hands
from engine.model.project import level_after
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld


def play_on(world: RoomWorld) -> None:
    """Enter the next level, at the start of the tick after one was finished."""
    if not world.is_finished or world.state.ended:
        return
    level, before = level_after(world.project, world.level.id), world.state.hero
    if level is None:  # It has been deleted since.
        world.state.ended = True
        return
    world.enter_level(level)
    hero = world.state.hero
    if before is not None and hero is not None and isinstance(before.memory, ExplorerMemory):
        _carry_over(world, before.memory, hero)


def _carry_over(world: RoomWorld, before: ExplorerMemory, hero: RoomEntity) -> None:
    """Hand on guns, ammunition, medipacks and scions. A gun that was ready to fire still is."""
    memory = hero.explorer
    for name in before.inventory:
        obj = world.project.objects.get(name)
        row = obj.mechanism if obj else None
        if row and (row.gun or row.heals or row.carries_over):
            memory.inventory.append(name)
    memory.ammo = before.ammo.copy()
    if gun_settings(world, hero, before.gun):
        memory.gun = before.gun
        if before.hands is Hands.ARMED:
            take_in_hand(memory)
    replace_spare_guns(world, hero)
