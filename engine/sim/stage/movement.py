"""Movement on a stage: how an actor's speed, its frames and its platform make its steps."""

from engine.model.commands import Shift
from engine.sim.stage.actor import Actor
from engine.sim.stage.collision import FULL_STEP, try_move
from engine.sim.stage.platforms import top_at, top_of
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32


def shift(world: StageWorld, actor: Actor, by: Shift) -> None:
    actor.y = f32(actor.y + by.up)
    world.index.move_to(actor, f32(actor.x + actor.ahead(by.forward)), f32(actor.z + by.right))


def _walk(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Make an actor's own step, and count how long the AI has been hindered."""
    if actor.stance.is_grab_walking and actor.is_holding:
        _move_linked(world, actor, dx, dz)
    elif try_move(world, actor, dx, dz) != FULL_STEP and actor.stance.idling:
        actor.ai.blocked += world.now % 2
    else:
        actor.ai.blocked = 0


def _move_linked(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Move an actor together with the one that it holds, as far as both can go."""
    victim = actor.partner
    assert victim is not None
    x, z, own_x, own_z = victim.x, victim.z, actor.x, actor.z
    if try_move(world, victim, dx, dz) != FULL_STEP:
        dx, dz = f32(victim.x - x), f32(victim.z - z)
    if try_move(world, actor, dx, dz) != FULL_STEP:
        world.index.move_to(victim, f32(f32(actor.x - own_x) + x), f32(f32(actor.z - own_z) + z))


# The 2011 rules: a whole step each time that the actor thinks.


def step_at_once(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Make a frame's step. Nothing stops it on the tick of the actor's creation."""
    if actor.clock.born == world.now:
        world.index.move_to(actor, f32(actor.x + dx), f32(actor.z + dz))
    else:
        try_move(world, actor, dx, dz)


def ride_by_speed(world: StageWorld, actor: Actor) -> None:
    """Move a rider by its platform's velocity."""
    now, owner = world.now, actor.motion.platform
    if not owner or (actor.partner and actor.partner.stance.is_grab_walking):
        return
    if (owner.vx or owner.vz) and (owner.clock.next_think <= now or owner.clock.thought_at == now):
        top = top_at(world, owner, actor.x, actor.z)
        if top is not None and actor.y <= top + 0.5:
            _walk(world, actor, owner.vx, owner.vz)


def move_by_velocity(world: StageWorld, actor: Actor) -> None:
    """Move an actor by its whole velocity, on a tick on which it has thought."""
    if actor.clock.thought_at == world.now and (actor.vx or actor.vz):
        _walk(world, actor, actor.vx, actor.vz)


def ride_by_frames(world: StageWorld, actor: Actor) -> None:
    """Move a rider by the root motion of its platform's frame."""
    now, owner = world.now, actor.motion.platform
    if owner and now in (owner.due, owner.clock.animated_at) and actor.y <= top_of(owner) + 0.5:
        frames = owner.clip.frames
        is_about_to_advance = owner.animating and owner.clock.animated_at != now
        number = owner.frame + 1 if is_about_to_advance else owner.frame
        motion = frames[number if 0 <= number < len(frames) else 0].motion
        if motion and (motion.forward or motion.right):
            try_move(world, actor, motion.forward * owner.facing, motion.right)


# OpenBOR 4: half steps, added up and made at the end of each tick.


def plan_step(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Add to the step that an actor makes at the end of this tick."""
    motion = actor.motion
    motion.step_x, motion.step_z = f32(motion.step_x + dx), f32(motion.step_z + dz)


def plan_velocity_step(world: StageWorld, actor: Actor) -> None:
    """Add one tick of an actor's velocity to its planned step."""
    if actor.vx or actor.vz:
        factor = actor.motion.speed_factor
        plan_step(world, actor, actor.vx * factor / 2, actor.vz * factor / 2)


def apply_planned_step(world: StageWorld, actor: Actor) -> None:
    """Move an actor with its platform, which moves first, then by its planned step. Once a tick."""
    now, clock, motion = world.now, actor.clock, actor.motion
    if clock.moved_at == now:
        return
    x, z, clock.moved_at = actor.x, actor.z, now
    if owner := motion.platform:
        apply_planned_step(world, owner)
        if owner.motion.step_x or owner.motion.step_z:
            if actor.is_holding:
                _move_linked(world, actor, owner.motion.step_x, owner.motion.step_z)
            elif actor.partner is None:
                try_move(world, actor, owner.motion.step_x, owner.motion.step_z)
    if clock.next_move <= now and not world.is_frozen(actor):
        if motion.step_x or motion.step_z:
            _walk(world, actor, motion.step_x, motion.step_z)
        clock.next_move = max(clock.next_move, now + 1)
    if actor.stats.has_platform:
        motion.step_x, motion.step_z = f32(actor.x - x), f32(actor.z - z)
