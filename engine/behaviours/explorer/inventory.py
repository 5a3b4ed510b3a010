"""What the explorer carries: picking things up, its guns and ammunition, and using medipacks."""

from engine.behaviours.explorer.gun_table import GUN_TABLE
from engine.model.explorer import Gun
from engine.model.mechanism import DEFAULT_MECHANISM, Mechanism
from engine.model.objects import Object
from engine.sim.animation import change_object
from engine.sim.phrases import Phrase
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def collect(world: RoomWorld, hero: RoomEntity, obj: Object) -> None:
    """Add a pick-up to what the hero carries. A gun that it has already counts as ammunition."""
    memory, settings = hero.explorer, obj.mechanism or DEFAULT_MECHANISM
    gun = settings.gun
    if gun is None:
        memory.inventory.append(obj.id)
        return
    if rounds := GUN_TABLE[gun].rounds:
        memory.ammo[gun] = memory.ammo.get(gun, 0) + rounds
    if not (settings.is_ammo or gun_settings(world, hero, gun)):
        if not gun_settings(world, hero, memory.gun):
            memory.gun = gun
        memory.inventory.append(obj.id)
        replace_spare_guns(world, hero)


def gun_settings(world: RoomWorld, hero: RoomEntity, gun: Gun) -> Mechanism | None:
    """Return the damage, sound and looks of one of the hero's guns, or None if it lacks that gun.

    An explorer whose own object has `damage` starts with pistols.
    """
    if gun is Gun.PISTOLS and mechanism_of(hero).damage:
        return mechanism_of(hero)
    for name in hero.explorer.inventory:
        obj = world.project.objects.get(name)
        if obj and obj.mechanism and obj.mechanism.gun is gun:
            return obj.mechanism
    return None


def replace_spare_guns(world: RoomWorld, hero: RoomEntity) -> None:
    """Turn each gun in the level that the hero carries already into its ammunition."""
    for entity in world.state.entities.values():
        settings = mechanism_of(entity)
        if settings.gun is None or settings.is_ammo or entity.is_out_of_play:
            continue
        ammo = world.project.objects.get(settings.becomes)
        if ammo and gun_settings(world, hero, settings.gun):
            entity.touch()
            change_object(world, entity, world.clips_of(ammo))


def heal(world: RoomWorld, hero: RoomEntity) -> None:
    """Use the smallest medipack in the inventory on a press of Heal."""
    memory = hero.explorer
    was_healing, memory.was_healing = memory.was_healing, "heal" in world.state.buttons
    if was_healing or not memory.was_healing:
        return
    if not 0 < hero.health < hero.object.health:
        cause = "{} is unhurt" if hero.health > 0 else "{} is dead"
        record_ignored(world, hero, "heal", Phrase(cause, hero.name))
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
        record_ignored(world, hero, "heal", Phrase("{} carries no medipack", hero.name))
