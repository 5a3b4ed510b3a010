"""The inspector's fields for selected items, cameras, sinks, sounds, lights and static meshes.

A change applies to every selected object of the same type as the first.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.checks.unsimulated import why_unsimulated
from editor.descriptions import describe_thing, describe_trigger
from editor.document.document import Document
from editor.edits.level.things import Thing, change_things, shifted, things_of
from editor.edits.paths import setting
from editor.level.properties.lights import Binder, angle_field, colour_field, light_fields
from editor.level.properties.rooms import percent_field
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Bits, Button, Choice, Field, Heading, Note, Number, Text, Toggle
from editor.widgets.sound_settings import sound_setting_fields
from engine.game.rulesets import ROOM_BEHAVIOUR_NAMES
from engine.model.heights import SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.room import Prop
from engine.model.trigger import ALL_BITS
from formats.source import Feature

_FARTHEST = 1000 * SECTOR


def fields(toolbox: Toolbox, level: Level) -> Iterator[Field]:
    document, project = toolbox.document, toolbox.document.project
    chosen = [things_of(level)[name].thing for name in sorted(document.selection.things)]
    first = chosen[0]
    same_type = {thing.id: thing for thing in chosen if type(thing) is type(first)}

    def setter(field: str) -> Callable[[Any], None]:
        def apply(value: object) -> None:
            change = partial(change_things, names=same_type, change=setting(**{field: value}))
            toolbox.apply(f"Change {field.replace('_', ' ')}", change)

        return apply

    def bound(field: str) -> dict[str, Any]:
        value, *others = (getattr(thing, field) for thing in same_type.values())
        return {"value": value, "others": others, "set": setter(field)}

    def change_bits(edit: Callable[[int], int]) -> None:
        def change(item: Item) -> Item:
            return replace(item, bits=edit(item.bits))

        toolbox.apply("Change code bits", partial(change_things, names=same_type, change=change))

    def move(axis: int, to: int) -> None:
        def place(thing: Thing) -> Thing:
            return shifted(thing, *((to - thing.position[axis]) * (axis == n) for n in range(3)))

        toolbox.apply("Move", partial(change_things, names=document.selection.things, change=place))

    yield Heading(describe_thing(project, first) if len(chosen) == 1 else f"{len(chosen)} objects")
    if isinstance(first, Item | Viewpoint) and len(chosen) == 1:
        yield Text(
            "Name", value=first.name, set=lambda name: setter("name")(name.strip() or first.name)
        )
    for axis, label in enumerate(("X", "Height", "Z")):
        yield Number(
            label,
            value=first.position[axis],
            others=[thing.position[axis] for thing in chosen],
            set=partial(move, axis),
            low=-_FARTHEST,
            high=_FARTHEST,
        )
    if isinstance(first, Item | Prop):
        yield angle_field("Rotation", **bound("yaw"))
    yield from _type_specific_fields(document, first, bound, change_bits)
    if isinstance(first, SoundSource) and (sound := project.sounds.get(first.sound)):
        yield Heading(f"How {sound.name} plays")
        yield from sound_setting_fields(document, sound)
    if isinstance(first, Item | Viewpoint) and len(chosen) == 1:
        yield from _trigger_links(toolbox, level, first)


def _type_specific_fields(
    document: Document, thing: Thing, bound: Binder, change_bits: Callable[..., None]
) -> Iterator[Field]:
    project = document.project
    match thing:
        case Item():
            obj, names = project.objects.get(thing.object), {k.id: k.name for k in project.objects}
            yield Choice("Object", options=names, **bound("object"))
            yield Bits(
                "Code bits", value=thing.bits, others=bound("bits")["others"], set=change_bits
            )
            yield Toggle("Invisible", hint="Hidden until it is triggered.", **bound("hidden"))
            if project.rules != "tr1" or project.game or thing.ocb:
                hint = "Object code bits: a number for the real game. Play does not use it."
                reason = document.cannot_store(Feature.OCB)
                yield Number(
                    "OCB", low=-32768, high=32767, hint=hint, disabled_reason=reason, **bound("ocb")
                )
            if thing.bits == ALL_BITS:
                yield Note("With all five code bits set it starts active, and a trigger stops it.")
            if lack := why_unsimulated(project, thing.object):
                yield Note(f"Not simulated: {lack}.")
            elif obj is None or obj.behaviour not in ROOM_BEHAVIOUR_NAMES:
                yield Note("Play draws and triggers this object, but does not run its behaviour.")
        case Light():
            yield from light_fields(document, thing, bound)
        case Prop():
            names = {each.id: each.name for each in project.scenery}
            yield Choice("Static mesh", options=names, **bound("scenery"))
            yield percent_field("Light", **bound("light"))
            yield colour_field(document, bound)
        case Viewpoint() if not thing.room:
            yield Number("Strength", low=0, high=32, **bound("strength"))
        case SoundSource():
            names = {sound.id: sound.name for sound in project.sounds}
            yield Choice("Sound", options=names, **bound("sound"))
            yield Toggle("Plays unflipped", **bound("when_normal"))
            yield Toggle("Plays flipped", **bound("when_flipped"))


def _trigger_links(toolbox: Toolbox, level: Level, thing: Item | Viewpoint) -> Iterator[Field]:
    """Yield buttons that lead to the triggers that target an object, and those it activates."""
    document = toolbox.document
    targeting = [
        t for t in level.triggers if any(action.target == thing.id for action in t.actions)
    ]
    own = [trigger for trigger in level.triggers if trigger.source == thing.id]
    for heading, triggers in (("What triggers this?", targeting), ("What this activates", own)):
        if triggers or triggers is targeting:
            yield Heading(heading)
        for trigger in triggers:
            go = partial(document.reveal, room=trigger.room, trigger=trigger.id)
            yield Button(describe_trigger(document.project, level, trigger), go)
        if triggers is targeting and not targeting:
            yield Note(
                "Nothing yet. Paint a trigger with the Trigger tool, then click this object."
            )
