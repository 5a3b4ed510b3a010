"""What a field can choose among, by name."""

from collections import Counter
from posixpath import basename, dirname

from engine.model.art import Sound
from engine.model.base import Id, Table, natural_order
from engine.model.cache import identity_cache
from engine.model.objects import Object

BLENDS = dict(
    enumerate(("Solid", "Brightens", "Darkens", "Overlay", "Hard light", "Dodge", "Half"))
)


def numbered(*names: str, first: int = 0) -> dict[int, str]:
    return dict(enumerate(names, first))


def worded(*values: str) -> dict[str, str]:
    return {value: value.capitalize() or "None" for value in values}


@identity_cache(keep=4)
def object_names(objects: Table[Object], none: str = "None") -> dict[Id, str]:
    """`none` is what choosing no object is called, if that can be done."""
    named = sorted(objects, key=lambda obj: natural_order(obj.name.lower()))
    return ({"": none} if none else {}) | {obj.id: obj.name for obj in named}


@identity_cache(keep=4)
def sound_names(sounds: Table[Sound], none: str = "None") -> dict[Id, str]:
    """Those that share a name are told apart by their folders."""
    times = Counter(sound.name for sound in sounds)

    def name(sound: Sound) -> str:
        folder = basename(dirname(sound.id)) or sound.id
        return f"{sound.name} ({folder})" if times[sound.name] > 1 else sound.name

    named = sorted(sounds, key=lambda sound: natural_order(sound.name.lower()))
    return ({"": none} if none else {}) | {sound.id: name(sound) for sound in named}
