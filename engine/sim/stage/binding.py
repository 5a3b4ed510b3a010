"""Keeping an actor with the one that a script has bound it to."""

from typing import Final

from engine.model.openbor_enums import Turn
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import Binding
from engine.sim.stage.playback import play_role, show_frame
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_ON_TARGET: Final = "on_bind_update_other_to_self_script"
_ON_BOUND: Final = "on_bind_update_self_to_other_script"
_MATCHES_ANIMATION: Final = (
    flags.BIND_ANIMATION | flags.BIND_FRAME | flags.BIND_GIVEN_ANIMATION | flags.BIND_GIVEN_FRAME
)


def follow_binding(world: StageWorld, actor: Actor) -> None:
    """Give a bound actor the animation, direction and position that its binding asks for."""
    binding = actor.binding
    if binding is not None and binding.target is not None:
        _run_hooks(world, actor, binding, binding.target)
    if binding is None or (target := binding.target) is None:
        return
    config = binding.config
    if config & _MATCHES_ANIMATION and not _match_animation(world, actor, binding, target):
        return
    actor.handle.sort_id = target.handle.sort_id + binding.sort_id
    actor.face(direction_for(binding.turns, actor, target))
    x, z = actor.x, actor.z
    if config & (flags.BIND_X | flags.BIND_X_TO_STAGE):
        x = target.x + target.ahead(binding.x) if config & flags.BIND_X else float(binding.x)
    if config & (flags.BIND_Y | flags.BIND_Y_TO_STAGE):
        actor.y = f32(binding.y + (target.y if config & flags.BIND_Y else 0.0))
    if config & (flags.BIND_Z | flags.BIND_Z_TO_STAGE):
        z = binding.z + (target.z if config & flags.BIND_Z else 0.0)
    world.index.move_to(actor, f32(x), f32(z))


def _run_hooks(world: StageWorld, actor: Actor, binding: Binding, target: Actor) -> None:
    for own, other, event in ((target, actor, _ON_TARGET), (actor, target, _ON_BOUND)):
        if event in own.hooks:
            world.scripts.fire(own, event, {"other": other.handle, "bind": binding})


def direction_for(turns: int, actor: Actor, other: Actor) -> float:
    """Return the direction that a `Turn` gives an actor, for `Actor.face`. 0 leaves it."""
    if turns == Turn.SAME or turns == Turn.OPPOSITE:
        return other.ahead(turns)
    if turns == Turn.RIGHT or turns == Turn.LEFT:
        return float(turns)
    if turns == Turn.TOWARDS:
        return other.x - actor.x
    return actor.x - other.x if turns == Turn.AWAY else 0.0


def _match_animation(world: StageWorld, actor: Actor, binding: Binding, target: Actor) -> bool:
    """Show the animation and frame that a binding asks for. Return False if that ends it."""
    config = binding.config
    role = binding.animation if config & flags.BIND_GIVEN_ANIMATION else target.clip.role
    if role != actor.clip.role and not play_role(world, actor, role, restart=True):
        if config & flags.BIND_REMOVES_WITHOUT_ANIMATION:
            world.kill(actor, "BIND_ANIMATION_MATCH")
        binding.target = None
        return False
    frame = binding.frame if config & flags.BIND_GIVEN_FRAME else target.frame
    if config & (flags.BIND_GIVEN_FRAME | flags.BIND_FRAME) and frame != actor.frame:
        if frame >= len(actor.clip.frames) and config & flags.BIND_REMOVES_WITHOUT_FRAME:
            world.kill(actor, "BIND_FRAME_MATCH")
            return False
        show_frame(world, actor, frame)
    return True
