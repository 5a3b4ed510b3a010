"""The selected items, cameras, lights and so on. A change goes to all of the first one's kind."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from editor.edits.level.things import Thing, change_things, shifted, things_of
from editor.edits.paths import setting
from editor.level.properties.rooms import percent_field
from editor.level.toolbox import Toolbox
from editor.shell.fields import Bits, Button, Choice, Field, Heading, Note, Number, Text, Toggle
from editor.wording import describe_thing, describe_trigger
from engine.behaviours.in_rooms import ROOM_BEHAVIOURS
from engine.model.base import FULL_TURN
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.project import Project
from engine.model.room import SECTOR, Light, Prop
from engine.model.trigger import ALL_BITS
from engine.sim.angles import wrap

_Setter = Callable[[str], Callable[[Any], None]]

_FARTHEST = 1000 * SECTOR


def fields(toolbox: Toolbox, level: Level) -> Iterator[Field]:
    document, project = toolbox.document, toolbox.document.project
    chosen = [things_of(level)[name].thing for name in sorted(document.selection.things)]
    first = chosen[0]
    alike = [thing.id for thing in chosen if type(thing) is type(first)]

    def setter(field: str) -> Callable[[Any], None]:
        def apply(value: object) -> None:
            change = partial(change_things, names=alike, change=setting(**{field: value}))
            toolbox.apply(f"Change {field.replace('_', ' ')}", change)

        return apply

    def move(axis: int, to: int) -> None:
        x, y, z = (to - first.position[axis] if each == axis else 0 for each in range(3))
        shift = partial(shifted, x=x, y=y, z=z)
        toolbox.apply("Move", partial(change_things, names=document.selection.things, change=shift))

    yield Heading(describe_thing(project, first) if len(chosen) == 1 else f"{len(chosen)} things")
    if isinstance(first, Item | Viewpoint) and len(chosen) == 1:
        yield Text(
            "Name", value=first.name, set=lambda name: setter("name")(name.strip() or first.name)
        )
    for axis, label in enumerate(("X", "Height", "Z")):
        yield Number(
            label,
            value=first.position[axis],
            set=partial(move, axis),
            low=-_FARTHEST,
            high=_FARTHEST,
        )
    if isinstance(first, Item | Prop):
        yield Number(
            "Facing",
            value=round(first.yaw * 360 / FULL_TURN) % 360,
            set=lambda degrees: setter("yaw")(wrap(round(degrees * FULL_TURN / 360))),
            low=-360,
            high=360,
            unit="°",
        )
    yield from _own_fields(project, first, setter)
    if isinstance(first, Item | Viewpoint) and len(chosen) == 1:
        yield from _wiring(toolbox, level, first)


def _own_fields(project: Project, thing: Thing, setter: _Setter) -> Iterator[Field]:
    match thing:
        case Item():
            kind, names = project.objects.get(thing.object), {k.id: k.name for k in project.objects}
            yield Choice("Object", value=thing.object, options=names, set=setter("object"))
            yield Bits("Code bits", value=thing.bits, set=setter("bits"))
            yield Toggle("Starts hidden", value=thing.hidden, set=setter("hidden"))
            if thing.bits == ALL_BITS:
                yield Note("With all five bits it starts on, and a trigger turns it off.")
            if kind is None or kind.behaviour not in ROOM_BEHAVIOURS:
                yield Note("In play it is drawn and can be triggered, but it is not simulated.")
        case Light():
            yield percent_field("Strength", thing.strength, setter("strength"))
            yield Number("Reach", value=thing.reach, set=setter("reach"), low=1)
        case Prop():
            names = {each.id: each.name for each in project.scenery}
            yield Choice("Mesh", value=thing.scenery, options=names, set=setter("scenery"))
            yield percent_field("Light", thing.light, setter("light"))
        case Viewpoint() if not thing.room:
            yield Number("Strength", value=thing.strength, set=setter("strength"), low=0, high=32)
        case SoundSource():
            names = {sound.id: sound.name for sound in project.sounds}
            yield Choice("Sound", value=thing.sound, options=names, set=setter("sound"))
            yield Toggle("When normal", value=thing.when_normal, set=setter("when_normal"))
            yield Toggle("When flipped", value=thing.when_flipped, set=setter("when_flipped"))


def _wiring(toolbox: Toolbox, level: Level, thing: Item | Viewpoint) -> Iterator[Field]:
    document = toolbox.document
    starters = [t for t in level.triggers if any(action.target == thing.id for action in t.actions)]
    own = [trigger for trigger in level.triggers if trigger.source == thing.id]
    for heading, triggers in (("What triggers this?", starters), ("What it sets off", own)):
        if triggers or triggers is starters:
            yield Heading(heading)
        for trigger in triggers:
            go = partial(document.reveal, room=trigger.room, trigger=trigger.id)
            yield Button(describe_trigger(document.project, level, trigger), go)
        if triggers is starters and not starters:
            yield Note("Nothing yet. Paint a trigger with the Trigger tool, and then click this.")
