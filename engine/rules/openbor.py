"""OpenBOR, as it was in March 2011 and as it is in version 4."""

from math import inf
from typing import Final

from msgspec import structs

from engine.behaviours.brawler import enemies, missiles, props
from engine.behaviours.brawler.player import Player
from engine.behaviours.builtins.table import STAGE_BUILTINS
from engine.behaviours.game import flow
from engine.model.features import FrameFeature
from engine.model.stage import Patch
from engine.sim.rng import OpenborRng
from engine.sim.stage import collision, combat, gravity, movement, platforms, spawning, steps
from engine.sim.stage.actor import Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.binding import follow_binding
from engine.sim.stage.lost import check_lost
from engine.sim.stage.recovery import recover
from engine.sim.stage.rules import CollisionRules, CombatRules, GravityRules
from engine.sim.stage.ruleset import StageRules
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

ENTITY_TYPES: Final[dict[str, StageBehaviour]] = {
    "player": Player(),
    **dict.fromkeys(("enemy", "npc"), enemies.Enemy()),
    "trap": props.Trap(),
    "obstacle": props.Obstacle(),
    **dict.fromkeys(("item", "endlevel"), props.Fixture()),
    "pshot": missiles.Missile(),
    "projectile": missiles.Projectile(),
    "steamer": props.Steamer(),
    "text": props.Text(),
    "panel": props.Fixture(),
    "none": props.Prop(),
}
_BEHAVIOURS: Final[dict[str, StageBehaviour]] = {
    **ENTITY_TYPES,
    # An actor takes these on by its subtype, or by what happens to it.
    "biker": enemies.Biker(),
    **dict.fromkeys(("arrow", "missile"), missiles.Missile()),
    "bomb": missiles.Bomb(),
    "debris": props.Debris(),
    "passer-by": props.PasserBy(),
    "runaway animal": props.RunawayAnimal(),
    "steam": props.Steam(),
}

_USUAL_HOLE: Final = {
    "z": 240,
    "far_left": 12,
    "near_left": 1,
    "far_right": 200,
    "near_right": 287,
    "depth": 45,
}


def _with_usual_shape(hole: Patch) -> Patch:
    return structs.replace(hole, **{n: getattr(hole, n) or it for n, it in _USUAL_HOLE.items()})


def _is_awake(world: StageWorld, actor: Actor) -> bool:
    """Run the steps that both versions begin with, and return whether the actor goes on."""
    if actor.clock.born == world.now:
        return False
    check_lost(world, actor)
    actor = actor.handle.actor
    if actor.is_gone:
        return False
    if world.is_frozen(actor):
        steps.wait_frozen(world, actor)
        return False
    if actor.hooks:
        world.scripts.fire(actor, "script")
    return not actor.handle.actor.is_gone


def _update_2011(world: StageWorld, actor: Actor) -> None:
    """Take one actor through a whole tick."""
    if not _is_awake(world, actor):
        return
    actor = actor.handle.actor
    movement.ride_by_speed(world, actor)
    steps.think(world, actor)
    movement.move_by_velocity(world, actor)
    steps.end_spawn_animation(world, actor)
    if not actor.is_gone:
        gravity.fall(world, actor)
        steps.animate(world, actor)
    if not actor.is_gone:
        gravity.find_base(world, actor)
        movement.ride_by_frames(world, actor)
        combat.run_attack(world, actor)
        recover(world, actor)
        follow_binding(world, actor)


def _update_4(world: StageWorld, actor: Actor) -> None:
    """Take one actor through the first pass. Gravity and its step come in `move_actors`.

    A new actor that takes over the handle, such as a player who comes back, goes on in its place.
    """
    if not _is_awake(world, actor):
        return
    handle = actor.handle
    steps.think(world, handle.actor)
    if not handle.actor.is_gone:
        steps.end_spawn_animation(world, handle.actor)
        steps.animate(world, handle.actor)
    if not handle.actor.is_gone:
        combat.run_attack(world, handle.actor)
    if not handle.actor.is_gone:
        recover(world, handle.actor)
        movement.plan_velocity_step(world, handle.actor)


OPENBOR_2011: Final = StageRules(
    name="openbor-2011",
    tick_rate=SECOND,
    features=frozenset(
        {
            FrameFeature.CORE,
            FrameFeature.SIDEWAYS_JUMP,
            FrameFeature.BOUNCE,
            FrameFeature.HEIGHT,
            FrameFeature.HITS_ONE,
            FrameFeature.COST,
            FrameFeature.AI_RANGE,
            FrameFeature.FOLLOW_UP,
            FrameFeature.CANCELS,
            FrameFeature.ATTACK_SETTINGS,
            FrameFeature.DRAW_METHOD,
            FrameFeature.SHOOT,
            FrameFeature.WIELD,
            FrameFeature.SCRIPT,
        }
    ),
    world=StageWorld,
    behaviours=_BEHAVIOURS,
    builtins=STAGE_BUILTINS,
    rng=OpenborRng,
    opening=(flow.begin_tick,),
    passes=((_update_2011,),),
    closing=(steps.close_gaps, flow.end_tick),
    order=steps.actors_to_update,
    launch=gravity.launch,
    move=gravity.move,
    shift=movement.shift,
    create=spawning.create,
    targets=combat.targets,
    strike=combat.strike,
    physics=GravityRules(
        fall_period=2,
        rounds_gravity=False,
        bounce_above=2,
        dust_before_landframe=False,
        min_hover=0,
        wall_reach=0,
        hole_reach=inf,
        find_platform=gravity.stay_above_platform,
        find_overhead=platforms.platform_in_the_way,
    ),
    collision=CollisionRules(
        edges_count=False,
        hole_with_defaults=_with_usual_shape,
        altitude_is_offscreen=False,
        pulls_into_depth=False,
        displace=movement.step_at_once,
        clip_step=collision.clip_step_2011,
        checks_destination=False,
    ),
    combat=CombatRules(
        rounds_depth_up=False,
        boxes_as_drawn=True,
        flash_faces_as_target=False,
        landing_damage_cushions=True,
        remembered_attacks=1,
        pauses_once_a_frame=True,
        missile_think_period=1,
        ground_stops_missiles=False,
        jumps_when_dropped=False,
        finishes_dying=False,
    ),
)

OPENBOR_4: Final = structs.replace(
    OPENBOR_2011,
    name="openbor-4",
    passes=((_update_4,),),
    closing=(steps.move_actors, flow.end_tick),
    physics=GravityRules(
        fall_period=1,
        rounds_gravity=True,
        bounce_above=1.5,
        dust_before_landframe=True,
        min_hover=1,
        wall_reach=inf,
        hole_reach=platforms.GROUND_TOLERANCE,
        find_platform=gravity.stick_to_platform,
        find_overhead=platforms.platform_at_head,
    ),
    collision=CollisionRules(
        edges_count=True,
        hole_with_defaults=lambda hole: hole,
        altitude_is_offscreen=True,
        pulls_into_depth=True,
        displace=movement.plan_step,
        clip_step=collision.clip_step_4,
        checks_destination=True,
    ),
    combat=CombatRules(
        rounds_depth_up=True,
        boxes_as_drawn=False,
        flash_faces_as_target=True,
        landing_damage_cushions=False,
        remembered_attacks=4,
        pauses_once_a_frame=False,
        missile_think_period=2,
        ground_stops_missiles=True,
        jumps_when_dropped=True,
        finishes_dying=True,
    ),
)
