"""The inspector's fields for a stage and its parts."""

from collections.abc import Iterator
from functools import partial

from editor.edits.paths import in_stage, setting
from editor.edits.stages import change_part, part_of
from editor.shell.document import Document
from editor.shell.fields import Choice, Fact, Field, Heading, Note, Number, Text, Toggle
from editor.wording import describe_entry
from engine.model.stage import Group, Limit, Patch, Spawn, Stage, Wait
from formats.phrases import counted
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
        "health": "Health",
        "remap": "Colours",
    },
    Wait: {"at": "Due at"},
    Group: {"at": "Due at", "least": "Refill below", "most": "Fill up to"},
    Limit: {"at": "Due at", "least": "From", "most": "To"},
}
_COUNTS = ("health", "remap", "least", "most")
_HINTS = {
    "at": "How far the screen has scrolled by then.",
    "health": "0 leaves it as its object has it.",
    "remap": "Which of its object's other palettes it wears.",
}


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
            unit="" if isinstance(part, Group | Spawn) and field in _COUNTS else "px",
            hint=_HINTS.get(field, ""),
        )
    if isinstance(part, Spawn):
        names = {kind.id: kind.name for kind in project.objects}
        yield Choice("Object", value=part.object, options=names, set=partial(change, "object"))
        yield Choice(
            "Drops", value=part.item, options={"": "Nothing", **names}, set=partial(change, "item")
        )
        yield Toggle("Faces right", value=part.faces_right, set=partial(change, "faces_right"))
        yield Toggle("Boss", value=part.boss, set=partial(change, "boss"))


def _own_fields(document: Document, stage: Stage) -> Iterator[Field]:
    def rename(name: str) -> None:
        document.apply("Rename stage", in_stage(stage.id, setting(name=name.strip() or stage.name)))

    yield Heading("Stage")
    yield Text("Name", value=stage.name, set=rename, obstacle=document.cannot_store(Feature.LEVELS))
    yield Fact("Length", f"{stage.width} pixels, in {counted(len(stage.order), 'panel')}")
    yield Fact("Scrolls", stage.direction)
    yield Fact("Walkable", f"from Z {stage.far} to {stage.near}")
    for label, in_front in (("Behind", False), ("In front", True)):
        if names := [it.image.rpartition("/")[2] for it in stage.layers if it.in_front == in_front]:
            yield Fact(label, "\n".join(names))
    if stage.unsimulated:
        yield Note(f"Kept, but not simulated: {', '.join(stage.unsimulated)}.")
    yield Note(
        "Select a part to edit it here. For a spawn, choose an object on the left and click."
    )
