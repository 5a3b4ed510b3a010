"""The inspector's fields for a stage and its parts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from editor.descriptions import describe_entry, remap_names
from editor.document.document import Document
from editor.edits.level.stages import change_part, part_of
from editor.edits.paths import in_stage, setting
from editor.level.properties.titles import game_title
from editor.level.stage.backdrops import backdrop_fields
from editor.widgets.fields import Choice, Field, Heading, Note, Number, Text, Toggle
from engine.model.project import Project
from engine.model.stage import Group, Limit, Patch, Spawn, Stage, Wait
from formats.openbor.text import one_word
from formats.source import Feature

_EDGES = {
    name: name.replace("_", " ").capitalize()
    for name in ("near_left", "near_right", "far_left", "far_right")
}
_NUMBERS: dict[type, dict[str, str]] = {
    Patch: {"x": "X", "z": "Z", **_EDGES, "depth": "Depth", "height": "Height"},
    Spawn: {
        "at": "Due at",
        "x": "X on screen",
        "z": "Z",
        "y": "Height",
    },
    Wait: {"at": "Due at"},
    Group: {"at": "Due at", "least": "Refill below", "most": "Fill up to"},
    Limit: {"at": "Due at", "least": "From", "most": "To"},
}
_COUNTS = ("least", "most")
_HINTS = {"at": "How far the screen has scrolled by then."}
_DIRECTIONS = {
    "right": "Right",
    "left": "Left",
    "both": "Right, and back",
    "leftright": "Left, and back",
    **{way: way.capitalize() for way in ("up", "down", "in", "out")},
}
_GOALS = {0: "Its last enemy", 1: "Its last item too", 2: "Nothing"}


def stage_fields(document: Document) -> Iterator[Field]:
    stage, project = document.stage, document.project
    assert stage is not None
    part = part_of(stage, min(document.selection.things, default=""))
    if part is None:
        yield from _own_fields(document, stage)
        return

    def change(field: str, value: object) -> None:
        edit = in_stage(stage.id, partial(change_part, name=part.id, fields={field: value}))
        document.apply(f"Change {field.replace('_', ' ')}", edit)

    if isinstance(part, Patch):
        yield Heading("Wall" if part.id in stage.walls else "Hole")
    else:
        yield Heading(describe_entry(project, part))
    for field, label in _NUMBERS[type(part)].items():
        yield Number(
            label,
            value=round(getattr(part, field)),
            set=partial(change, field),
            low=-99999,
            high=999999,
            unit="" if isinstance(part, Group) and field in _COUNTS else "px",
            hint=_HINTS.get(field, ""),
        )
    if isinstance(part, Spawn):
        yield from _spawn_fields(project, part, change)


def _spawn_fields(
    project: Project, spawn: Spawn, change: Callable[[str, object], None]
) -> Iterator[Field]:
    def bound(field: str) -> dict[str, Any]:
        return {"value": getattr(spawn, field), "set": partial(change, field)}

    names, obj = {it.id: it.name for it in project.objects}, project.objects.get(spawn.object)
    remaps = {0: "Its own", **(remap_names(obj) if obj else {})}
    remaps.setdefault(spawn.remap, f"{spawn.remap}: missing")
    yield Choice("Object", options=names, **bound("object"))
    yield Text(
        "Called",
        value=spawn.alias,
        set=lambda name: change("alias", one_word(name.strip())),
        hint="One word for its health bar, in place of its object's name.",
    )
    yield Number("Health", low=0, high=999999, at_lowest="Its own", **bound("health"))
    yield Choice("Colours", options=remaps, **bound("remap"))
    yield Choice("Drops", options={"": "Nothing", **names}, **bound("item"))
    yield Toggle("Faces right", **bound("faces_right"))
    yield Toggle("Boss", **bound("boss"))


def _own_fields(document: Document, stage: Stage) -> Iterator[Field]:
    def change(field: str, value: object) -> None:
        document.apply(f"Change {field}", in_stage(stage.id, setting(**{field: value})))

    def bound(field: str) -> dict[str, Any]:
        return {"value": getattr(stage, field), "set": partial(change, field)}

    def rename(name: str) -> None:
        document.apply("Rename stage", in_stage(stage.id, setting(name=name.strip() or stage.name)))

    yield Heading("Stage")
    yield Text(
        "Name", value=stage.name, set=rename, disabled_reason=document.cannot_store(Feature.LEVELS)
    )
    yield from game_title(document)
    yield Choice("Scrolls", options=_DIRECTIONS, **bound("direction"))
    hint = "Fighters walk between the two dashed lines."
    yield Number("Far Z", low=1, high=stage.near, unit="px", hint=hint, **bound("far"))
    yield Number("Near Z", low=stage.far, unit="px", hint=hint, **bound("near"))
    hint = "It counts down every two seconds."
    yield Number("Clock", low=0, high=100, at_lowest="No limit", hint=hint, **bound("time"))
    yield Choice("Ends with", options=_GOALS, **bound("goal"))
    yield from backdrop_fields(document, stage)
    if stage.unsimulated:
        yield Note(f"Kept, but not simulated: {', '.join(stage.unsimulated)}.")
    yield Note(
        "Select a part to edit it here. For a spawn, choose an object on the left and click."
    )
