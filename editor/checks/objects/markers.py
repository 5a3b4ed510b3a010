"""A dropframe that skips the jumpframe, and markers that a jump has passed before they are due."""

import re
from collections.abc import Iterator
from functools import partial

from editor.checks.objects.report import mending, report
from editor.checks.problem import Problem
from editor.edits.objects.frames import MarkerKind, place_marker
from editor.edits.objects.transitions import role_of
from engine.model.animation import Animation
from engine.model.commands import Launch
from engine.model.objects import Object

_BEGUN_IN_THE_AIR = re.compile(r"(run)?jump(attack.?|forward|special)|special3|walkoff|fall[0-9]*")


def check(obj: Object) -> Iterator[Problem]:
    for animation in obj.animations:
        jump, count = animation.jumpframe, len(animation.frames)
        if jump is None or jump.frame >= count:
            continue
        drop, is_aloft = animation.dropframe, _is_aloft_before(animation, jump.frame)
        if drop and is_aloft and 0 < jump.frame < drop.frame < count:
            fault = f"if it falls before frame {jump.frame}, the dropframe skips the jumpframe"
            move = partial(place_marker, kind=MarkerKind.DROP, frame=jump.frame)
            fix = mending(animation, "Drop to the jumpframe", move)
            yield report(obj, animation, fault, fix, drop.frame)
        for each in (
            () if is_aloft or jump.frame + 1 == count else (MarkerKind.DROP, MarkerKind.LAND)
        ):
            if (marker := each.of(animation)) and 0 < marker.frame <= jump.frame:
                after = jump.frame + 1 if each is MarkerKind.DROP else count - 1
                move = partial(place_marker, kind=each, frame=after)
                fault = f"the {each} never fires, since it is not after the jumpframe"
                fix = mending(animation, f"Move it to frame {after}", move)
                yield report(obj, animation, fault, fix, marker.frame)


def _is_aloft_before(animation: Animation, frame: int) -> bool:
    """A dropframe fires whenever the entity comes down before it, whatever put it in the air."""
    return _BEGUN_IN_THE_AIR.fullmatch(role_of(animation)) is not None or any(
        (each.motion and (each.motion.up or each.motion.hover))
        or any(isinstance(command, Launch) for command in each.commands)
        for each in animation.frames[:frame]
    )
