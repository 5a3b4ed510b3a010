"""Checks for connections that lead to a missing animation or frame."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.objects.report import animation_problem
from editor.checks.problem import Fix, Problem
from editor.edits.objects.transitions import (
    Connection,
    change_connection,
    connections_by_source,
    remove_connection,
    retarget,
)
from engine.model.animation import Link, Transition
from engine.model.objects import Object

LEADS_TO = "leads to "
"""The prefix of a problem's subject, before the target animation's id."""

_NEVER_ANIMATED = ("keyhole", "puzzle slot")
"""Behaviours whose items stay on their first frame. The game's own have stale state changes."""


def check(obj: Object) -> Iterator[Problem]:
    for source, connections in connections_by_source(obj).items():
        for connection in connections:
            if not connection.is_default and (found := _find_problem(obj, connection)):
                frame = connection.part.first if isinstance(connection.part, Transition) else 0
                yield animation_problem(
                    obj, obj.animations[source], *found, frame, f"{LEADS_TO}{connection.target}"
                )


def _find_problem(obj: Object, connection: Connection) -> tuple[str, Fix] | None:
    target, part = obj.animations.get(connection.target), connection.part
    if "/" in connection.target:  # A Tomb Raider 1 animation may go on in another object's.
        return None
    if target is None or not target.frames:
        goal = part.goal if isinstance(part, Transition) else None
        likely = next((it for it in obj.animations if it.state == goal and it.frames), None)
        fix = Fix("Remove it", partial(remove_connection, connection=connection))
        if likely:
            fix = Fix(
                f"Point it at {likely.name}",
                partial(retarget, connection=connection, target=likely.id),
            )
        description = (
            f"{target.name}, which has no frames"
            if target
            else f"{connection.target}, which is missing"
        )
        return f"the {connection.kind} leads to {description}", fix
    link, last = part.to if isinstance(part, Transition) else part, len(target.frames) - 1
    is_played = obj.behaviour not in _NEVER_ANIMATED
    if is_played and isinstance(link, Link) and not 0 <= link.frame <= last + 1:
        frame = min(max(link.frame, 0), last)
        moved = {"frame": frame} if link is part else {"to": replace(link, frame=frame)}
        where = f"frame {link.frame} of {target.name}, whose last is {last}"
        fault = f"the {connection.kind} leads to {where}"
        return fault, Fix(
            f"Point it at frame {frame}", partial(change_connection, connection=connection, **moved)
        )
    return None
