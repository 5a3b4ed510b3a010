"""Inspector fields for an object as a whole."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.library.changes import rename
from editor.animate.properties.choices import capitalised_options
from editor.animate.properties.display import display_fields
from editor.animate.properties.fighter import fighter_fields
from editor.animate.properties.form import Form
from editor.animate.properties.images import ImageFields
from editor.animate.properties.mechanism import mechanism_fields
from editor.animate.properties.scripts import hook_fields
from editor.animate.properties.species import species_fields
from editor.edits.objects.library import with_behaviour
from editor.edits.paths import in_object
from editor.widgets.fields import Button, Choice, Field, Heading, Note, Text
from engine.game.rulesets import (
    ROOM_BEHAVIOUR_NAMES,
    STAGE_BEHAVIOUR_NAMES,
)
from engine.model.fighter import Fighter
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Object
from formats.phrases import first_few
from formats.source import Feature


def object_fields(context: AnimateContext, pictures: ImageFields, obj: Object) -> Iterator[Field]:
    document, project = context.document, context.document.project
    own = Form(obj, lambda label, change: document.apply(label, in_object(obj.id, change)))
    traits = own.disabled(document.cannot_store(Feature.TRAITS))
    units = traits.disabled(document.cannot_store(Feature.ROOM_TRAITS))
    in_rooms = ("", *ROOM_BEHAVIOUR_NAMES) if project.is_for_rooms else ()
    on_stages = STAGE_BEHAVIOUR_NAMES if project.stages or not project.is_for_rooms else ()
    yield Heading("Object")
    yield Text("Name", value=obj.name, set=partial(rename, document, obj.id, ""), keyword="name")
    yield Choice(
        "Behaviour",
        value=obj.behaviour,
        options=capitalised_options(*in_rooms, *on_stages, obj.behaviour),
        set=lambda new: own.apply(
            "Change behaviour", partial(with_behaviour, behaviour=new, project=document.project)
        ),
        disabled_reason=traits.disabled_reason,
        keyword="type",
    )
    yield traits.number("health", "Health", high=1_000_000)
    hint = "How many units of its frames' delays make a second."
    yield units.number("tick_rate", "Delay unit", hint, low=1, high=1000, unit="a second")
    if project.is_for_rooms:
        hint = "How many world units one of the object's units is."
        yield units.number("scale", "Scale", hint, low=0.01, decimals=2)
    if traits.disabled_reason:
        yield Note(traits.disabled_reason)
    if obj.behaviour == "creature" and obj.species:
        yield from species_fields(context, obj, traits.part("species"))
    elif obj.behaviour in ROOM_BEHAVIOUR_NAMES and obj.behaviour != "creature":
        yield from mechanism_fields(context, obj, traits.part("mechanism", DEFAULT_MECHANISM))
    elif obj.behaviour in STAGE_BEHAVIOUR_NAMES:
        fighter = traits.part("fighter", Fighter())
        yield from fighter_fields(context, obj, fighter)
        yield from hook_fields(context, fighter)
        yield from display_fields(context, pictures, obj, fighter)
    if not (obj.bones or obj.billboards):
        yield from pictures.of_object(obj)
    if not document.cannot_store(Feature.STATES):
        yield from _state_fields(own)
    yield from unsimulated_fields(obj)


def unsimulated_fields(obj: Object) -> Iterator[Field]:
    """Yield a note that lists the object's commands that the engine keeps but does not run."""
    if obj.unsimulated:
        yield Heading("Not simulated")
        yield Note(f"Kept in {obj.name}, but not simulated here: {first_few(obj.unsimulated, 12)}.")


def _state_fields(form: Form[Object]) -> Iterator[Field]:
    states = state_names(form.value)

    def name(label: str, state: int, new: str) -> None:
        if new.strip():
            form.apply(label, lambda old: replace(old, states=old.states | {state: new.strip()}))

    yield Heading("States")
    for state, old in states.items():
        yield Text(f"State {state}", value=old, set=partial(name, "Rename state", state))
    new = max(states, default=-1) + 1
    yield Button("Add state", partial(name, "Add state", new, f"state {new}"))
