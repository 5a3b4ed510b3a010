"""Moving from frame to frame, and from one animation to the next."""

from collections.abc import Iterator

from engine.model.animation import Animation, Link, Marker, Motion, Transition
from engine.model.commands import Create
from engine.sim.commands import carry_out
from engine.sim.entity import E, Entity, first_animation
from engine.sim.events import EventKind
from engine.sim.world import World

_NO_MOTION = Motion()


def animate(world: World[E], entity: E) -> bool:
    entity.wait -= 1
    if not entity.wait:
        advance(world, entity)
    return entity.is_gone


def advance(world: World[E], entity: E) -> None:
    """Go to the next frame now: by a transition to the goal if one is open, else straight on."""
    entity.frame += 1
    animation, landframe = entity.animation, entity.animation.landframe
    if entity.goal != entity.state and _take_transition(world, entity):
        animation = entity.animation
    elif entity.airborne and landframe and landframe.frame == entity.frame:
        _hold(world, entity, entity.frame - 1)
        return

    loop = animation.loop
    if loop and entity.frame == loop.end:
        entity.frame = loop.start
    if entity.frame >= len(animation.frames) and not _run_out(world, entity):
        return
    enter(world, entity, entity.frame)


def enter(world: World[E], entity: E, frame: int) -> None:
    """Show a frame of the current animation, and do what happens on it."""
    _hold(world, entity, frame)
    animation = entity.animation
    if not 0 <= frame < len(animation.frames):
        return
    shown = animation.frames[frame]
    if shown.motion or entity.lift:
        world.rules.move(world, entity, shown.motion or _NO_MOTION)
    for command in shown.commands:
        carry_out(world, entity, command)
    if animation.jumpframe and animation.jumpframe.frame == frame:
        world.report(EventKind.MARKER, entity, "jumpframe")
        carry_out(world, entity, animation.jumpframe.launch)
        show_effect(world, entity, animation.jumpframe)


def show_effect(world: World[E], entity: E, marker: Marker) -> None:
    if marker.effect and (effect := world.rules.create(world, entity, Create(marker.effect))):
        effect.is_effect = True


def start(world: World[E], entity: E, animation: Animation, frame: int = 0) -> None:
    """Cut to an animation and take its state, without doing what happens on that frame."""
    entity.animation = animation
    entity.state = animation.state
    entity.animating = True
    _hold(world, entity, frame)


def resume(world: World[E], entity: E) -> None:
    """Carry on after the entity's object was edited, as near to where it was as is left."""
    animation = entity.object.animations.get(entity.animation.id)
    if animation is None or not animation.frames:
        start(world, entity, first_animation(entity.object))
    elif animation is not entity.animation:
        start(world, entity, animation, min(entity.frame, len(animation.frames) - 1))


def way_to(entity: Entity, goal: int) -> str:
    """What stands between its animation and a state."""
    playing, wanted = entity.animation.name, entity.object.state_name(goal)
    windows = sorted((way.first, way.last) for way in _ways(entity, goal))
    spans = " and ".join(f"{first} to {last}" for first, last in windows)
    if not spans:
        return f"{playing} has no transition to {wanted}"
    return f"{playing} leads to {wanted} only on frames {spans}, and was on {entity.frame}"


def _hold(world: World[E], entity: E, frame: int) -> None:
    entity.frame = frame
    delay = entity.current_frame.delay
    ticks = round(delay * world.rules.tick_rate / entity.object.tick_rate)
    entity.wait = max(ticks, 1) if delay > 0 else 0
    entity.due = world.state.tick + entity.wait if delay >= 0 else -1


def _follow(world: World[E], entity: E, link: Link) -> bool:
    animation = entity.object.animations.get(link.animation)
    if animation is None or not animation.frames:
        return False
    start(world, entity, animation, link.frame)
    return True


def _ways(entity: Entity, goal: int) -> Iterator[Transition]:
    return (way for way in entity.animation.transitions if way.goal == goal)


def _take_transition(world: World[E], entity: E) -> bool:
    return any(
        way.first <= entity.frame <= way.last and _follow(world, entity, way.to)
        for way in _ways(entity, entity.goal)
    )


def _run_out(world: World[E], entity: E) -> bool:
    """Leave the end of an animation. False if there is nowhere to go, and its last frame stays."""
    animation = entity.animation
    for command in animation.end_commands:
        carry_out(world, entity, command)
    if animation.loop and animation.loop.end is None:
        entity.frame = animation.loop.start
    elif animation.next and _follow(world, entity, animation.next):
        if not world.behaviour_of(entity).keeps_goal:
            entity.goal = entity.state
    else:
        entity.frame = len(animation.frames) - 1
        entity.animating = False
        if entity.is_effect:
            world.remove(entity)
    return entity.animating


def skip_to(world: World[E], entity: E, marker: Marker | None, effect_first: bool = False) -> bool:
    """Jump ahead to a marker's frame. A marker never goes back, and one past the end is ignored."""
    if marker is None or not entity.frame < marker.frame < len(entity.animation.frames):
        return False
    is_drop = marker is entity.animation.dropframe
    world.report(EventKind.MARKER, entity, "dropframe" if is_drop else "landframe")
    if effect_first:
        show_effect(world, entity, marker)
    enter(world, entity, marker.frame)
    if not effect_first:
        show_effect(world, entity, marker)
    return True
