"""Checks for frame numbers in a script that could not be updated when frames were rearranged."""

from collections.abc import Iterator

from editor.checks.objects.report import mending, report
from editor.checks.problem import Problem
from editor.edits.objects.script_frames import mark_checked, unchecked_lines
from engine.model.objects import Object
from formats.phrases import first_few


def check(obj: Object) -> Iterator[Problem]:
    for animation in obj.animations:
        if lines := unchecked_lines(animation):
            where = first_few([f"`{line}`" for line in lines], 3)
            fault = f"its frames were rearranged, so check the frame numbers in {where}"
            yield report(obj, animation, fault, mending(animation, "Mark as checked", mark_checked))
