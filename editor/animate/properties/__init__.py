"""The inspector's fields for the selected object, animation, frame, box or transition."""

from collections.abc import Iterator
from dataclasses import replace

from editor.animate.context import AnimateContext
from editor.animate.graph.fields import connection_fields
from editor.animate.graph.ranges import range_fields
from editor.animate.properties.animation import advanced_animation_fields, main_animation_fields
from editor.animate.properties.attack import box_fields, frame_data_fields
from editor.animate.properties.frame import frame_fields, style_fields
from editor.animate.properties.images import ImageFields
from editor.animate.properties.object import object_fields, unsimulated_fields
from editor.animate.properties.tools import tool_fields
from editor.edits.objects.boxes import BoxKind
from editor.widgets.fields import Field, Note, Setting


def animation_fields(
    context: AnimateContext, pictures: ImageFields, of_object: bool
) -> Iterator[Field]:
    """Yield the fields of the selected object if `object_icon`, or else those of its animation."""
    obj = context.document.object
    is_openbor = obj is not None and obj.fighter is not None
    for field in _fields(context, pictures, of_object):
        yield replace(field, keyword="") if isinstance(field, Setting) and not is_openbor else field


def _fields(context: AnimateContext, pictures: ImageFields, of_object: bool) -> Iterator[Field]:
    document = context.document
    obj, animation, frame = document.object, document.animation, document.frame
    if obj and of_object:
        yield from object_fields(context, pictures, obj)
        return
    if obj is None or animation is None or frame is None:
        missing = "This animation has no frames." if obj else "This file has no objects."
        yield Note(f"{missing} Drop images on the canvas, or use Import Art.")
        return
    yield from tool_fields(context, obj, animation, frame)
    if slot := document.selection.box:
        yield from box_fields(context, animation, frame, slot)
    else:
        yield from connection_fields(document)
    # While it plays, fields that come and go with each frame would only flicker.
    if not context.is_playing:
        yield from frame_fields(context, pictures, obj, frame)
    yield from main_animation_fields(context, obj, animation)
    if not slot or slot.kind is not BoxKind.ATTACK:
        yield from frame_data_fields(document)
    yield from range_fields(document)
    yield from advanced_animation_fields(context, obj, animation)
    if not context.is_playing:
        yield from style_fields(context, pictures, obj, frame)
    yield from unsimulated_fields(obj)
