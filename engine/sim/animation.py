"""Animation playback: frame advance, loops, state changes and markers."""

from collections.abc import Iterator

from engine.model.angles import HALF_TURN, wrap
from engine.model.animation import Animation, Link, Marker, Motion, Transition
from engine.model.commands import (
    TURN_ROUND,
    Command,
    Create,
    Deactivate,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Shift,
)
from engine.model.events import EventKind
from engine.model.objects import first_animation
from engine.sim.entity import E, Entity, Status
from engine.sim.world import World

_NO_MOTION = Motion()


def animate(world: World[E], entity: E) -> bool:
    """Count down the frame's delay and advance when it is over.

    Return True if the entity is gone.
    """
    entity.wait -= 1
    if not entity.wait:
        advance_frame(world, entity)
    return entity.is_gone


def advance_frame(world: World[E], entity: E) -> None:
    """Go to the next frame now, taking a transition to the goal state if one is open."""
    entity.frame += 1
    animation, landframe = entity.animation, entity.animation.landframe
    if entity.goal != entity.state and _take_transition(world, entity):
        animation = entity.animation
    elif entity.airborne and landframe and landframe.frame == entity.frame:
        _set_frame(world, entity, entity.frame - 1)
        return

    loop = animation.loop
    if loop and entity.frame == loop.end:
        entity.frame = loop.start
    if entity.frame >= len(animation.frames) and not _finish_animation(world, entity):
        return
    enter_frame(world, entity, entity.frame)


def enter_frame(world: World[E], entity: E, frame: int) -> None:
    """Show a frame of the current animation, and run its motion, commands and jumpframe."""
    _set_frame(world, entity, frame)
    animation = entity.animation
    if not 0 <= frame < len(animation.frames):
        return
    shown = animation.frames[frame]
    if shown.motion or entity.lift:
        world.rules.move(world, entity, shown.motion or _NO_MOTION)
    for command in shown.commands:
        run_command(world, entity, command)
    if animation.jumpframe and animation.jumpframe.frame == frame:
        world.report(EventKind.MARKER, entity, "jumpframe")
        run_command(world, entity, animation.jumpframe.launch)
        show_effect(world, entity, animation.jumpframe)


def show_effect(world: World[E], entity: E, marker: Marker) -> None:
    """Create the marker's effect object, if it names one."""
    if marker.effect and (effect := world.rules.create(world, entity, Create(marker.effect))):
        effect.is_effect = True


def start_animation(world: World[E], entity: E, animation: Animation, frame: int = 0) -> None:
    """Switch to an animation and its state, without running that frame's motion or commands."""
    entity.animation = animation
    entity.state = animation.state
    entity.animating = True
    _set_frame(world, entity, frame)


def resume_animation(world: World[E], entity: E) -> None:
    """Continue the animation after the entity's object was edited, on the nearest frame left."""
    animation = entity.object.animations.get(entity.animation.id)
    if animation is None or not animation.frames:
        start_animation(world, entity, first_animation(entity.object))
    elif animation is not entity.animation:
        start_animation(world, entity, animation, min(entity.frame, len(animation.frames) - 1))


def explain_transition(entity: Entity, goal: int) -> str:
    """Return a sentence on why the current animation has not changed to the state `goal`."""
    playing, wanted = entity.animation.name, entity.object.state_name(goal)
    windows = sorted(
        (transition.first, transition.last) for transition in _transitions_to(entity, goal)
    )
    spans = " and ".join(f"{first} to {last}" for first, last in windows)
    if not spans:
        return f"{playing} has no transition to {wanted}"
    return f"{playing} leads to {wanted} only on frames {spans}, and was on {entity.frame}"


def _set_frame(world: World[E], entity: E, frame: int) -> None:
    """Set the current frame and start its delay."""
    entity.frame = frame
    delay = entity.current_frame.delay
    ticks = round(delay * world.rules.tick_rate / entity.object.tick_rate)
    entity.wait = max(ticks, 1) if delay > 0 else 0
    entity.due = world.state.tick + entity.wait if delay >= 0 else -1


def _follow_link(world: World[E], entity: E, link: Link) -> bool:
    """Start the animation that a link names. Return False if it is missing or empty."""
    animation = entity.object.animations.get(link.animation)
    if animation is None or not animation.frames:
        return False
    start_animation(world, entity, animation, link.frame)
    return True


def _transitions_to(entity: Entity, goal: int) -> Iterator[Transition]:
    return (transition for transition in entity.animation.transitions if transition.goal == goal)


def _take_transition(world: World[E], entity: E) -> bool:
    return any(
        transition.first <= entity.frame <= transition.last
        and _follow_link(world, entity, transition.to)
        for transition in _transitions_to(entity, entity.goal)
    )


def _finish_animation(world: World[E], entity: E) -> bool:
    """Handle the end of an animation. Return False if nothing follows and its last frame stays."""
    animation = entity.animation
    for command in animation.end_commands:
        run_command(world, entity, command)
    if animation.loop and animation.loop.end is None:
        entity.frame = animation.loop.start
    elif animation.next and _follow_link(world, entity, animation.next):
        if not world.behaviour_of(entity).keeps_goal:
            entity.goal = entity.state
    else:
        entity.frame = len(animation.frames) - 1
        entity.animating = False
        if entity.is_effect:
            world.remove(entity)
    return entity.animating


def skip_to_marker(
    world: World[E], entity: E, marker: Marker | None, effect_first: bool = False
) -> bool:
    """Jump ahead to a marker's frame, and return whether it did. It never jumps backwards."""
    if marker is None or not entity.frame < marker.frame < len(entity.animation.frames):
        return False
    is_drop = marker is entity.animation.dropframe
    world.report(EventKind.MARKER, entity, "dropframe" if is_drop else "landframe")
    if effect_first:
        show_effect(world, entity, marker)
    enter_frame(world, entity, marker.frame)
    if not effect_first:
        show_effect(world, entity, marker)
    return True


def run_command(world: World[E], entity: E, command: Command) -> None:
    """Run one animation command, then pass it to the entity's behaviour."""
    behaviour = world.behaviour_of(entity)
    match command:
        case PlaySound(sound):
            world.report(EventKind.SOUND, entity, sound)
        case Launch():
            world.rules.launch(world, entity, command)
        case Shift():
            world.rules.shift(world, entity, command)
        case Create():
            world.rules.create(world, entity, command)
        case Quake(strength):
            world.report(EventKind.QUAKE, entity, str(strength))
        case Effect(number) if number == TURN_ROUND:
            entity.yaw = wrap(entity.yaw + HALF_TURN)
        case Deactivate() if not behaviour.is_player:
            entity.status = Status.SPENT
    behaviour.on_command(world, entity, command)
