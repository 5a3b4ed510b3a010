"""Checks jump markers: a dropframe that skips the jumpframe, and markers that never fire."""

import re
from collections.abc import Iterator
from functools import partial

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Problem
from editor.edits.objects.frames import MarkerKind, place_marker
from editor.edits.objects.transitions import role_of
from engine.model.animation import Animation
from engine.model.commands import Launch
from engine.model.objects import Object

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
