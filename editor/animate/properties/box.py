"""The fields of a body or attack box."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.properties.attack import attack_fields, finer_attack_fields, frame_data
from editor.animate.properties.form import Form
from editor.animate.properties.tools import one_frame_field, riding_fields
from editor.edits.objects import boxes
from editor.edits.objects.boxes import BoxKind, Slot
from editor.edits.paths import Change
from editor.widgets.fields import Button, Fact, Field, Heading, Number
from engine.model.animation import EDGES, Animation, Attack, Frame

_DEPTHS = {"left": "Far side", "right": "Near side"}


def box_fields(
    desk: AnimateContext, animation: Animation, frame: Frame, slot: Slot
) -> Iterator[Field]:
    box = boxes.boxes_of(frame, slot.kind)[slot.position]
    span, run = desk.frames_of(slot), boxes.run_of(animation, desk.document.selection.frame, slot)

    def move(edge: str, to: int) -> None:
        by = {edge: to - getattr(box, edge)}
        desk.apply(f"Resize {slot.kind} box", lambda old: boxes.move_edges(old, span, slot, by))

    def change(label: str, edit: Change[Attack]) -> None:
        desk.apply(label, lambda old: boxes.change_attack(old, span, slot, edit))

    yield Heading(f"{slot.kind.capitalize()} box")
    yield Fact("Frames", f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    yield one_frame_field(desk)
    yield from riding_fields(desk, frame, slot)
    attack = Form(frame.attacks[slot.position], change) if slot.kind is BoxKind.ATTACK else None
    if attack:
        yield from attack_fields(desk, attack)
        yield from frame_data(desk.document)
        yield Heading("Its edges")
    for edge in EDGES:
        depth = "" if desk.is_skeletal else _DEPTHS.get(edge, "")
        yield Number(
            depth or edge.capitalize(),
            value=getattr(box, edge),
            set=partial(move, edge),
            hint="With both sides at 0, it has the usual depth." if depth else "",
        )
    yield Button("Delete box", desk.delete_selected)
    if attack:
        yield from finer_attack_fields(desk, attack)
