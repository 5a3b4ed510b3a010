"""The inspector's fields for the selected object, animation, frame, box or transition."""

from collections.abc import Iterator

from editor.animate.context import AnimateContext
from editor.animate.graph.fields import way_fields
from editor.animate.graph.ranges import range_fields
from editor.animate.properties.animation import finer_fields, own_fields
from editor.animate.properties.attack import frame_data
from editor.animate.properties.box import box_fields
from editor.animate.properties.frame import frame_fields, style_fields
from editor.animate.properties.object import object_fields, unsimulated_fields
from editor.animate.properties.pictures import PictureFields
from editor.animate.properties.tools import tool_fields
from editor.edits.objects.boxes import BoxKind
from editor.widgets.fields import Field, Note


def animation_fields(
    desk: AnimateContext, pictures: PictureFields, of_object: bool
) -> Iterator[Field]:
    document = desk.document
    obj, animation, frame = document.object, document.animation, document.frame
    if obj and of_object:
        yield from object_fields(desk, pictures, obj)
        return
    if obj is None or animation is None or frame is None:
        lack = "This animation has no frames." if obj else "This file has no objects."
        yield Note(f"{lack} Drop pictures on the canvas, or use Import Art.")
        return
    yield from tool_fields(desk, obj, animation, frame)
    if slot := document.selection.box:
        yield from box_fields(desk, animation, frame, slot)
    else:
        yield from way_fields(document)
    # While it plays, fields that come and go with each frame would only flicker.
    if not desk.is_playing:
        yield from frame_fields(desk, pictures, obj, frame)
    yield from own_fields(desk, obj, animation)
    if not slot or slot.kind is not BoxKind.ATTACK:
        yield from frame_data(document)
    yield from range_fields(document)
    yield from finer_fields(desk, obj, animation)
    if not desk.is_playing:
        yield from style_fields(desk, obj, frame)
    yield from unsimulated_fields(obj)
