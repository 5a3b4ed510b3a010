"""Transitions, and a fighter's other ways, that lead to nothing."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.objects.report import report
from editor.checks.problem import Fix, Problem
from editor.edits.objects.transitions import Way, change_way, remove_way, retarget, ways_of
from engine.model.animation import Link, Transition
from engine.model.objects import Object

LEADS_TO = "leads to "
"""With the animation's id, the subject of a problem."""


def check(obj: Object) -> Iterator[Problem]:
    for source, ways in ways_of(obj).items():
        for way in ways:
            if not way.is_usual and (found := _fault(obj, way)):
                frame = way.part.first if isinstance(way.part, Transition) else 0
                yield report(obj, obj.animations[source], *found, frame, f"{LEADS_TO}{way.target}")


def _fault(obj: Object, way: Way) -> tuple[str, Fix] | None:
    target, part = obj.animations.get(way.target), way.part
    if "/" in way.target:  # A Tomb Raider 1 animation may go on in another object's.
        return None
    if target is None or not target.frames:
        goal = part.goal if isinstance(part, Transition) else None
        meant = next((it for it in obj.animations if it.state == goal and it.frames), None)
        fix = Fix("Remove it", partial(remove_way, way=way))
        if meant:
            fix = Fix(f"Lead it to {meant.name}", partial(retarget, way=way, target=meant.id))
        lack = (
            f"{target.name}, which has no frames" if target else f"{way.target}, which is missing"
        )
        return f"the {way.kind} leads to {lack}", fix
    link, last = part.to if isinstance(part, Transition) else part, len(target.frames) - 1
    if isinstance(link, Link) and not 0 <= link.frame <= last + 1:
        frame = min(max(link.frame, 0), last)
        moved = {"frame": frame} if link is part else {"to": replace(link, frame=frame)}
        fault = f"the {way.kind} leads to frame {link.frame} of {target.name}, whose last is {last}"
        return fault, Fix(f"Lead it to frame {frame}", partial(change_way, way=way, **moved))
    return None
