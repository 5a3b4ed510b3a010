"""Checks for names and numbers in scripts that could not follow an edit."""

from collections.abc import Iterator
from functools import partial

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Fix, Problem, ProblemLocation
from editor.edits.objects.script_frames import mark_checked, unchecked_lines
from editor.edits.objects.script_notes import unchecked_notes, without_note
from engine.model.objects import Object
from formats.phrases import first_few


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
