"""A catalogue's entry, and the helpers with which each game's table is written."""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.species import Species
from formats.tr.ids import id_of

HEROINE = 0


class CatalogueEntry(NamedTuple):
    """What the game has built in for one object number."""

    name: str
    behaviour: str = ""
    health: int = 0
    species: Species | None = None
    states: dict[int, str] | None = None
    roles: dict[int, str] | None = None
    """The animations' roles, by their number within the object."""
    mechanism: Mechanism | None = None
    unsimulated: str = ""
    """What the game does with it and Sectorsmith does not, as the end of a sentence."""


class Catalogue(NamedTuple):
    """One game's built-in objects."""

    entries: Mapping[int, CatalogueEntry]
    object_count: int
    """The game's object numbers are below this."""
    inert: tuple[int, ...]
    """Numbers that do no harm. The first ones play their animation when triggered."""
    in_inventory: Mapping[int, int] = {}
    """For each pick-up, the object that shows it in the inventory, if that is another."""
    has_sprite_pickups: bool = False
    """Whether a pick-up lies in the level as a sprite, and only the inventory has its model."""
    menu_models: tuple[int, ...] = ()
    """What the inventory always shows: the passport, the compass, the options and the pistols."""
    with_heroine: tuple[int, ...] = ()
    """The guns, menus and effects that the game needs with the heroine."""
    fewest_bones: Mapping[int, int] = {}
    """The game turns a neck, and bites or shoots, at a bone whose number it has built in."""


VEHICLE = "vehicles cannot be ridden"
ZIP_LINE = "zip lines cannot be ridden"
FLARES = "flares are picked up, but cannot be lit"
OTHER_GUN = "this gun and its ammunition are picked up, but cannot be fired"
GENERAL_ENEMY = "these enemies follow the general species row, not their own AI"
AI_MARKER = "enemies ignore AI markers"
EFFECT = "these lights, sounds and particle effects are not shown or heard"
NO_BEHAVIOUR = "these objects stand still and do nothing"
ONLY_ANIMATES = "these objects only play their animations"
PLAIN_SWITCH = "these switches are used like a wall lever"
PLAIN_DOOR = "these doors open by a trigger, but not by hand"
PLAIN_TRAP = "these traps hurt on touch, without their own movement and timing"
COMBINING = "these pieces are picked up, but cannot be combined"


def numbered(names: str, first: int = 0) -> dict[int, str]:
    """Return the names of a comma-separated list by consecutive numbers."""
    return dict(enumerate(names.split(", "), first))


def object_id(number: int) -> str:
    return id_of("object", number)


def sound_id(number: int) -> str:
    return id_of("sound", number)


def mechanism(
    behaviour: str, states: str = "", row: Mechanism | None = None, unsimulated: str = ""
) -> CatalogueEntry:
    names = numbered(states) if states else None
    return CatalogueEntry("", behaviour, states=names, mechanism=row, unsimulated=unsimulated)


def emitter(behaviour: str, row: Mechanism) -> CatalogueEntry:
    return mechanism(behaviour, row=replace(row, is_invisible=True))


def lock(behaviour: str, key: int, filled: int | None = None) -> CatalogueEntry:
    becomes = "" if filled is None else object_id(filled)
    row = Mechanism(partner=object_id(key), becomes=becomes, sound=sound_id(2))
    return mechanism(behaviour, row=row)


def gun(kind: Gun, damage: int, moves: int, sound: int, ammo: int = 0) -> CatalogueEntry:
    held, spare = object_id(moves), object_id(ammo) if ammo else ""
    row = Mechanism(damage, partner=held, becomes=spare, sound=sound_id(sound), gun=kind)
    return mechanism("pick-up", row=row)


def ammunition(kind: Gun) -> CatalogueEntry:
    return mechanism("pick-up", row=Mechanism(gun=kind, is_ammo=True))


def rows(first: int, names: str, entry: CatalogueEntry | None = None) -> dict[int, CatalogueEntry]:
    """Return entries that differ only in their names, for consecutive numbers."""
    like = entry or CatalogueEntry("")
    return {number: like._replace(name=name) for number, name in numbered(names, first).items()}


def family(numbers: Iterable[int], name: str, entry: CatalogueEntry) -> dict[int, CatalogueEntry]:
    """Return equal entries that are told apart by a letter, or past Z by a number."""
    listed = list(numbers)
    is_long = len(listed) > len(ascii_uppercase)
    return {
        number: entry._replace(name=f"{name} {n + 1 if is_long else ascii_uppercase[n]}")
        for n, number in enumerate(listed)
    }


def locks(
    count: int, *, pieces: int, slots: int, filled: int, keys: int, keyholes: int
) -> dict[int, CatalogueEntry]:
    """Return `count` each of puzzle pieces, their slots, keys and keyholes, from these numbers."""
    entries = {
        **family(range(pieces, pieces + count), "Puzzle piece", PICK_UP),
        **family(range(filled, filled + count), "Filled slot", mechanism("puzzle slot")),
        **family(range(keys, keys + count), "Key", PICK_UP),
    }
    for n, letter in enumerate(ascii_uppercase[:count]):
        entries |= rows(
            slots + n, f"Puzzle slot {letter}", lock("puzzle slot", pieces + n, filled + n)
        )
        entries |= rows(keyholes + n, f"Keyhole {letter}", lock("keyhole", keys + n))
    return entries


def bridges(numbers: Iterable[int]) -> dict[int, CatalogueEntry]:
    """Return bridges that rise by 0, 1, 2 and more clicks."""
    names = ("Flat", "Sloped", "Steep", "Three-click", "Four-click")
    return {
        number: CatalogueEntry(f"{names[slope]} bridge", "bridge", mechanism=Mechanism(slope=slope))
        for slope, number in enumerate(numbers)
    }


def unsimulated(reason: str, is_invisible: bool = False) -> CatalogueEntry:
    """Return the entry of an object that does nothing here, although it does in the game."""
    return CatalogueEntry("", "camera target" if is_invisible else "", unsimulated=reason)


DOOR = mechanism("door", "shut, open")
TRAPDOOR = mechanism("trapdoor", "shut, open")
LEVER = mechanism("lever", "down, up")
UNDERWATER_LEVER = mechanism("underwater lever", "down, up")
PICK_UP = mechanism("pick-up")
SMALL_MEDIPACK = mechanism("pick-up", row=Mechanism(heals=500))
LARGE_MEDIPACK = mechanism("pick-up", row=Mechanism(heals=1000))
PUSH_BLOCK = mechanism("push block", "none, still, pushed, pulled", Mechanism(sound=sound_id(70)))
CRUMBLING_FLOOR = mechanism("crumbling floor", "whole, shaking, falling, shattered")
FALLING_CEILING = mechanism("falling ceiling", "hanging, falling, landed", Mechanism(300))
SPIKES = mechanism("spikes", row=Mechanism(15))
BOULDER = mechanism("boulder", "still, rolling", Mechanism(100))
TEETH = mechanism("teeth", "open, snapping", Mechanism(400))
DRAWBRIDGE = mechanism("drawbridge", "up, down")
MACHINERY = mechanism("machinery", "off, on")
CAMERA_TARGET = mechanism("camera target")
