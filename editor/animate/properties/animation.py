"""Inspector fields for an animation as a whole."""

from collections.abc import Iterator
from functools import partial

from editor.animate.command_kinds import MARKER_HINTS
from editor.animate.context import AnimateContext
from editor.animate.graph.fields import state_fields
from editor.animate.library.changes import rename
from editor.animate.properties.animation_extras import extra_fields, projectile_fields
from editor.animate.properties.choices import numbered_options, object_names
from editor.animate.properties.commands import command_fields
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.animate.properties.scripts import inline_script_fields
from editor.edits.objects import frames
from editor.edits.objects.frames import MarkerKind
from editor.edits.paths import setting
from editor.widgets.fields import Field, Heading, Note, Number, Text, Toggle
from engine.model.animation import Animation, Loop
from engine.model.animation_settings import Projectile
from engine.model.objects import Object
from formats.source import Feature


def main_animation_fields(
    context: AnimateContext, obj: Object, animation: Animation
) -> Iterator[Field]:
    """Yield an animation's main fields: name, state, loop and jump markers."""
    document = context.document
    yield Heading("Animation")
    yield Text("Name", value=animation.name, set=partial(rename, document, obj.id, animation.id))
    if not (document.cannot_store(Feature.STATES) or obj.fighter):
        yield from state_fields(document, obj, animation)
    if reason := document.cannot_store(Feature.MARKERS):
        yield Note(reason)
    else:
        yield from _loop_fields(context, animation)
        yield from _marker_fields(context, animation)


def advanced_animation_fields(
    context: AnimateContext, obj: Object, animation: Animation
) -> Iterator[Field]:
    """Yield the animation fields that are changed less often than a frame's."""
    cannot_store, form = (
        context.document.cannot_store,
        Form(animation, context.apply, rules=context.document.project.rules),
    )
    yield Heading("Advanced animation settings")
    yield from command_fields(context, animation, None)
    if not cannot_store(Feature.STATES):
        if obj.fighter:
            yield from state_fields(context.document, obj, animation)
        yield Text(
            "Role",
            value=animation.role or animation.name,
            set=lambda role: form.put(
                "role", "role", role.strip() * (role.strip() != animation.name)
            ),
            disabled_reason=cannot_store(Feature.TRAITS),
            hint="The name by which the behaviour looks it up, such as stand or death.",
        )
    if cannot_store(Feature.MARKERS):
        return
    objects = object_names(context.document.project.objects)
    for marker in (each for each in MarkerKind if each.of(animation)):
        label = f"{marker.removesuffix('frame').capitalize()} effect"
        yield form.part(marker).choice(
            "effect", label, objects, "An object to spawn, such as dust."
        )
    hint = "A hard landing divides the speed by this. With 0 it does not bounce."
    yield form.number("bounce", "Bounce factor", hint, decimals=2)
    if obj.fighter:
        yield form.number("height", "Height", "0 uses the object's height.")
        yield form.toggle("hits_one", "Hit only one")
        yield form.number("cost", "Energy cost")
        yield form.choice("paid_in", "Paid in", numbered_options("MP, else health", "MP", "Health"))
        names = {each.known_as: each.name for each in obj.animations}
        extras = partial(extra_fields, animations=names)
        yield from folded(context, "animation settings", extras, form, Animation("", ""))
        shots = partial(projectile_fields, objects=objects)
        yield from folded(
            context, "projectile settings", shots, form.part("projectile"), Projectile()
        )
        yield from inline_script_fields(form)


def _loop_fields(context: AnimateContext, animation: Animation) -> Iterator[Field]:
    def switch(is_on: bool) -> None:
        context.apply("Change loop", setting(loop=Loop() if is_on else None))

    if animation.loop or not animation.next:
        yield Toggle("Loop", value=animation.loop is not None, set=switch, keyword="loop")
    if loop := animation.loop:
        form, count = Form(animation, context.apply).part("loop"), len(animation.frames)
        yield form.number("start", "Loop start", high=(loop.end or count) - 1)
        yield Number(
            "Loop end",
            value=loop.end or count,
            set=lambda end: form.put("end", "loop", None if end == count else end),
            hint="The first frame that is no longer shown.",
            keyword="loop",
            low=loop.start + 1,
            high=count,
        )


def _marker_fields(context: AnimateContext, animation: Animation) -> Iterator[Field]:
    def place(kind: MarkerKind, frame: int) -> None:
        if frame < 0:
            context.apply(f"Remove {kind}", partial(frames.remove_marker, kind=kind))
        else:
            rise = context.new_launch_speed()
            context.apply(f"Place {kind}", lambda old: frames.place_marker(old, kind, frame, rise))

    yield Heading("Jump")
    for kind in MarkerKind:
        marker = kind.of(animation)
        yield Number(
            f"{kind.removesuffix('frame').capitalize()} frame",
            value=marker.frame if marker else -1,
            set=partial(place, kind),
            low=-1,
            high=len(animation.frames) - 1,
            at_lowest="None",
            hint=MARKER_HINTS[kind],
            keyword=kind.value,
        )
    if animation.jumpframe:
        launch = (
            Form(animation, context.apply, rules=context.document.project.rules)
            .part("jumpframe")
            .part("launch")
        )
        sideways = "right" if context.is_skeletal else "Z"
        hint = "The velocity at take-off. The bench shows the arc."
        for field, label in (("up", "up"), ("forward", "forward"), ("right", sideways)):
            yield launch.number(field, f"Jump {label}", hint, low=-32768, decimals=2)
