"""The animations of an actor that stands, ducks, turns, walks or runs."""

from engine.behaviours.brawler.targets import find_target_for
from engine.model.openbor_enums import Facing
from engine.sim.clips import Clip
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.playback import play_clip, play_first, play_role
from engine.sim.stage.world import StageWorld


def go_idle(world: StageWorld, actor: Actor) -> None:
    """Stop whatever the actor is doing, apart from its `Action`, and stand."""
    stance = actor.stance
    stance.idling = flags.PREPARED
    stance.attacking = stance.pain = stance.rising = 0
    stance.is_hit_in_back = stance.is_jumping = stance.is_blocking = actor.is_falling = False
    stand(world, actor)
    if stance.is_running and actor.traits.runs_on_landing and not world.pads[actor.player].x_axis:
        stance.is_running = False


def end_action(world: StageWorld, actor: Actor) -> None:
    actor.action = Action.FREE
    go_idle(world, actor)


def stand(world: StageWorld, actor: Actor) -> None:
    """Stop, and play `idle`, or what takes its place when weak, bored or at an edge."""
    stance, stats = actor.stance, actor.stats
    stance.ducking = 0
    if stance.idling:
        stance.idling |= flags.ACTIVE
    if not stats.drifts:
        actor.stop()
    if not (stats.has_rest and _rest(world, actor)):
        _play_gait(world, actor, "idle", stance.idle_number)


def _rest(world: StageWorld, actor: Actor) -> bool:
    edge = actor.stance.edge
    if actor.health <= actor.max_health // 4 and play_role(world, actor, "faint"):
        return True
    if world.now > actor.clock.sleeps_at and play_role(world, actor, "sleep"):
        return True
    if not (edge and actor.stance.idling and actor.stats.shows_edges):
        return False
    is_behind = edge == (flags.LEFT_EDGE if actor.yaw > 0 else flags.RIGHT_EDGE)
    return play_first(world, actor, ("backedge", "edge") if is_behind else ("edge",))


def walk(world: StageWorld, actor: Actor, role: str) -> None:
    """Play `walk`, `backwalk`, `up` or `down`."""
    if _play_gait(world, actor, role, actor.stance.walk_number):
        actor.stance.ducking, actor.stance.is_walking = 0, True


def run(world: StageWorld, actor: Actor) -> None:
    """Play `run`, or `backrun` for an actor that runs against the way that it must face."""
    setting, own = world.setting, actor.traits.facing
    fixed = setting.fixed_facing(own)
    follows_stage = own == Facing.WITH_STAGE or setting.facing == Facing.WITH_STAGE
    is_backwards = actor.vx > 0 if fixed and follows_stage else actor.vx * fixed < 0
    _change_to(world, actor, "backrun" if is_backwards and actor.has_role("backrun") else "run")


def _play_gait(world: StageWorld, actor: Actor, role: str, number: int) -> bool:
    """Play the numbered variant that has a target in range, or that a script chose, or `role`."""
    if actor.stats.has_variants:
        for variant in actor.stats.variants.get(role, []):
            if variant.number == number if number else find_target_for(world, actor, variant):
                return _change_to(world, actor, variant.role)
    return _change_to(world, actor, role)


def _change_to(world: StageWorld, actor: Actor, role: str) -> bool:
    """Change to an animation, by a state change if the present one has one that leads there."""
    wanted, current = actor.clips.by_role(role), actor.clip
    if wanted is None:
        return False
    if wanted.animation is current.animation:
        actor.goal = actor.state
    elif current.leads_on and actor.animating and _leads_to(current, wanted):
        actor.goal = wanted.state
    else:
        play_clip(world, actor, wanted)
    return True


def _leads_to(current: Clip, wanted: Clip) -> bool:
    """Return whether `current` has a transition to `wanted`, or has it as its next animation."""
    following = current.animation.next
    is_next = following is not None and following.animation == wanted.animation.id
    return is_next or any(
        transition.goal == wanted.state != current.state for transition in current.transitions
    )


def start_turn(world: StageWorld, actor: Actor) -> None:
    """Play `turn`, after which the actor faces the other way."""
    stance = actor.stance
    actor.action, stance.is_turning, stance.idling, stance.ducking = Action.TURN, True, 0, 0
    actor.stop()
    play_role(world, actor, "turn")


def start_ducking(world: StageWorld, actor: Actor) -> None:
    actor.stance.is_running = False
    if actor.has_role("ducking"):
        _change_height(world, actor, Action.DUCK, flags.GOING_DOWN, "ducking")
    else:
        duck(world, actor)


def duck(world: StageWorld, actor: Actor) -> None:
    actor.action, actor.stance.ducking = Action.FREE, flags.DUCKED
    actor.stance.idling |= flags.PREPARED
    actor.stop()
    play_role(world, actor, "duck")


def stop_ducking(world: StageWorld, actor: Actor) -> None:
    actor.stance.is_running = False
    if actor.has_role("duckrise"):
        _change_height(world, actor, Action.STAND_UP, flags.GETTING_UP, "duckrise")
    else:
        actor.action, actor.stance.idling = Action.FREE, flags.PREPARED
        stand(world, actor)


def _change_height(
    world: StageWorld, actor: Actor, action: Action, ducking: int, role: str
) -> None:
    actor.action, actor.stance.ducking, actor.stance.idling = action, ducking, 0
    actor.stop()
    play_role(world, actor, role)
