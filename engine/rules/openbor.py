"""OpenBOR, as it was in March 2011 and as it is in version 4."""

from math import inf
from typing import Final

from msgspec import structs

from engine.behaviours.brawler.ai import Ally, Enemy, Trap
from engine.behaviours.brawler.missiles import Missile
from engine.behaviours.brawler.player import Player
from engine.behaviours.brawler.props import Fixture, Item, Obstacle, Prop
from engine.model.features import FrameFeature
from engine.model.stage import Patch
from engine.sim.hit_detection import resolve_attacks
from engine.sim.rng import Rng
from engine.sim.stage import combat, gravity, movement, platforms
from engine.sim.stage.actor import SECOND
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.float32 import f32
from engine.sim.stage.gravity import fall, find_base, update_height
from engine.sim.stage.lost import check_lost
from engine.sim.stage.movement import (
    apply_planned_step,
    move_by_velocity,
    plan_velocity_step,
    ride_by_frames,
    ride_by_speed,
)
from engine.sim.stage.rules import CollisionRules, CombatRules, GravityRules
from engine.sim.stage.ruleset import StageRules
from engine.sim.stage.scroller import count_down, scroll
from engine.sim.stage.steps import (
    actors_to_update,
    animate,
    compact_slots,
    end_spawn_animation,
    read_pads,
    stay_frozen,
    think,
    update_bars,
)
from engine.sim.stage.world import StageWorld

STAGE_BEHAVIOURS: Final[dict[str, StageBehaviour]] = {
    "player": Player(),
    "enemy": Enemy(),
    "npc": Ally(),
    "trap": Trap(),
    "obstacle": Obstacle(),
    **dict.fromkeys(("item", "endlevel"), Item()),
    **dict.fromkeys(("pshot", "projectile"), Missile()),
    **dict.fromkeys(("steamer", "text", "panel"), Fixture()),
    "none": Prop(),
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
        }
    ),
    kept_features=frozenset({FrameFeature.SCRIPT}),
    world=StageWorld,
    behaviours=STAGE_BEHAVIOURS,
    rng=Rng,
    opening=(read_pads, scroll, count_down),
    passes=(
        (
            *(check_lost, stay_frozen),
            *(ride_by_speed, think, move_by_velocity, end_spawn_animation),
            fall,
            *(animate, find_base, ride_by_frames),
            *(resolve_attacks, update_bars),
        ),
    ),
    closing=(compact_slots,),
    order=actors_to_update,
    launch=gravity.launch,
    move=gravity.move,
    shift=movement.shift,
    create=gravity.create,
    targets=combat.targets,
    strike=combat.strike,
    physics=GravityRules(
        fall_period=2,
        pull=lambda gravity, antigravity: gravity * (1 - f32(antigravity)),
        bounce_above=2,
        dust_before_landframe=False,
        min_hover=0,
        wall_reach=0,
        hole_reach=inf,
        find_platform=gravity.stay_above_platform,
        hits_head=platforms.head_will_reach,
    ),
    collision=CollisionRules(
        edges_count=False,
        hole_with_defaults=_with_usual_shape,
        altitude_is_offscreen=False,
        pulls_into_depth=False,
        displace=movement.try_move,
        clip_step=movement.clip_step_2011,
    ),
    combat=CombatRules(
        default_depth=lambda grab_distance: grab_distance / 3,
        # Boxes are compared as they are drawn, so that a difference in Z is one in height too.
        boxes_at=lambda actor: (actor.z, -int(actor.z - actor.y)),
        flash_at=lambda at, nearer: (at[0], nearer + 1 + at[1], nearer + 1),
        flash_faces_as_target=False,
        landing_damage_cushions=True,
        remembered_attacks=1,
        has_paused=combat.has_paused_on_this_frame,
        missile_think_period=1,
        grab_odds=1,
        jumps_when_dropped=False,
        finishes_dying=False,
    ),
)

OPENBOR_4: Final = structs.replace(
    OPENBOR_2011,
    name="openbor-4",
    passes=(
        (
            check_lost,
            stay_frozen,
            think,
            end_spawn_animation,
            animate,
            resolve_attacks,
            update_bars,
            plan_velocity_step,
        ),
    ),
    closing=(lambda world: compact_slots(world, (update_height, apply_planned_step)),),
    physics=GravityRules(
        fall_period=1,
        pull=lambda gravity, antigravity: f32(gravity * (1 - f32(antigravity))),
        bounce_above=1.5,
        dust_before_landframe=True,
        min_hover=1,
        wall_reach=inf,
        hole_reach=platforms.GROUND_TOLERANCE,
        find_platform=gravity.stick_to_platform,
        hits_head=platforms.head_is_inside,
    ),
    collision=CollisionRules(
        edges_count=True,
        hole_with_defaults=lambda hole: hole,
        altitude_is_offscreen=True,
        pulls_into_depth=True,
        displace=movement.plan_step,
        clip_step=movement.clip_step_4,
    ),
    combat=CombatRules(
        default_depth=lambda grab_distance: int(grab_distance / 3 + 1),
        boxes_at=lambda actor: (int(actor.z), int(actor.y)),
        flash_at=lambda at, nearer: (int(at[0]), int(at[1]), int(at[2])),
        flash_faces_as_target=True,
        landing_damage_cushions=False,
        remembered_attacks=4,
        has_paused=combat.is_still_paused,
        missile_think_period=2,
        grab_odds=8,
        jumps_when_dropped=True,
        finishes_dying=True,
    ),
)
