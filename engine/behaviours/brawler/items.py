"""Picking items up, as a player and as the AI."""

from typing import Final

from engine.behaviours.brawler.targets import can_take
from engine.behaviours.brawler.weapons import take_weapon
from engine.model.animation import EMPTY_BOX, Attack
from engine.model.events import EventKind
from engine.model.fighter_defaults import ticks
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.playback import play_role
from engine.sim.stage.players import add_score
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_NAME_SHOWN_TICKS: Final = 3 * SECOND
"""The ticks for which a collected item stays, so that its name is shown."""
_FOR_GOOD: Final = 1 << 40
_HELD: Final = ("weapon", "project")
_PICKED_UP: Final = Attack(EMPTY_BOX, kind="itembox")


def make_invincible(world: StageWorld, actor: Actor, seconds: float, is_hidden: bool) -> None:
    """Make an actor invincible for some seconds. It blinks, unless `is_hidden` or `seconds` < 0."""
    if time := ticks(seconds):
        effects = actor.effects
        effects.invincibility |= flags.INTANGIBLE
        effects.invincible_until, effects.is_blinking = (
            world.now + abs(time),
            (time > 0) != is_hidden,
        )


def item_in_reach(world: StageWorld, actor: Actor, by_touch: bool) -> Actor | None:
    """Return an item in reach that a player can use: of `subtype touch`, or of any other."""
    if world.index.types & flags.ITEM:
        for item in world.index.within_reach(actor, actor.x, actor.z, flags.ITEM):
            variety = item.traits.variety
            if (
                (variety == "touch") == by_touch
                and abs(actor.floor - item.y) <= (1 if by_touch else 0.1)
                and not (variety == "weapon" and actor.fighter.is_animal)
                and can_take(world, actor, item)
            ):
                return item
    return None


def start_getting(world: StageWorld, actor: Actor) -> None:
    stance = actor.stance
    actor.action, stance.is_getting, stance.idling, stance.ducking = Action.GET, True, 0, 0
    actor.stop()
    play_role(world, actor, "get")


def collect(world: StageWorld, actor: Actor, item: Actor) -> None:
    """Give a player what an item holds."""
    world.scripts.fire_for_attack(item, "didhitscript", actor, _PICKED_UP)
    actor.oppose(item)
    world.play_sound(actor, stock=_give(world, actor, item))
    _put_out_of_play(world, actor, item, item.fighter.vanishes_when_taken)


def _give(world: StageWorld, actor: Actor, item: Actor) -> str:
    """Give the first thing that an item has, or else a life, and return the name of the sound."""
    fighter, traits, weapon, pad = item.fighter, item.traits, actor.weapon, world.pads[actor.player]
    if fighter.reload and weapon is not None and weapon.traits.counts_shots:
        weapon.traits.shots += fighter.reload
    elif fighter.reload or traits.score:
        add_score(world, actor.player, traits.score)
        return "money"
    elif item.health:
        _eat(actor, item)
    elif traits.max_energy:
        actor.energy, item.energy = (
            min(actor.energy + traits.max_energy, actor.traits.max_energy),
            0,
        )
    elif item.object.name.lower() == "time":
        world.memory.time_left = world.setting.time_limit
        return "money"
    elif fighter.spawn_shield:
        make_invincible(world, actor, fighter.spawn_shield, fighter.spawn_shield_hidden)
        return "money"
    elif traits.variety in _HELD:
        take_weapon(world, actor, item)
        traits.counts_shots |= traits.variety == "weapon" and actor.traits.counts_shots
    else:
        if not fighter.credits:
            pad.lives += 1
        elif world.setting.options.own_credits:
            pad.credits += 1
        else:
            world.credits += 1
        return "1up"
    return "get"


def pick_up(world: StageWorld, actor: Actor, item: Actor) -> None:
    """Have the AI take a weapon, or eat an item."""
    variety = item.traits.variety
    if variety in _HELD:
        take_weapon(world, actor, item)
    if variety != "touch" and actor.has_role("get"):
        start_getting(world, actor)
    if variety not in _HELD:
        _eat(actor, item)
    world.scripts.fire_for_attack(item, "didhitscript", actor, _PICKED_UP)
    _put_out_of_play(world, actor, item, at_once=False)


def _put_out_of_play(world: StageWorld, actor: Actor, item: Actor, at_once: bool) -> None:
    """Hide an item. A weapon waits until it is dropped, and anything else is soon removed."""
    world.report(EventKind.PICKUP, actor, item.id)
    item.z = OUT_OF_PLAY
    if item.traits.variety in _HELD:
        item.due = item.clock.next_think = world.now + _FOR_GOOD
    else:
        item.action = Action.VANISH
        if not at_once:
            item.clock.next_think = world.now + _NAME_SHOWN_TICKS


def _eat(actor: Actor, item: Actor) -> None:
    if item.health:
        actor.health, item.health = min(actor.health + item.health, actor.max_health), 0
