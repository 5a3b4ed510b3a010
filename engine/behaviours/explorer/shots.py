"""Firing one of the explorer's guns: ammunition, spread, and what a bullet hits."""

from engine.behaviours.explorer.gun_table import GunType
from engine.behaviours.explorer.inventory import gun_settings
from engine.model.angles import divide, times
from engine.model.effects import EMPTY_GUN_SOUND
from engine.model.events import EventKind
from engine.model.explorer import Gun, Hands
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rng import RANGE
from engine.sim.rooms.combat import hit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import is_in_line_of_fire
from engine.sim.rooms.memory import Arm
from engine.sim.rooms.world import RoomWorld


def fire(
    world: RoomWorld, hero: RoomEntity, gun: GunType, arm: Arm, target: RoomEntity | None
) -> None:
    """Pull one trigger. A bullet can hit only the target, and no wall stops it."""
    memory = hero.explorer
    settings = gun_settings(world, hero, memory.gun) or DEFAULT_MECHANISM
    is_loaded = not gun.rounds or memory.ammo.get(memory.gun, 0) > 0
    arm.recoil = gun.recoil_time
    if is_loaded:
        arm.flash = gun.flash_time
        if gun.rounds:
            memory.ammo[memory.gun] -= 1
        if settings.sound:
            world.report(EventKind.SOUND, hero, settings.sound)
    else:
        _run_out(world, hero)
    muzzle = hero.point(gun.height)
    for _ in range(gun.pellets):
        yaw, pitch = hero.yaw + arm.yaw, arm.pitch
        # The game scatters the pellets even of a gun that is empty.
        if gun.scatter:
            yaw += _stray(world, gun.scatter)
            pitch -= _stray(world, gun.scatter)
        if is_loaded:
            pitch -= _stray(world, gun.inaccuracy)
            yaw += _stray(world, gun.inaccuracy)
            if target and target.health > 0 and is_in_line_of_fire(target, muzzle, pitch, yaw):
                hit(world, hero, target, settings.damage)
                hero.already_hit.discard(target.id)


def _run_out(world: RoomWorld, hero: RoomEntity) -> None:
    """Change to the pistols, or without any put the empty gun away."""
    memory = hero.explorer
    world.report(EventKind.SOUND, hero, EMPTY_GUN_SOUND)
    record_ignored(world, hero, "action", Phrase("the {} ran out of ammunition", memory.gun))
    if gun_settings(world, hero, Gun.PISTOLS):
        memory.wanted_gun = Gun.PISTOLS
    else:
        memory.hands = Hands.HOLSTERING


def _stray(world: RoomWorld, spread: int) -> int:
    return divide(times(spread, world.state.rng.roll() - RANGE // 2), 2 * RANGE)
