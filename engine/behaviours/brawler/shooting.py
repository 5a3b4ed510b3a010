"""Throwing knives, stars and bombs. Any model can be one, whatever its entity type."""

from typing import Final

from engine.model.animation_settings import Projectile
from engine.model.base import Id
from engine.model.commands import Shoot
from engine.model.fighter_defaults import launch_height
from engine.model.loaded_models import loaded_models
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.binding import direction_for
from engine.sim.stage.gravity import toss
from engine.sim.stage.traits import (
    BASE_MAPS,
    DIES_ON_GROUND,
    GRAVITY,
    KEEPS_BASE,
    REBOUNDS,
    ROOTED,
    TERRAIN,
)
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_STAR_AHEAD: Final = 50
_OFFSCREEN_LIMIT: Final = 200
_OWN_REMAP: Final = -1


def shoot(world: StageWorld, actor: Actor, shot: Shoot) -> None:
    """Make the missile of a shoot, throw or toss frame. It uses up one of the weapon's shots."""
    settings = actor.animation.projectile
    up = float(launch_height(actor.animation))
    if shot.style == "toss":
        toss_bomb(world, actor, shot.object, settings, up)
    elif shot.style == "shoot" or shot.object or settings.ground_shot:
        throw_knife(world, actor, shot.object, settings, up)
    elif settings.star or actor.stance.is_jumping:
        if not throw_stars(world, actor, settings, up) and not settings.star:
            throw_knife(world, actor, "", settings, up)
    elif not throw_knife(world, actor, "", settings, up):
        throw_stars(world, actor, settings, up)
    actor.has_fired = True


def throw_knife(
    world: StageWorld, actor: Actor, model: Id, settings: Projectile, up: float
) -> Actor | None:
    """Throw a missile that flies straight. Without a model, it is the weapon's or the actor's."""
    fighter = actor.fighter
    carried = actor.weapon.fighter.carried_projectile if actor.weapon else ""
    flying = model or ("" if settings.ground_shot else carried or fighter.missile)
    on_ground = "" if flying else settings.ground_shot or fighter.ground_shot
    knife = _launch(world, actor, flying or on_ground or _usual_knife(world), settings, up, 0)
    if knife is None:
        return None
    traits = knife.traits
    if not knife.type & flags.PROJECTILE:
        world.index.change_type(knife, flags.SHOT if actor.type & flags.PLAYER else actor.type)
    if settings.has_owners_offense:
        traits.offenses = actor.traits.offenses
    _arm(world, knife, actor, "missile", flags.ARROW, "PROJECTILE_NORMAL")
    _recolour(knife, actor, settings.remap)
    if actor.type & flags.PLAYER and not world.setting.players_fight:
        traits.hunts, traits.hurts = traits.hunts & ~flags.PLAYER, traits.hurts & ~flags.PLAYER
    traits.offscreen_limit = traits.offscreen_limit or _OFFSCREEN_LIMIT
    traits.subject_to |= TERRAIN & ~BASE_MAPS | DIES_ON_GROUND | REBOUNDS
    traits.subject_to &= ~GRAVITY
    knife.is_spent_on_hit |= knife.fighter.spent_on_hit
    knife.floor, knife.is_effect = (
        0.0 if on_ground else f32(actor.y + up),
        knife.is_effect or bool(on_ground),
    )
    _stand_still_if_rooted(knife)
    world.scripts.fire(knife, "onspawnscript")
    return knife


def _usual_knife(world: StageWorld) -> Id:
    """Return the model `knife`, or `shot` if no stage so far has loaded that."""
    project = world.project
    stages = [project.stages[it] for it in world.progress.cleared if it in project.stages]
    for stage in [world.stage, *stages] if "knife" in project.objects else []:
        if "knife" in loaded_models(project.objects, project.options, stage.entries, stage.loads):
            return "knife"
    return "shot" if "shot" in project.objects else "knife"


def toss_bomb(
    world: StageWorld, actor: Actor, model: Id, settings: Projectile, up: float
) -> Actor | None:
    """Toss a missile that flies in an arc, and explodes on the ground or on a hit."""
    bomb = _launch(world, actor, model or _carried(actor) or actor.fighter.bomb, settings, up, 0)
    if bomb is None:
        return None
    toss(world, bomb, bomb.traits.jump_height if settings.up_speed is None else settings.up_speed)
    _arm(world, bomb, actor, "bomb", flags.BOMB, "PROJECTILE_BOMB")
    _recolour(bomb, actor, settings.remap)
    bomb.traits.subject_to |= TERRAIN | GRAVITY | DIES_ON_GROUND | REBOUNDS
    bomb.fuse, bomb.is_spent_on_hit = flags.EXPLODES_ON_GROUND | flags.EXPLODES_ON_TOUCH, False
    _stand_still_if_rooted(bomb)
    world.scripts.fire(bomb, "onspawnscript")
    return bomb


def throw_stars(world: StageWorld, actor: Actor, settings: Projectile, up: float) -> bool:
    """Throw three missiles that fall at different speeds. Return False if there is no model."""
    model = settings.star or _carried(actor) or actor.fighter.star or "star"
    for speed in settings.star_speeds:
        star = _launch(world, actor, model, settings, up, _STAR_AHEAD)
        if star is None:
            return False
        actor.stance.attacking = 0
        _arm(world, star, actor, "missile", flags.STAR, "PROJECTILE_STAR")
        star.traits.subject_to |= TERRAIN | GRAVITY
        star.is_spent_on_hit |= star.fighter.spent_on_hit
        star.vx = star.ahead(f32(speed))
        star.y = star.floor = f32(actor.y + up)
        world.scripts.fire(star, "onspawnscript")
    return True


def _carried(actor: Actor) -> Id:
    weapon = actor.weapon
    return (
        weapon.fighter.carried_projectile if weapon and weapon.traits.variety == "project" else ""
    )


def _launch(
    world: StageWorld, actor: Actor, model: Id, settings: Projectile, up: float, usual_ahead: int
) -> Actor | None:
    """Spawn a missile at the actor, turn it, and move it ahead."""
    missile = world.spawn(model, actor.x, actor.y + up, actor.z + settings.right, 1)
    if missile is not None:
        missile.face(direction_for(settings.turns, missile, actor))
        ahead = usual_ahead if settings.forward is None else settings.forward
        world.index.move_to(missile, f32(actor.x + missile.ahead(ahead)), missile.z)
    return missile


def _arm(
    world: StageWorld, missile: Actor, owner: Actor, behaviour: str, walking: int, origin: str
) -> None:
    """Turn a new actor into its owner's missile, which hits whom the owner hits."""
    traits, owners = missile.traits, owner.traits
    missile.behaviour, missile.action = world.behaviour(behaviour), Action.FREE
    missile.owner, missile.origin, missile.can_be_held = owner, origin, False
    missile.stance.attacking, missile.motion.speed_factor = flags.ACTIVE, 2.0
    traits.walking, traits.attacking = walking, flags.NO_ATTACK
    traits.hunts, traits.hurts = owners.hunts or traits.hunts, owners.hurts or traits.hurts
    traits.hurts_when_thrown = owners.hurts_when_thrown or traits.hurts_when_thrown
    traits.subject_to &= ~KEEPS_BASE


def _recolour(missile: Actor, owner: Actor, remap: int) -> None:
    if remap != _OWN_REMAP:
        number = owner.effects.remap if remap < 0 else remap
        missile.effects.set_remap(number, len(missile.object.remaps))


def _stand_still_if_rooted(missile: Actor) -> None:
    if missile.traits.subject_to & ROOTED:
        missile.traits.speed, missile.is_effect = 0.0, True
