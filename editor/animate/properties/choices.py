"""The options of choice fields, such as object names, and the fields that choose a sound."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from posixpath import basename, dirname
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.widgets.fields import Button, Field
from engine.model.art import Sound
from engine.model.base import Id, Table, natural_order
from engine.model.cache import identity_cache
from engine.model.fighter_names import DAMAGE_TYPES
from engine.model.objects import Object

BLENDS = dict(
    enumerate(("Solid", "Screen", "Multiply", "Overlay", "Hard light", "Dodge", "Average"))
)


def numbered_options(*names: str, first: int = 0) -> dict[int, str]:
    """Return options that are numbered from `first`."""
    return dict(enumerate(names, first))


def capitalised_options(*values: str) -> dict[str, str]:
    """Return options that show each string capitalised, and "" as "None"."""
    return {
        value: "NPC" if value == "npc" else value[:1].upper() + value[1:] or "None"
        for value in values
    }


ATTACK_TYPE_NAMES = capitalised_options("normal", "burn", "shock", "freeze", "blast", "steal") | {
    f"attack{number}": f"Type {number}" for number in range(2, DAMAGE_TYPES + 1)
}
DIRECTIONS = numbered_options(
    "Left", "Opposite", "Default", "Same", "Right", "Toward", "Away", first=-2
)
STEERING = numbered_options(
    *("None", "Turn", "Reverse", "Turn, reverse"),
    *("Start moving", "Turn, start", "Reverse, start", "All three"),
)


@identity_cache(keep=4)
def object_names(objects: Table[Object], none: str = "None") -> dict[Id, str]:
    """Return sorted object names by id. `none` labels the empty choice; "" leaves it out."""
    named = sorted(objects, key=lambda obj: natural_order(obj.name.lower()))
    return ({"": none} if none else {}) | {obj.id: obj.name for obj in named}


@identity_cache(keep=4)
def sound_names(sounds: Table[Sound], none: str = "None") -> dict[Id, str]:
    """Return sorted sound names by id. Duplicate names get their folder added."""
    times = Counter(sound.name for sound in sounds)

    def name(sound: Sound) -> str:
        folder = basename(dirname(sound.id)) or sound.id
        return f"{sound.name} ({folder})" if times[sound.name] > 1 else sound.name

    named = sorted(sounds, key=lambda sound: natural_order(sound.name.lower()))
    return ({"": none} if none else {}) | {sound.id: name(sound) for sound in named}


def sound_fields(
    context: AnimateContext,
    form: Form[Any],
    field: str,
    label: str,
    hint: str = "",
    none: str = "None",
) -> Iterator[Field]:
    """Yield a sound choice that plays what is chosen, and a button that plays it again."""
    choice = form.choice(field, label, sound_names(context.document.project.sounds, none), hint)

    def choose(sound: str) -> None:
        choice.set(sound)
        context.play_sound(sound)

    yield replace(choice, set=choose)
    if choice.value and choice.value in choice.options:
        yield Button(
            f"Play {choice.options[choice.value]}", partial(context.play_sound, choice.value)
        )
