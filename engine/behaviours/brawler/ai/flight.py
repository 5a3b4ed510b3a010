"""The `aimove`s that do not walk: biker, arrow, star and bomb."""

from typing import Final

from engine.behaviours.brawler.gaits import walk
from engine.behaviours.brawler.reactions import show_fall
from engine.behaviours.brawler.targets import find_homing_target
from engine.model.animation import EMPTY_BOX, Attack
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.platforms import blocking_platform
from engine.sim.stage.playback import play_role
from engine.sim.stage.traits import (
    DIES_ON_GROUND,
    FALLS_FIRST,
    GRAVITY,
    KEEPS_BASE,
    NEVER_TURNS,
    PLATFORMS,
    PLAYS_DEATH,
    REBOUNDS,
    ROOTED,
    TERRAIN,
    VANISHES,
    WALLS,
)
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

FLIGHTS: Final = flags.BIKER | flags.ARROW | flags.STAR | flags.BOMB

_TURNS_ROUND_AT: Final = 200
_STAR_LIMIT: Final = 80
_CRASH: Final = Attack(EMPTY_BOX, knockdown=10000)


def fly(world: StageWorld, actor: Actor) -> None:
    walking = actor.traits.walking
    if walking & flags.BIKER:
        _ride(world, actor)
    elif walking & flags.ARROW:
        _fly_straight(world, actor)
    elif walking & flags.STAR:
        _fall_as_star(world, actor)
    elif not (_rebound(world, actor) or _detonate(world, actor)):
        actor.vx = actor.ahead(actor.traits.speed)


def is_off_screen(world: StageWorld, actor: Actor, margin: int) -> bool:
    along = actor.x - world.memory.camera_x
    return not -margin <= along <= world.terrain.screen_width + margin


def start_riding(world: StageWorld, actor: Actor) -> None:
    """Give a biker its speed, or a random one if it has none."""
    actor.vx = actor.ahead(actor.traits.speed or f32(1.7 + world.state.rng.fraction(f32(0.6))))


def _ride(world: StageWorld, actor: Actor) -> None:
    """Turn a biker round once it is well off the screen, at a random depth."""
    terrain = world.terrain
    if (
        is_off_screen(world, actor, _TURNS_ROUND_AT)
        and actor.ahead(actor.x - world.memory.camera_x) > 0
    ):
        actor.turn_round()
        actor.combo.attack_id = 0
        actor.z = f32(terrain.far + world.state.rng.fraction(terrain.near - terrain.far))
        world.play_sound(actor, stock="bike")
        start_riding(world, actor)


def _fly_straight(world: StageWorld, actor: Actor) -> None:
    traits = actor.traits
    if traits.variety == "chase" or traits.walking & flags.CHASE:
        _home_in(world, actor)
    else:
        actor.vx = actor.ahead(traits.speed)
        if not actor.motion.is_steered:
            actor.vy = actor.vz = 0.0
    _rebound(world, actor)
    is_down = actor.motion.platform is not None or actor.y <= actor.floor
    if traits.subject_to & DIES_ON_GROUND and is_down and world.combat.ground_stops_missiles:
        _crash(world, actor)


def _home_in(world: StageWorld, actor: Actor) -> None:
    traits, target = actor.traits, find_homing_target(world, actor)
    if target is not None:
        if not traits.subject_to & NEVER_TURNS:
            actor.face_actor(target)
        vx, vz = speeds_towards(actor, target)
        actor.vx, actor.vz = actor.ahead(abs(vx)), vz
    elif not (actor.vx or actor.vz):
        actor.vx = actor.ahead(traits.speed)
    if traits.subject_to & ROOTED:
        return
    role = "" if target is None or target.z == actor.z else "up" if actor.z > target.z else "down"
    if actor.has_role(role) or actor.has_role("walk"):
        walk(world, actor, role if actor.has_role(role) else "walk")
    else:
        play_role(world, actor, "idle")


def speeds_towards(actor: Actor, target: Actor) -> tuple[float, float]:
    """Return the X and Z speeds with which an actor hurries straight to another."""
    across, deep = f32(target.x - actor.x), f32(target.z - actor.z)
    speed, whole = f32(actor.traits.speed * 1.5), f32(abs(across) + abs(deep))
    if not whole:
        return 0.0, 0.0
    return f32(f32(speed * across) / whole), f32(f32(speed * deep) / whole)


def _fall_as_star(world: StageWorld, actor: Actor) -> None:
    death = actor.traits.death
    if is_off_screen(world, actor, _STAR_LIMIT) or (actor.y <= actor.floor and death & PLAYS_DEATH):
        world.kill(actor, "STAR_OUT_OF_BOUNDS")
        return
    _rebound(world, actor)
    if actor.motion.platform is not None or actor.y <= actor.floor:
        actor.action, actor.is_dead, actor.health = Action.LIE, True, 0
        if death & FALLS_FIRST and death & VANISHES:
            actor.animating = False


def _is_blocked(world: StageWorld, actor: Actor) -> bool:
    subject_to = actor.traits.subject_to
    wall = world.terrain.first_wall(actor.x, actor.z) if subject_to & WALLS else None
    if wall is not None and actor.y < wall.height:
        return True
    return bool(subject_to & PLATFORMS and blocking_platform(world, actor, actor.x, actor.z))


def _rebound(world: StageWorld, actor: Actor) -> bool:
    """Have a missile with a `fall` drop back from a wall or a platform. Return whether it does."""
    traits = actor.traits
    if not (traits.subject_to & REBOUNDS and actor.has_role("fall") and _is_blocked(world, actor)):
        return False
    actor.vx, actor.vz, actor.floor = -actor.vx / 4, 0.0, 0.0
    toss(world, actor, 2.5 + world.state.rng.fraction(1))
    traits.subject_to = traits.subject_to & ~KEEPS_BASE | TERRAIN | GRAVITY
    _crash(world, actor)
    return True


def _crash(world: StageWorld, actor: Actor) -> None:
    actor.action, actor.health, actor.stance.attacking = Action.FALL, 0, 0
    actor.damage.blast = actor.damage.on_landing = 0
    show_fall(world, actor, actor, _CRASH, restart=False)


def _detonate(world: StageWorld, actor: Actor) -> bool:
    """Have a bomb explode if it has hit something or landed. Return whether it is exploding."""
    was_touched = actor.fuse & (flags.WAS_HIT | flags.HAS_HIT)
    if not (was_touched or (actor.fuse and (not actor.is_in_air or _is_blocked(world, actor)))):
        return False
    if actor.action is Action.EXPLODE:
        return True
    actor.action = Action.EXPLODE
    if not world.terrain.has_hole(actor.x, actor.z):
        actor.floor, actor.vx, actor.vy, actor.vz = actor.y, 0.0, 0.0, 0.0
    world.play_sound(actor, actor.fighter.death_sound)
    has_blast = play_role(world, actor, "attack2" if was_touched else "attack1")
    if not has_blast and actor.fuse & flags.HAS_HIT and actor.fighter.spent_on_hit:
        world.kill(actor, "BOMB_EXPLODE_ANIMATION_UNAVAILABLE")
    return True
