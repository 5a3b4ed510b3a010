"""Inspector fields for the current frame. A change applies to all selected frames."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.properties.choices import BLENDS
from editor.animate.properties.commands import command_fields
from editor.animate.properties.form import Form
from editor.animate.properties.images import ImageFields
from editor.descriptions import remap_names
from editor.edits.objects import frames
from editor.edits.objects.offsets import shift_offset
from editor.edits.paths import Change
from editor.widgets.fields import Field, Heading, Number
from engine.model.animation import FULL_SIZE, Frame, Motion, Sprite, Style
from engine.model.objects import Object
from formats.source import Feature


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


def style_fields(context: AnimateContext, obj: Object, frame: Frame) -> Iterator[Field]:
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
