"""The inspector's fields for the selected object, animation, frame, box or transition."""

from collections.abc import Iterator

from editor.animate.desk import Desk
from editor.animate.graph.fields import way_fields
from editor.animate.graph.ranges import range_fields
from editor.animate.notices import describe_unsimulated
from editor.animate.properties.animation import own_fields
from editor.animate.properties.box import box_fields
from editor.animate.properties.frame import frame_fields
from editor.animate.tool_fields import riding_fields, tool_fields
from editor.shell.fields import Field, Heading, Note


def animation_fields(desk: Desk) -> Iterator[Field]:
    document = desk.document
    kind, animation, frame = document.object, document.animation, document.frame
    if kind is None or animation is None or frame is None:
        yield Note(f"{kind.name} has no frames to show." if kind else "This file has no objects.")
        return
    yield from tool_fields(desk, kind, animation, frame)
    if slot := document.selection.box:
        yield from box_fields(desk, animation, frame, slot)
        yield from riding_fields(desk, kind, frame, slot)
    else:
        yield from way_fields(document)
    yield from own_fields(desk, kind, animation)
    yield from range_fields(document)
    # While it plays, fields that come and go with each frame would only flicker.
    if not desk.is_playing:
        yield from frame_fields(desk, kind, frame)
    if kind.unsimulated:
        yield Heading("Not simulated")
        yield Note(
            f"Kept in {kind.name}, but not played here: {describe_unsimulated(kind.unsimulated)}."
        )
