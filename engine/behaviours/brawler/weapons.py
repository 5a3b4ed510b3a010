"""Taking up a weapon, using up its shots, and dropping it."""

from typing import Final

from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.platforms import platforms_at, top_of
from engine.sim.stage.playback import KEEPS_WEAPON, play_role, set_weapon
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

ON_HIT: Final = 0
ON_FALL: Final = 1


def take_weapon(world: StageWorld, actor: Actor, item: Actor) -> None:
    """Take up a weapon or something to throw."""
    drop_weapon(world, actor, 0)
    actor.weapon = item
    if item.traits.variety == "weapon":
        set_weapon(world, actor, item.traits.weapon_number)
        if actor.fighter.is_animal:
            actor.face(item.facing)
            world.index.move_to(actor, item.x, item.z)


def lose_weapon(world: StageWorld, actor: Actor, cause: int) -> None:
    """Drop the weapon if the model's `weaploss` says so for this cause."""
    loss = actor.traits.weapon_loss
    if not ON_FALL <= loss <= KEEPS_WEAPON or loss == cause:
        drop_weapon(world, actor, 1)


def use_shot(world: StageWorld, actor: Actor) -> None:
    """Use up one of the weapon's shots. With the last, the weapon is gone."""
    weapon = actor.weapon
    if weapon is not None and weapon.traits.shots:
        weapon.traits.shots -= 1
        if not weapon.traits.shots:
            weapon.traits.weapon_drops = 0
            drop_weapon(world, actor, 0)


def drop_weapon(world: StageWorld, actor: Actor, wear: int, keeps_model: bool = False) -> None:
    """Put down the weapon's item, with `wear` fewer drops left, and go back to the usual model."""
    weapon, actor.weapon = actor.weapon, None
    # In OpenBOR 4, only a weapon with `typeshot` or with shots left comes back.
    if (
        weapon is not None
        and not weapon.is_gone
        and (weapon.traits.counts_shots or weapon.traits.shots)
    ):
        weapon.traits.weapon_drops -= wear
        _put_down(world, actor, weapon)
    if not keeps_model:
        is_player = actor.type & flags.PLAYER
        set_weapon(
            world,
            actor,
            (world.pads[actor.player].weapon or world.stage.weapon) if is_player else 0,
        )
    if actor.traits.weapon_after_loss != -1:
        set_weapon(world, actor, actor.traits.weapon_after_loss)


def _put_down(world: StageWorld, actor: Actor, item: Actor) -> None:
    item.yaw, item.y = actor.yaw, actor.y
    world.index.move_to(item, actor.x, actor.z)
    platforms, wall = (
        platforms_at(world, actor, actor.x, actor.z),
        world.terrain.first_wall(actor.x, actor.z),
    )
    if platforms and platforms[0] is not item:
        item.floor = f32(item.floor + top_of(platforms[0]))
    elif wall is not None:
        item.floor = f32(item.floor + wall.height)
    for role in ("respawn", "spawn", "idle"):
        if play_role(world, item, role, restart=True):
            break
    if not item.traits.weapon_drops and actor.fighter.is_animal:
        world.index.change_type(item, flags.NONE)
        item.behaviour = world.behaviour("runaway animal")
    elif not item.traits.weapon_drops:
        item.effects.is_blinking, item.action = True, Action.LIE
    item.clock.next_think = world.now + 1
