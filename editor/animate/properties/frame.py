"""Inspector fields for the current frame. A change applies to all selected frames."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.properties.choices import BLENDS
from editor.animate.properties.commands import command_fields
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.animate.properties.images import ImageFields
from editor.descriptions import remap_names
from editor.edits.objects import frames
from editor.edits.objects.offsets import shift_offset
from editor.edits.paths import Change
from editor.widgets.fields import Field, Heading, Number, Text
from engine.model.animation import EDGES, FULL_SIZE, Box, Frame, Motion, Sprite, Style
from engine.model.objects import Object
from formats.source import Feature

_DRAWING = "drawing settings"


def frame_fields(
    context: AnimateContext, pictures: ImageFields, obj: Object, frame: Frame
) -> Iterator[Field]:
    document, selection, form = (
        context.document,
        context.document.selection,
        _frames_form(context, frame),
    )
    others = len(selection.frames) - 1
    rest = f" and {others} more" if others else ""
    yield Heading(f"Frame {selection.frame}{rest}")
    if isinstance(frame.picture, Sprite):
        yield pictures.of_frame(obj, frame.picture)
    timed = form.disabled(document.cannot_store(Feature.DELAYS))
    yield timed.number("delay", "Delay", "0 holds the frame.", unit=f"/ {obj.tick_rate} s")
    if isinstance(frame.picture, Sprite):
        yield from _placement_fields(form, frame.picture)
    if document.animation:
        yield from command_fields(context, document.animation, selection.frame)


def style_fields(
    context: AnimateContext, pictures: ImageFields, obj: Object, frame: Frame
) -> Iterator[Field]:
    """Yield the drawmethod fields of a sprite frame."""
    if not isinstance(frame.picture, Sprite):
        return
    form = _frames_form(context, frame).part("picture").optional("style", Style())
    yield Heading("Draw method")
    hint = "Boxes keep their size and place."
    for side in ("width", "height"):
        yield form.number(side, side.capitalize(), hint, FULL_SIZE / 100, low=1, high=800, unit="%")
    yield form.number("turn", "Rotation", "Clockwise.", low=-360, high=360, unit="°")
    yield form.toggle("mirrored", "Flip X")
    yield form.toggle("upside_down", "Flip Y")
    yield form.choice("blend", "Blend", {-1: "The object's"} | BLENDS)
    yield form.choice("remap", "Remap", {-1: "The entity's", 0: "None"} | remap_names(obj))
    if obj.fighter:
        if frame.picture.mask or _DRAWING in context.open_groups:
            yield pictures.of_mask(obj, frame.picture)
        yield from folded(context, _DRAWING, _rare_style_fields, form, Style())
        frames = _frames_form(context, frame)
        yield from folded(context, "frame settings", _rare_fields, frames, Frame(frame.picture))


def _rare_style_fields(form: Form[Style]) -> Iterator[Field]:
    yield form.number("shear", "Shear", "256 moves each row by a pixel.", low=-32768)
    yield form.toggle("mirrors_turn", "Flip rotation", "It turns the other way while facing left.")
    yield _colour_field(form, "fill", "Fill colour")
    yield form.choice("tint_mode", "Tint", BLENDS | {0: "None"})
    yield _colour_field(form, "tint", "Tint colour")
    for channel in ("red", "green", "blue"):
        hint = "Its opacity when the blend is Average."
        yield form.number(channel, f"{channel.capitalize()} channel", hint, high=255)
    yield form.number("columns", "Repeat X", low=1)
    yield form.number("rows", "Repeat Y", low=1)
    yield form.number("column_span", "Span X", low=-32768)
    yield form.number("row_span", "Span Y", low=-32768)
    labels = ("Clip X", "Clip Y", "Clip width", "Clip height")
    yield from form.numbers("clip", labels, "The part of the image to draw.")


def _colour_field(form: Form[Style], field: str, label: str) -> Text:
    """Return a field that shows a colour as its red, green and blue, such as "255 128 0"."""

    def spelt(colour: int) -> str:
        return " ".join(map(str, (colour % (1 << 24)).to_bytes(3, "little"))) if colour else ""

    def put(typed: str) -> None:
        parts = [min(int(it), 255) for it in re.findall("[0-9]{1,3}", typed)[:3]]
        form.put(field, label, int.from_bytes(parts, "little"))

    row = form.text(field, label, "Red, green and blue, from 0 to 255. Empty is none.")
    return replace(row, value=spelt(row.value), others=[*map(spelt, row.others)], set=put)


def _rare_fields(form: Form[Frame]) -> Iterator[Field]:
    yield form.toggle("is_idle", "Idle frame", "A player can act on it, as if idle.")
    yield form.number("shadow", "Frame shadow", low=-1, high=6, at_lowest="The object's")
    yield from form.numbers("shadow_place", ("Shadow X", "Shadow Y"), low=-32768)
    hint = "The box by which it bumps into others that have one."
    yield form.switch("push_box", "Entity box", Box(-12, 12, 0, 64), hint)
    for edge in EDGES if form.value.push_box else ():
        yield form.part("push_box", form.value.push_box).number(edge, f"Box {edge}", low=-32768)


def _frames_form(context: AnimateContext, frame: Frame) -> Form[Frame]:
    """Return a form that shows `frame` and changes all selected frames."""
    numbers = context.document.selection.frames

    def change(label: str, edit: Change[Frame]) -> None:
        context.apply(label, lambda old: frames.change_frames(old, numbers, edit))

    animation = context.document.animation
    others = [animation.frames[n] for n in numbers] if animation else ()
    return Form(frame, change, others=others, rules=context.document.project.rules)


def _placement_fields(form: Form[Frame], sprite: Sprite) -> Iterator[Field]:
    def offset(axis: str, pixels: int) -> None:
        def place(old: Frame) -> Frame:
            return shift_offset(old, **{axis: pixels - getattr(old.picture, axis, pixels)})

        form.apply("Change offset", place)

    motion = form.optional("motion", Motion())
    sprites = [sprite, *(it.picture for it in form.others if isinstance(it.picture, Sprite))]
    for axis in ("x", "y"):
        value, *others = (getattr(it, axis) for it in sprites)
        yield Number(
            f"Offset {axis}",
            value=value,
            others=others,
            set=partial(offset, axis),
            keyword="offset",
        )
    for field, label in (("forward", "forward"), ("right", "Z"), ("up", "up")):
        yield motion.number(field, f"Move {label}", "Moves it as the frame starts.", low=-32768)
    yield motion.number("hover", "Set altitude", "Holds it at this height.", low=-1, at_lowest="No")
