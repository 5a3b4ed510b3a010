"""Frames of the game's own objects that Play follows through an edit, and the game does not."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.objects.report import mending, report
from editor.checks.problem import Problem
from engine.model.objects import Object
from formats.tr1.catalogue import entry_for
from formats.tr1.cues import moved_cues
from formats.tr1.ids import origin_of


def check(obj: Object) -> Iterator[Problem]:
    if (number := origin_of("object", obj.id)) is None:
        return
    for cue in moved_cues(obj, entry_for(number)):
        others = tuple(it for it in cue.animation.cues if it.name != cue.name)
        fix = mending(cue.animation, "Use the game's frame in Play", partial(replace, cues=others))
        has_fix = others != cue.animation.cues
        yield report(obj, cue.animation, cue.message, fix if has_fix else None, cue.frame)
