"""Inspector fields for a body box or an attack box."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.properties.attack import (
    advanced_attack_fields,
    attack_fields,
    frame_data_fields,
)
from editor.animate.properties.form import Form
from editor.animate.properties.tools import bone_attachment_fields, one_frame_field
from editor.edits.objects import boxes
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.paths import Change
from editor.widgets.fields import Button, Field, Heading, Number, ReadOnlyField
from engine.model.animation import EDGES, Animation, Attack, Frame

_DEPTHS = {"left": "Far side", "right": "Near side"}


def box_fields(
    context: AnimateContext, animation: Animation, frame: Frame, slot: BoxSlot
) -> Iterator[Field]:
    box = boxes.boxes_of(frame, slot.kind)[slot.position]
    span, run = (
        context.frames_of_box(slot),
        boxes.box_run(animation, context.document.selection.frame, slot),
    )

    def move(edge: str, to: int) -> None:
        by = {edge: to - getattr(box, edge)}
        context.apply(f"Resize {slot.kind} box", lambda old: boxes.move_edges(old, span, slot, by))

    def change(label: str, edit: Change[Attack]) -> None:
        context.apply(label, lambda old: boxes.change_attack(old, span, slot, edit))

    yield Heading(f"{slot.kind.capitalize()} box")
    yield ReadOnlyField("Frames", f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    yield one_frame_field(context)
    yield from bone_attachment_fields(context, frame, slot)
    rules = context.document.project.rules
    attack = (
        Form(frame.attacks[slot.position], change, rules=rules)
        if slot.kind is BoxKind.ATTACK
        else None
    )
    if attack:
        yield from attack_fields(context, attack)
        yield from frame_data_fields(context.document)
        yield Heading("Edges")
    for edge in EDGES:
        depth = "" if context.is_skeletal else _DEPTHS.get(edge, "")
        yield Number(
            depth or edge.capitalize(),
            value=getattr(box, edge),
            set=partial(move, edge),
            keyword=("attack" if attack else "bbox"),
            hint="With both sides at 0, the box has the default depth." if depth else "",
        )
    yield Button("Delete box", context.delete_selected)
    if attack:
        yield from advanced_attack_fields(context, attack)
