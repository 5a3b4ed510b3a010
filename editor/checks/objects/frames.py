"""Checks frame numbers: in markers, loops, transitions, scripts and the game's own code."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.edits.objects.frames import MarkerKind, place_marker
from editor.edits.objects.script_frames import mark_checked, unchecked_lines
from editor.edits.objects.script_notes import unchecked_notes, without_note
from editor.edits.objects.transitions import change_connection, connections_from, role_of
from editor.edits.paths import setting
from engine.model.animation import Animation, Loop, Transition
from engine.model.commands import Launch
from engine.model.fighter import Cancel
from engine.model.objects import Object
from formats.phrases import first_few
from formats.registry import room_format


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


_STARTS_AIRBORNE = re.compile(r"(run)?jump(attack.?|forward|special)|special3|walkoff|fall[0-9]*")


def check_jump_markers(obj: Object) -> Iterator[Problem]:
    for animation in obj.animations:
        jump, count = animation.jumpframe, len(animation.frames)
        if jump is None or jump.frame >= count:
            continue
        drop, is_airborne = animation.dropframe, _is_airborne_before(animation, jump.frame)
        if drop and is_airborne and 0 < jump.frame < drop.frame < count:
            fault = f"if it falls before frame {jump.frame}, the dropframe skips the jumpframe"
            move = partial(place_marker, kind=MarkerKind.DROP, frame=jump.frame)
            fix = animation_fix(animation, "Drop to the jumpframe", move)
            yield animation_problem(obj, animation, fault, fix, drop.frame)
        for each in (
            () if is_airborne or jump.frame + 1 == count else (MarkerKind.DROP, MarkerKind.LAND)
        ):
            if (marker := each.of(animation)) and 0 < marker.frame <= jump.frame:
                after = jump.frame + 1 if each is MarkerKind.DROP else count - 1
                move = partial(place_marker, kind=each, frame=after)
                fault = f"the {each} never fires, since it is not after the jumpframe"
                fix = animation_fix(animation, f"Move it to frame {after}", move)
                yield animation_problem(obj, animation, fault, fix, marker.frame)


def _is_airborne_before(animation: Animation, frame: int) -> bool:
    """Return whether the entity may be in the air before `frame`, for any reason."""
    return _STARTS_AIRBORNE.fullmatch(role_of(animation)) is not None or any(
        (each.motion and (each.motion.up or each.motion.hover))
        or any(isinstance(command, Launch) for command in each.commands)
        for each in animation.frames[:frame]
    )


def check_script_frames(obj: Object) -> Iterator[Problem]:
    for note in unchecked_notes(obj):
        fix = Fix("Mark as checked", partial(without_note, note=note))
        yield Problem(f"{obj.name}: {note}.", ProblemLocation(object=obj.id), fix)
    for animation in obj.animations:
        if lines := unchecked_lines(animation):
            where = first_few([f"`{line}`" for line in lines], 3)
            fault = f"its frames were rearranged, so check the frame numbers in {where}"
            yield animation_problem(
                obj, animation, fault, animation_fix(animation, "Mark as checked", mark_checked)
            )


def check_built_in_frames(obj: Object) -> Iterator[Problem]:
    for animation, name, frame, message in room_format().moved_cues(obj):
        others = tuple(it for it in animation.cues if it.name != name)
        fix = animation_fix(
            animation, "Use the game's frame in Play", partial(replace, cues=others)
        )
        has_fix = others != animation.cues
        yield animation_problem(obj, animation, message, fix if has_fix else None, frame)
