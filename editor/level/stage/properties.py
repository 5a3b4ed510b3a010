"""The inspector's fields for a stage and its parts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from editor.descriptions import describe_entry, remap_names
from editor.document.document import Document
from editor.edits.level.stages import StagePart, change_part, part_of
from editor.edits.paths import in_stage, setting
from editor.level.properties.rooms import game_title_fields
from editor.level.stage.backdrops import backdrop_fields
from editor.widgets.fields import Choice, Field, Heading, Note, Number, Text, Toggle
from engine.model.project import Project
from engine.model.stage import Group, Limit, Patch, Spawn, Stage, Wait
from formats.registry import text_format
from formats.source import Feature

_EDGES = {
    "far_left": "Upper left",
    "near_left": "Lower left",
    "far_right": "Upper right",
    "near_right": "Lower right",
}
_NUMBERS: dict[type, dict[str, str]] = {
    Patch: {"x": "X", "z": "Z", **_EDGES, "depth": "Depth", "height": "Height"},
    Spawn: {"at": "Scroll position", "x": "X on screen", "z": "Z", "y": "Height"},
    Wait: {"at": "Scroll position"},
    Group: {"at": "Scroll position", "least": "Minimum", "most": "Maximum"},
    Limit: {"at": "Scroll position", "least": "Minimum", "most": "Maximum"},
}
_COUNTS = ("least", "most")
_AT_HINT = "How far the screen must have scrolled for this entry to take effect."
_GROUP_HINT = "Once fewer than the minimum enemies are left, more spawn, up to the maximum."
_DIRECTIONS = {
    "right": "Right",
    "left": "Left",
    "both": "Right, can go back",
    "leftright": "Left, can go back",
    **{way: way.capitalize() for way in ("up", "down", "in", "out")},
}
_GOALS = {0: "No enemies left", 1: "No enemies or items", 2: "Never"}


def stage_fields(document: Document) -> Iterator[Field]:
    stage, project = document.stage, document.project
    assert stage is not None
    part = part_of(stage, min(document.selection.things, default=""))
    if part is None:
        yield from _stage_settings(document, stage)
        return

    def change(field: str, value: object) -> None:
        edit = in_stage(stage.id, partial(change_part, name=part.id, fields={field: value}))
        document.apply(f"Change {field.replace('_', ' ')}", edit)

    if isinstance(part, Patch):
        yield Heading("Wall" if part.id in stage.walls else "Hole")
    else:
        yield Heading(describe_entry(project, part))
    for field, label in _NUMBERS.get(type(part), _NUMBERS[Wait]).items():
        yield Number(
            label,
            value=round(getattr(part, field)),
            set=partial(change, field),
            low=-99999,
            high=999999,
            unit="" if isinstance(part, Group) and field in _COUNTS else "px",
            hint=_AT_HINT if field == "at" else _GROUP_HINT if isinstance(part, Group) else "",
            keyword="at" if field == "at" else _keyword_of(stage, part),
        )
    if isinstance(part, Spawn):
        yield from _spawn_fields(project, part, change)


def _keyword_of(stage: Stage, part: StagePart) -> str:
    """Return the OpenBOR command that holds a part's numbers, other than `at`."""
    if isinstance(part, Patch):
        return "wall" if part.id in stage.walls else "hole"
    if isinstance(part, Limit):
        return f"scroll{part.axis}"
    return "coords" if isinstance(part, Spawn) else "group"


def _spawn_fields(
    project: Project, spawn: Spawn, change: Callable[[str, object], None]
) -> Iterator[Field]:
    def bound(field: str, keyword: str) -> dict[str, Any]:
        return {"value": getattr(spawn, field), "set": partial(change, field), "keyword": keyword}

    names, obj = {it.id: it.name for it in project.objects}, project.objects.get(spawn.object)
    remaps = {0: "Default", **(remap_names(obj) if obj else {})}
    remaps.setdefault(spawn.remap, f"{spawn.remap}: missing")
    yield Choice("Object", options=names, **bound("object", "spawn"))
    yield Text(
        "Alias",
        value=spawn.alias,
        set=lambda name: change("alias", text_format().one_word(name.strip())),
        hint="A one-word name for the health bar, in place of the model's name.",
        keyword="alias",
    )
    yield Number("Health", low=0, high=999999, at_lowest="Default", **bound("health", "health"))
    yield Choice("Remap", options=remaps, **bound("remap", "map"))
    item_keyword = "2pitem" if spawn.item_needs_partner else "item"
    yield Choice("Drops item", options={"": "Nothing", **names}, **bound("item", item_keyword))
    yield Toggle("Faces right", **bound("faces_right", "flip"))
    yield Toggle("Boss", **bound("boss", "boss"))


def _stage_settings(document: Document, stage: Stage) -> Iterator[Field]:
    def change(field: str, value: object) -> None:
        document.apply(f"Change {field}", in_stage(stage.id, setting(**{field: value})))

    def bound(field: str, keyword: str) -> dict[str, Any]:
        return {"value": getattr(stage, field), "set": partial(change, field), "keyword": keyword}

    def rename(name: str) -> None:
        document.apply("Rename stage", in_stage(stage.id, setting(name=name.strip() or stage.name)))

    yield Heading("Stage")
    yield Text(
        "Name", value=stage.name, set=rename, disabled_reason=document.cannot_store(Feature.LEVELS)
    )
    yield from game_title_fields(document)
    yield Choice("Direction", options=_DIRECTIONS, **bound("direction", "direction"))
    hint = "Entities walk between the two dashed lines. A module sets this in levels.txt."
    yield Number("Minimum Z", low=1, high=stage.near, unit="px", hint=hint, **bound("far", "z"))
    yield Number("Maximum Z", low=stage.far, unit="px", hint=hint, **bound("near", "z"))
    hint = "The timer counts down by one every two seconds."
    yield Number(
        "Time limit", low=0, high=100, at_lowest="No limit", hint=hint, **bound("time", "settime")
    )
    yield Choice("Ends when", options=_GOALS, **bound("goal", "type"))
    yield from backdrop_fields(document, stage)
    if stage.unsimulated:
        yield Note(f"Kept, but not simulated: {', '.join(stage.unsimulated)}.")
    yield Note("Select a part to edit it. To add a spawn, choose an object and click the stage.")
