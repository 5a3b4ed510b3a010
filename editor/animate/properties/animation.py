"""The fields of an animation as a whole."""

from collections.abc import Iterator
from functools import partial

from editor.animate.command_kinds import MARKER_HINTS
from editor.animate.context import AnimateContext
from editor.animate.graph.fields import state_fields
from editor.animate.library.changes import rename
from editor.animate.properties.commands import command_fields
from editor.animate.properties.form import Form
from editor.animate.properties.names import numbered, object_names
from editor.edits.objects import frames
from editor.edits.objects.frames import MarkerKind
from editor.edits.paths import setting
from editor.widgets.fields import Field, Heading, Note, Number, Text, Toggle
from engine.model.animation import Animation, Loop
from engine.model.objects import Object
from formats.source import Feature


def own_fields(desk: AnimateContext, obj: Object, animation: Animation) -> Iterator[Field]:
    document = desk.document
    yield Heading("Animation")
    yield Text("Name", value=animation.name, set=partial(rename, document, obj.id, animation.id))
    if not (document.cannot_store(Feature.STATES) or obj.fighter):
        yield from state_fields(document, obj, animation)
    if obstacle := document.cannot_store(Feature.MARKERS):
        yield Note(obstacle)
    else:
        yield from _loop_fields(desk, animation)
        yield from _marker_fields(desk, animation)


def finer_fields(desk: AnimateContext, obj: Object, animation: Animation) -> Iterator[Field]:
    """Those that are changed less often than a frame's."""
    cannot_store, form = desk.document.cannot_store, Form(animation, desk.apply)
    yield Heading("More about the animation")
    yield from command_fields(desk, animation, None)
    if not cannot_store(Feature.STATES):
        if obj.fighter:
            yield from state_fields(desk.document, obj, animation)
        yield Text(
            "Role",
            value=animation.role or animation.name,
            set=lambda role: form.put(
                "role", "role", role.strip() * (role.strip() != animation.name)
            ),
            disabled_reason=cannot_store(Feature.TRAITS),
            hint="What its behaviour asks for it by, such as stand or death.",
        )
    if cannot_store(Feature.MARKERS):
        return
    objects = object_names(desk.document.project.objects)
    for marker in (each for each in MarkerKind if each.of(animation)):
        label = f"{marker.removesuffix('frame').capitalize()} effect"
        yield form.part(marker).choice(
            "effect", label, objects, "An object to create, such as dust."
        )
    hint = "What a hard landing divides its speeds by. 0 does not bounce."
    yield form.number("bounce", "Bounce", hint, decimals=2)
    if obj.fighter:
        yield form.number("height", "Head height", "0 is the object's own.")
        yield form.toggle("hits_one", "Hits only one")
        yield form.number("cost", "Costs")
        yield form.choice("paid_in", "Paid in", numbered("Energy, or health", "Energy", "Health"))


def _loop_fields(desk: AnimateContext, animation: Animation) -> Iterator[Field]:
    def switch(is_on: bool) -> None:
        desk.apply("Change loop", setting(loop=Loop() if is_on else None))

    if animation.loop or not animation.next:
        yield Toggle("Repeats", value=animation.loop is not None, set=switch)
    if loop := animation.loop:
        form, count = Form(animation, desk.apply).part("loop"), len(animation.frames)
        yield form.number("start", "Loop from", high=(loop.end or count) - 1)
        yield Number(
            "Loop before",
            value=loop.end or count,
            set=lambda end: form.put("end", "loop", None if end == count else end),
            hint="The first frame that is no longer shown.",
            low=loop.start + 1,
            high=count,
        )


def _marker_fields(desk: AnimateContext, animation: Animation) -> Iterator[Field]:
    def place(kind: MarkerKind, frame: int) -> None:
        if frame < 0:
            desk.apply(f"Remove {kind}", partial(frames.remove_marker, kind=kind))
        else:
            rise = desk.new_launch_speed()
            desk.apply(f"Place {kind}", lambda old: frames.place_marker(old, kind, frame, rise))

    yield Heading("Jump")
    for kind in MarkerKind:
        marker = kind.of(animation)
        yield Number(
            kind.capitalize(),
            value=marker.frame if marker else -1,
            set=partial(place, kind),
            low=-1,
            high=len(animation.frames) - 1,
            at_lowest="None",
            hint=MARKER_HINTS[kind],
        )
    if animation.jumpframe:
        launch = Form(animation, desk.apply).part("jumpframe").part("launch")
        aside = "right" if desk.is_skeletal else "nearer"
        hint = "The speed at which it leaves. The bench shows the arc."
        for field, label in (("up", "up"), ("forward", "forward"), ("right", aside)):
            yield launch.number(field, f"Jump {label}", hint, low=-32768, decimals=2)
