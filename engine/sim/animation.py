"""Animation playback: frame advance, loops, state changes and markers."""

from typing import Final, final

from engine.model.angles import HALF_TURN, wrap
from engine.model.animation import Link, Marker, Motion
from engine.model.commands import (
    Command,
    Create,
    Deactivate,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Shift,
)
from engine.model.effects import TURN_ROUND
from engine.model.events import EventKind
from engine.model.objects import Object
from engine.sim.clips import Clip, ClipSet
from engine.sim.entity import E, Entity, Status
from engine.sim.world import World

_NO_MOTION: Final = Motion()


def advance_frame(world: World[E], entity: E) -> None:
    """Go to the next frame now, taking a transition to the goal state if one is open."""
    entity.frame += 1
    if entity.goal == entity.state or not _take_transition(world, entity):
        landframe = entity.clip.landframe
        if entity.airborne and landframe is not None and landframe.frame == entity.frame:
            _set_frame(world, entity, entity.frame - 1)
            return

    clip = entity.clip
    if entity.frame == clip.loop_end:
        entity.frame = clip.loop_start
    if entity.frame >= len(clip.frames) and not _finish_animation(world, entity):
        return
    enter_frame(world, entity, entity.frame)


def retreat_frame(world: World[E], entity: E) -> None:
    """Go to the frame before, in an animation that plays backwards."""
    clip = entity.clip
    if entity.frame > 0:
        is_loop_end = entity.frame - 1 == clip.loop_end
        enter_frame(world, entity, clip.loop_start if is_loop_end else entity.frame - 1)
    elif clip.loops_at_end:
        enter_frame(world, entity, clip.loop_start or len(clip.frames) - 1)
    else:
        entity.animating = False


def enter_frame(world: World[E], entity: E, frame: int) -> None:
    """Show a frame of the current animation, and run its script, motion and commands."""
    _set_frame(world, entity, frame)
    clip = entity.clip
    if not (0 <= frame < len(clip.frames) and world.run_frame_script(entity)):
        return
    shown = clip.frames[frame]
    if shown.motion is not None or entity.lift:
        world.rules.move(world, entity, shown.motion or _NO_MOTION)
    for command in shown.commands:
        run_command(world, entity, command)
    if frame == clip.jumpframe and (jump := clip.animation.jumpframe):
        world.report(EventKind.MARKER, entity, "jumpframe")
        run_command(world, entity, jump.launch)
        show_effect(world, entity, jump)
    for shot in shown.shots:
        run_command(world, entity, shot)


def show_effect(world: World[E], entity: E, marker: Marker) -> None:
    """Create the marker's effect object, if it names one."""
    if marker.effect:
        world.create_effect(entity, marker.effect)


def start_animation(world: World[E], entity: E, clip: Clip, frame: int = 0) -> None:
    """Switch to an animation and its state, without running that frame's motion or commands."""
    entity.clip = clip
    entity.state = clip.state
    entity.animating = True
    _set_frame(world, entity, frame)


def change_object(world: World[E], entity: E, clips: ClipSet) -> None:
    """Give an entity another object, and continue its animation on the nearest frame there."""
    entity.clips = clips
    clip = clips.by_id(entity.animation.id)
    if clip is None:
        start_animation(world, entity, clips.first())
    elif clip.animation is entity.animation:
        entity.clip = clip
    else:
        start_animation(world, entity, clip, min(entity.frame, len(clip.frames) - 1))


@final
class MissedTransition:
    """Says, as a string, why an entity's animation has not changed to the state `goal`."""

    def __init__(self, entity: Entity, goal: int) -> None:
        self._object: Object = entity.object
        self._clip, self._frame, self._goal = entity.clip, entity.frame, goal

    def __str__(self) -> str:
        playing, wanted = self._clip.name, self._object.state_name(self._goal)
        windows = [(it.first, it.last) for it in self._clip.transitions if it.goal == self._goal]
        spans = " and ".join([f"{first} to {last}" for first, last in sorted(windows)])
        if not spans:
            return f"{playing} has no state change to {wanted}"
        return f"{playing} leads to {wanted} only on frames {spans}, and was on {self._frame}"


def _set_frame(world: World[E], entity: E, frame: int) -> None:
    """Set the current frame and start its delay."""
    entity.frame = frame
    entity.start_delay(entity.clip_frame.ticks, world.time())


def _follow_link(world: World[E], entity: E, link: Link) -> bool:
    """Start the animation that a link names. Return False if it is missing or empty."""
    clip = entity.clips.by_id(link.animation)
    if clip is not None:
        start_animation(world, entity, clip, link.frame)
    return clip is not None


def _take_transition(world: World[E], entity: E) -> bool:
    for transition in entity.clip.transitions:
        is_open = transition.first <= entity.frame <= transition.last
        if (
            transition.goal == entity.goal
            and is_open
            and _follow_link(world, entity, transition.to)
        ):
            return True
    return False


def _finish_animation(world: World[E], entity: E) -> bool:
    """Handle the end of an animation. Return False if nothing follows and its last frame stays."""
    clip, following = entity.clip, entity.animation.next
    for command in clip.animation.end_commands:
        run_command(world, entity, command)
    if clip.loops_at_end:
        entity.frame = clip.loop_start
    elif following is not None and _follow_link(world, entity, following):
        if not world.behaviour_of(entity).keeps_goal:
            entity.goal = entity.state
    else:
        entity.frame = len(clip.frames) - 1
        entity.animating = False
        if entity.is_effect:
            world.remove(entity)
    return entity.animating


def skip_to_marker(
    world: World[E], entity: E, marker: Marker | None, effect_first: bool = False
) -> bool:
    """Jump ahead to a marker's frame, and return whether it did. It never jumps backwards."""
    if marker is None or not entity.frame < marker.frame < len(entity.clip.frames):
        return False
    is_drop = marker is entity.clip.dropframe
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
    if isinstance(command, PlaySound):
        where = command.where
        if where == "anywhere" or (where == "in water") == world.is_in_water(entity):
            world.report(EventKind.SOUND, entity, command.sound)
    elif isinstance(command, Launch):
        world.rules.launch(world, entity, command)
    elif isinstance(command, Shift):
        world.rules.shift(world, entity, command)
    elif isinstance(command, Create):
        world.rules.create(world, entity, command)
    elif isinstance(command, Quake):
        world.report(EventKind.QUAKE, entity, str(command.strength))
    elif isinstance(command, Effect) and command.number == TURN_ROUND:
        entity.yaw = wrap(entity.yaw + HALF_TURN)
    elif isinstance(command, Deactivate) and not behaviour.is_player:
        entity.status = Status.SPENT
    behaviour.on_command(world, entity, command)
