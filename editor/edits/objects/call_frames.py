"""Finds the frame numbers that an animation's functions use, when its frames are rearranged.

They are marked for checking and not changed, since a function may use one for another animation.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from editor.edits.objects.script_code import (
    Call,
    Function,
    animation_calls,
    calls_in,
    functions_in,
    named_texts,
)
from editor.edits.objects.script_frames import with_calls_marked
from editor.edits.paths import Change, in_object
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from formats.registry import text_format

_FRAME_WORDS = {"frame", '"animpos"', '"animation_frame"'}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
_CLAUSE_ENDS = {";", "{", "}", "&&", "||"}
_FRAME_FUNCTION = re.compile(r"frame|loop|animpos|goto", re.IGNORECASE)
"""The names that tell of a frame number, for a function whose source the module lacks."""


def in_frames(object_id: Id, animation_id: Id, change: Change[Object]) -> Change[Project]:
    """Return an edit that rearranges an animation's frames, and marks the calls that go stale."""

    def edit(project: Project) -> Project:
        old = project.objects[object_id].animations[animation_id]
        changed = in_object(object_id, change)(project)
        obj = with_stale_calls_marked(changed, changed.objects[object_id], old)
        return in_object(object_id, lambda _: obj)(changed)

    return edit


def with_stale_calls_marked(project: Project, obj: Object, old: Animation) -> Object:
    """Return the object with the calls marked that use a frame which has moved since `old`."""
    new = obj.animations[old.id]
    pictures = [[frame.picture for frame in it.frames] for it in (old, new)]
    # OpenBOR calls the `main` of a model's animationscript on every frame.
    calls = [*animation_calls(new), *([Call("main", [])] if obj.source else ())]
    if not old.frames or pictures[0] == pictures[1] or not calls:
        return obj
    pairs = enumerate(zip(old.frames, new.frames, strict=False))
    unmoved = next((n for n, (a, b) in pairs if a is not b), min(map(len, pictures)))
    header = Object("", "", source=text_format().script_line(project, obj))
    functions = functions_in("\n".join(reversed(named_texts(project, header))))

    def is_stale(call: Call) -> bool:
        given = ["".join(it) for it in _frame_arguments(call, functions, ())]
        if call.function in functions:
            given += _written_frames(call.function, functions)
            return any(not it.lstrip("-").isdecimal() or float(it) >= unmoved for it in given)
        if _FRAME_FUNCTION.search(call.function):
            given = ["".join(it) for it in call.arguments]
        return any(it.isdecimal() and float(it) >= unmoved for it in given)

    marked = with_calls_marked(new, (it.function for it in calls if is_stale(it)))
    return obj if marked is new else replace(obj, animations=obj.animations.put(marked))


def _written_frames(name: str, functions: Mapping[str, Function]) -> Iterator[str]:
    """Yield the frame numbers that are written in a function, or in those that it calls."""
    reached = [name]
    for each in reached:
        body = functions[each].body
        current = _assigned_from(_FRAME_WORDS, _clauses(body))
        for clause in _clauses(body):
            if current.intersection(clause) and _COMPARISONS.intersection(clause):
                yield from filter(str.isdecimal, clause)
            elif "switch" in clause and current.intersection(clause):
                yield from (b for a, b in pairwise(body) if a == "case" and b.isdecimal())
        for call in calls_in(body):
            yield from filter(str.isdecimal, map("".join, _frame_arguments(call, functions, ())))
            if call.function in functions and call.function not in reached:
                reached.append(call.function)


def _frame_arguments(
    call: Call, functions: Mapping[str, Function], callers: tuple[str, ...]
) -> Iterator[list[str]]:
    """Yield the arguments that the called function takes for frame numbers."""
    if function := functions.get(call.function):
        if call.function not in callers and len(callers) < 8:
            for name, argument in zip(function.parameters, call.arguments, strict=False):
                if _is_frame(name, function.body, functions, (*callers, call.function)):
                    yield argument
    elif call.function == "updateframe":
        yield from call.arguments[1:2]
    elif call.function in ("changeentityproperty", "set_entity_property") and any(
        _FRAME_WORDS.intersection(map(str.lower, it)) for it in call.arguments[1:2]
    ):
        yield from call.arguments[2:3]


def _is_frame(
    parameter: str, body: list[str], functions: Mapping[str, Function], callers: tuple[str, ...]
) -> bool:
    """Return whether a parameter is compared with the current frame, or passed on as a frame."""
    clauses = _clauses(body)
    copies = _assigned_from({parameter}, clauses)
    current = _assigned_from(_FRAME_WORDS - {parameter}, clauses)
    if any(
        all(it.intersection(each) for it in (copies, current, _COMPARISONS)) for each in clauses
    ):
        return True
    calls = (it for it in calls_in(body) if any(map(copies.intersection, it.arguments)))
    return any(
        copies.intersection(a) for it in calls for a in _frame_arguments(it, functions, callers)
    )


def _clauses(body: list[str]) -> list[list[str]]:
    return [[*it] for is_end, it in groupby(body, _CLAUSE_ENDS.__contains__) if not is_end]


def _assigned_from(words: set[str], clauses: Sequence[list[str]]) -> set[str]:
    """Return these words, and the variables that get their value from them."""
    found = set(words)
    for clause in clauses:
        if "=" in clause[1:] and found.intersection(clause[(at := clause.index("=", 1)) :]):
            found.update([it for it in clause[:at] if it.isidentifier()][-1:])
    return found
