"""Checks frame numbers: in markers, loops, transitions, scripts and the game's own code."""

from collections.abc import Iterator
from functools import partial

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Fix, Problem
from editor.edits.objects.frames import MarkerKind, place_marker
from editor.edits.objects.transitions import change_connection, connections_from
from editor.edits.paths import setting
from engine.model.animation import Animation, Loop, Transition
from engine.model.fighter import Cancel
from engine.model.objects import Object


def check_frame_ranges(obj: Object) -> Iterator[Problem]:
    for animation in obj.animations:
        if animation.frames:
            yield from _check_markers(obj, animation)
            yield from _check_transition_ranges(obj, animation)


def _check_markers(obj: Object, animation: Animation) -> Iterator[Problem]:
    last = len(animation.frames) - 1
    for each in MarkerKind:
        if (marker := each.of(animation)) and marker.frame > last:
            move = partial(place_marker, kind=each, frame=last)
            fault = f"{each} {marker.frame} is past the last frame, {last}"
            fix = animation_fix(animation, "Move it to the last frame", move)
            yield animation_problem(obj, animation, fault, fix, last, subject=each)
    if (loop := animation.loop) and (loop.start > last or (loop.end or 0) > last + 1):
        fix = animation_fix(animation, "Loop to the end", setting(loop=Loop(min(loop.start, last))))
        yield animation_problem(
            obj, animation, f"the loop goes past the last frame, {last}", fix, last
        )


def _check_transition_ranges(obj: Object, animation: Animation) -> Iterator[Problem]:
    """Yield ranges past the end. A transition's may end one frame past it."""
    last = len(animation.frames) - 1
    for connection in (
        connections_from(obj, animation.id) if animation.transitions or animation.cancels else ()
    ):
        if isinstance(window := connection.part, Transition | Cancel):
            end = last + isinstance(window, Transition)
            if max(window.first, window.last) > end:
                cut = partial(
                    change_connection,
                    connection=connection,
                    first=min(window.first, last),
                    last=last,
                )
                span = f"frames {window.first} to {window.last}"
                fault = f"a {connection.kind} is open on {span}, and the last frame is {last}"
                yield animation_problem(
                    obj, animation, fault, Fix("End it on the last frame", cut), last
                )
