"""The fields of a body or attack box."""

from collections.abc import Iterator
from functools import partial

from editor.animate.desk import Desk
from editor.animate.properties.attack import attack_fields, finer_attack_fields, frame_data
from editor.animate.properties.form import Form
from editor.animate.properties.tools import riding_fields
from editor.edits import boxes
from editor.edits.boxes import BoxKind, Slot
from editor.edits.paths import Change
from editor.shell.fields import Button, Fact, Field, Heading, Number, Toggle
from engine.model.animation import Animation, Attack, Frame


def box_fields(desk: Desk, animation: Animation, frame: Frame, slot: Slot) -> Iterator[Field]:
    box = boxes.boxes_of(frame, slot.kind)[slot.position]
    span, run = desk.frames_of(slot), boxes.run_of(animation, desk.document.selection.frame, slot)

    def move(edge: str, to: int) -> None:
        by = {edge: to - getattr(box, edge)}
        desk.apply(f"Resize {slot.kind} box", lambda old: boxes.move_edges(old, span, slot, by))

    def change(label: str, edit: Change[Attack]) -> None:
        desk.apply(label, lambda old: boxes.change_attack(old, span, slot, edit))

    def narrow(only_this: bool) -> None:
        desk.one_frame_only = only_this
        desk.changed.emit()

    yield Heading(f"{slot.kind.capitalize()} box")
    yield Fact("Frames", f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    yield Toggle("Edit only this frame", value=desk.one_frame_only, set=narrow)
    yield from riding_fields(desk, frame, slot)
    attack = Form(frame.attacks[slot.position], change) if slot.kind is BoxKind.ATTACK else None
    if attack:
        yield from attack_fields(desk, attack)
        yield from frame_data(desk.document)
        yield Heading("Its edges")
    for edge in ("back", "front", "bottom", "top", "left", "right"):
        yield Number(edge.capitalize(), value=getattr(box, edge), set=partial(move, edge))
    yield Button("Delete box", desk.delete_selected)
    if attack:
        yield from finer_attack_fields(desk, attack)
