"""The inspector's fields for the selected animation, frame, box or transition."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.animate.desk import Desk
from editor.animate.notices import describe_unsimulated
from editor.edits import boxes, frames
from editor.edits.boxes import BoxKind, Slot
from editor.edits.frames import MarkerKind
from editor.edits.offsets import shift_offset
from editor.edits.paths import Change, setting
from editor.shell.fields import Button, Choice, Fact, Field, Heading, Note, Number, Text, Toggle
from editor.wording import describe_command
from engine.model.animation import Animation, Frame, Link, Motion, Sprite, Transition
from engine.model.commands import PlaySound
from engine.model.objects import Object
from formats.source import Feature


def animation_fields(desk: Desk) -> Iterator[Field]:
    document = desk.document
    kind, animation, frame = document.object, document.animation, document.frame
    if kind is None or animation is None or frame is None:
        yield Note(f"{kind.name} has no frames to show." if kind else "This file has no objects.")
        return
    if slot := document.selection.box:
        yield from _box_fields(desk, animation, frame, slot)
    elif (position := document.selection.transition) is not None:
        yield from _transition_fields(desk, kind, animation.transitions[position], position)
    yield from _own_fields(desk, kind, animation)
    # While it plays, fields that come and go with each frame would only flicker.
    if not desk.is_playing:
        yield from _frame_fields(desk, kind, frame)
    if kind.unsimulated:
        yield Heading("Not simulated")
        yield Note(
            f"Kept in {kind.name}, but not played here: {describe_unsimulated(kind.unsimulated)}."
        )


def _states(kind: Object) -> dict[int, str]:
    used = {animation.state for animation in kind.animations}
    return {state: kind.state_name(state) for state in sorted(used | kind.states.keys())}


def _animations(kind: Object) -> dict[str, str]:
    return {animation.id: animation.name for animation in kind.animations}


def _own_fields(desk: Desk, kind: Object, animation: Animation) -> Iterator[Field]:
    def change(label: str, **fields: Any) -> None:
        desk.apply(label, setting(**fields))

    cannot_store, following = desk.document.cannot_store, animation.next
    yield Heading("Animation")
    yield Text(
        "Name",
        value=animation.name,
        # Behaviours go on finding it by the name that it had.
        set=lambda name: change(
            "Rename animation",
            name=name.strip() or animation.name,
            role=animation.role or animation.name,
        ),
        obstacle=cannot_store(Feature.NAMES),
    )
    if obstacle := cannot_store(Feature.STATES):
        yield Fact("Repeats", f"from frame {animation.loop.start}" if animation.loop else "no")
    else:
        yield Choice(
            "State",
            value=animation.state,
            options=_states(kind),
            set=lambda state: change("Change state", state=state),
        )
        yield Number(
            "Speed",
            value=animation.speed,
            set=lambda s: change("Change speed", speed=s),
            decimals=2,
        )
        yield Choice(
            "Then",
            value=following.animation if following else "",
            options=_animations(kind)
            if following
            else {"": "hold the last frame"} | _animations(kind),
            set=lambda name: change(
                "Change next animation", next=replace(following or Link(name), animation=name)
            ),
        )
    yield from _marker_fields(desk, animation)
    for command in animation.end_commands:
        yield Fact("At the end", describe_command(desk.document.project, command))
    if obstacle := obstacle or cannot_store(Feature.MARKERS):
        yield Note(obstacle)


def _marker_fields(desk: Desk, animation: Animation) -> Iterator[Field]:
    def place(kind: MarkerKind, frame: int) -> None:
        if frame < 0:
            desk.apply(f"Remove {kind}", partial(frames.remove_marker, kind=kind))
        else:
            rise = desk.new_launch_speed()
            desk.apply(f"Place {kind}", lambda old: frames.place_marker(old, kind, frame, rise))

    def launch(direction: str, speed: float) -> None:
        if jump := animation.jumpframe:
            changed = replace(jump, launch=replace(jump.launch, **{direction: speed}))
            desk.apply("Change jump speed", setting(jumpframe=changed))

    for kind in MarkerKind:
        marker = kind.of(animation)
        yield Number(
            kind.capitalize(),
            value=marker.frame if marker else -1,
            set=partial(place, kind),
            obstacle=desk.document.cannot_store(Feature.MARKERS),
            low=-1,
            high=len(animation.frames) - 1,
            at_lowest="None",
        )
    for direction in ("up", "forward") if animation.jumpframe else ():
        speed = getattr(animation.jumpframe and animation.jumpframe.launch, direction)
        yield Number(f"Jump {direction}", value=speed, set=partial(launch, direction), decimals=2)


def _frame_fields(desk: Desk, kind: Object, frame: Frame) -> Iterator[Field]:
    project, number = desk.document.project, desk.document.selection.frame

    def choose(position: int, sound: str) -> None:
        desk.apply(
            "Change sound", lambda a: frames.set_command(a, number, position, PlaySound(sound))
        )
        desk.hear(sound)

    yield Heading(f"Frame {number}")
    yield Number(
        "Delay",
        value=frame.delay,
        set=lambda delay: desk.apply(
            "Change delay", lambda old: frames.change_frames(old, [number], setting(delay=delay))
        ),
        obstacle=desk.document.cannot_store(Feature.DELAYS),
        low=0,
        unit=f"/ {kind.tick_rate} s",
    )
    if isinstance(frame.picture, Sprite):
        yield from _placement_fields(desk, frame, frame.picture)
    for position, command in enumerate(frame.commands):
        if isinstance(command, PlaySound):
            remove = partial(frames.remove_command, frame=number, position=position)
            yield Choice(
                "Sound",
                value=command.sound,
                options={sound.id: sound.name for sound in project.sounds},
                set=partial(choose, position),
                remove=partial(desk.apply, "Remove sound", remove),
            )
        else:
            yield Fact("Command", describe_command(project, command))


def _placement_fields(desk: Desk, frame: Frame, sprite: Sprite) -> Iterator[Field]:
    def change(label: str, edit: Change[Frame]) -> None:
        number = desk.document.selection.frame
        desk.apply(label, lambda old: frames.change_frames(old, [number], edit))

    def offset(axis: str, pixels: int) -> None:
        def place(old: Frame) -> Frame:
            return shift_offset(old, **{axis: pixels - getattr(old.picture, axis)})

        change("Change offset", place)

    def move(direction: str, pixels: int) -> None:
        moved = replace(motion, **{direction: pixels})
        change("Change motion", setting(motion=None if moved == Motion() else moved))

    motion = frame.motion or Motion()
    for axis in ("x", "y"):
        yield Number(f"Offset {axis}", value=getattr(sprite, axis), set=partial(offset, axis))
    for direction, label in (("forward", "forward"), ("right", "nearer"), ("up", "up")):
        yield Number(
            f"Move {label}", value=getattr(motion, direction), set=partial(move, direction)
        )


def _box_fields(desk: Desk, animation: Animation, frame: Frame, slot: Slot) -> Iterator[Field]:
    box = boxes.boxes_of(frame, slot.kind)[slot.position]
    span, run = desk.frames_of(slot), boxes.run_of(animation, desk.document.selection.frame, slot)

    def move(edge: str, to: int) -> None:
        by = {edge: to - getattr(box, edge)}
        desk.apply(f"Resize {slot.kind} box", lambda old: boxes.move_edges(old, span, slot, by))

    def change(field: str, value: int) -> None:
        edit = setting(**{field: value})
        desk.apply(f"Change {field}", lambda old: boxes.change_attack(old, span, slot, edit))

    def narrow(only_this: bool) -> None:
        desk.one_frame_only = only_this
        desk.changed.emit()

    yield Heading(f"{slot.kind.capitalize()} box")
    yield Fact("Frames", f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    yield Toggle("Edit only this frame", value=desk.one_frame_only, set=narrow)
    for edge in ("back", "front", "bottom", "top", "left", "right"):
        yield Number(edge.capitalize(), value=getattr(box, edge), set=partial(move, edge))
    if slot.kind is BoxKind.ATTACK:
        damage = frame.attacks[slot.position].damage
        yield Number("Damage", value=damage, set=partial(change, "damage"), low=0)
    yield Button("Delete box", desk.delete_selected)


def _transition_fields(desk: Desk, kind: Object, way: Transition, position: int) -> Iterator[Field]:
    def change(**fields: Any) -> None:
        edit = partial(frames.change_transition, position=position, change=setting(**fields))
        desk.apply("Change transition", edit)

    def choose_goal(goal: int) -> None:
        """The target follows the goal, unless it is in that state already."""
        target = kind.animations.get(way.to.animation)
        if target is None or target.state != goal:
            target = next((each for each in kind.animations if each.state == goal), target)
        change(goal=goal, to=replace(way.to, animation=target.id) if target else way.to)

    yield Heading("Transition")
    yield Choice("When the goal is", value=way.goal, options=_states(kind), set=choose_goal)
    yield Number("From frame", value=way.first, set=lambda n: change(first=n), low=0, high=way.last)
    yield Number("To frame", value=way.last, set=lambda n: change(last=n), low=way.first)
    yield Choice(
        "Go to",
        value=way.to.animation,
        options=_animations(kind),
        set=lambda name: change(to=replace(way.to, animation=name)),
    )
    yield Number(
        "At its frame", value=way.to.frame, set=lambda n: change(to=replace(way.to, frame=n)), low=0
    )
    yield Button("Delete transition", desk.delete_selected)
