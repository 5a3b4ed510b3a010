"""Picking up items on a stage."""

from engine.behaviours.brawler.actions import make_invincible
from engine.behaviours.brawler.moves import equip_weapon
from engine.model.events import EventKind
from engine.sim.stage.actor import OUT_OF_PLAY, SECOND, Action, Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.world import CLOCK_UNIT, StageWorld

_NAME_SHOWN_TICKS = 3 * SECOND
"""The ticks for which a collected item stays, so that its name is shown."""


def item_in_reach(world: StageWorld, actor: Actor, by_touch: bool) -> Actor | None:
    """Return an item in reach that the actor can use: of `subtype touch`, or else of any other."""
    if not world.index.sides["item"]:
        return None
    for item in world.index.within_reach(actor, actor.x, actor.z, ("item",)):
        fighter = item.fighter
        is_usable = fighter.variety != "weapon" or (
            0 < fighter.weapon_number <= len(actor.fighter.weapons)
            and actor.fighter.weapons[fighter.weapon_number - 1] in world.project.objects
        )
        if (fighter.variety == "touch") == by_touch and abs(item.y - actor.y) <= 1 and is_usable:
            return item
    return None


def pick_up(world: StageWorld, actor: Actor, pad: Pad, item: Actor) -> None:
    """Give the player an item's score, health, energy, time, invincibility or weapon, or a life."""
    stats, sound = item.fighter, "get"
    if stats.score:
        pad.score, sound = pad.score + stats.score, "money"
    elif item.health:
        actor.health, item.health = min(actor.health + item.health, actor.max_health), 0
    elif stats.energy:
        actor.energy = min(actor.energy + stats.energy, actor.fighter.energy)
    elif item.object.name.lower() == "time":
        world.memory.time_left = world.stage.time * CLOCK_UNIT
    elif stats.spawn_shield:
        make_invincible(world, actor, stats.spawn_shield, stats.spawn_shield_hidden)
    elif stats.variety == "weapon":
        equip_weapon(world, actor, item.object.id)
    else:
        pad.lives, sound = pad.lives + 1, "1up"
    world.play_sound(actor, stock=sound)
    world.report(EventKind.PICKUP, actor, item.id)
    item.action, item.z = Action.VANISH, OUT_OF_PLAY
    item.clock.next_think = world.state.tick + _NAME_SHOWN_TICKS
