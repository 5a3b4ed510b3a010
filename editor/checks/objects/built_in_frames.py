"""Checks for moved frames that Tomb Raider hard-codes: Play follows them, and the game does not."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Problem
from engine.model.objects import Object
from formats.registry import room_format


def check_built_in_frames(obj: Object) -> Iterator[Problem]:
    for animation, name, frame, message in room_format().moved_cues(obj):
        others = tuple(it for it in animation.cues if it.name != name)
        fix = animation_fix(
            animation, "Use the game's frame in Play", partial(replace, cues=others)
        )
        has_fix = others != animation.cues
        yield animation_problem(obj, animation, message, fix if has_fix else None, frame)
