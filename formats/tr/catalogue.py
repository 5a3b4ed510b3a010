"""The game's built-in objects by number: names, behaviours, states and roles."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from engine.behaviours.creature.deaths import DEATH_ROLES
from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.species import Species
from formats.tr import heroine
from formats.tr.ids import id_of
from formats.tr.species import amphibians, animals, atlanteans, gunmen
from formats.tr.species.notation import ALWAYS

HEROINE, DOUBLE = 0, 6
INERT = (74, 75, 76, *range(185, 189))
"""Object numbers that do no harm. The first three play their animation when triggered."""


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


def _states(names: str, first: int = 0) -> dict[int, str]:
    return dict(enumerate(names.split(", "), first))


def _object(number: int) -> str:
    return id_of("object", number)


def _deaths(first: int, count: int = 1) -> dict[int, str]:
    return dict(enumerate(DEATH_ROLES[:count], first))


def _creature(
    health: int, row: Species, states: str, roles: dict[int, str] | None = None, first: int = 1
) -> CatalogueEntry:
    return CatalogueEntry("", "creature", health, row, _states(states, first), roles)


def _mechanism(behaviour: str, states: str = "", row: Mechanism | None = None) -> CatalogueEntry:
    return CatalogueEntry("", behaviour, states=_states(states) if states else None, mechanism=row)


def _sound(number: int) -> str:
    return id_of("sound", number)


def _emitter(behaviour: str, row: Mechanism) -> CatalogueEntry:
    return _mechanism(behaviour, row=replace(row, is_invisible=True))


def _pod(reach: int) -> CatalogueEntry:
    others = tuple(map(_object, (21, 23, 34, 22)))
    row = Mechanism(partner=_object(20), reach=reach, hatches=others)
    return _mechanism("pod", "whole, burst", row)


def _lock(behaviour: str, key: int, filled: int | None = None) -> CatalogueEntry:
    becomes = "" if filled is None else _object(filled)
    row = Mechanism(partner=_object(key), becomes=becomes, sound=id_of("sound", 2))
    return _mechanism(behaviour, row=row)


def _gun(gun: Gun, damage: int, moves: int, sound: int, ammo: int = 0) -> CatalogueEntry:
    held, spare, shot = _object(moves), _object(ammo) if ammo else "", id_of("sound", sound)
    row = Mechanism(damage, partner=held, becomes=spare, sound=shot, gun=gun)
    return _mechanism("pick-up", row=row)


_PISTOLS = Mechanism(
    damage=1,
    partner=_object(1),
    sound=id_of("sound", 8),
    arms=(11, 8),
    flame=_object(178),
    extra_moves=_object(5),
)
_CAT_STATES = "stand, walk, run, pounce, death, roar, bite"
_GUNMAN_STATES = "stand, walk, run, aim, death, pose, shoot"
_GUARD_STATES = "stand, walk, run, aim, death, shoot"
_MUTANT_STATES = (
    "stand, walk, run, lunge, death, pose, charge, punch, aim, aim left, shoot, wake, fly"
)
_SWIMMER_STATES = "swim, bite, death"
_BLOCK = _mechanism(
    "push block", "none, still, pushed, pulled", Mechanism(sound=id_of("sound", 70))
)
_HAMMER_STATES = "raised, trembling, striking, struck"
_SOLID = Mechanism(pushes=True)
_SIMULATED = {
    0: CatalogueEntry("", "explorer", 1000, None, heroine.STATES, heroine.ROLES, _PISTOLS),
    7: _creature(
        6,
        animals.wolf(),
        "stand, walk, run, leap, stalk, pounce, howl, sleep, crouch, spin, death, bite",
        _deaths(20, 3),
    ),
    8: _creature(
        20,
        animals.bear(),
        "stroll, stand, walk upright, run, rear, roar, charge, swipe, eat, death",
        first=0,
    ),
    9: _creature(1, animals.bat(), "hang, fly, bite, fall, death"),
    10: _creature(
        20, amphibians.crocodile(), "stand, run, walk, spin, bite, snap, death", _deaths(11)
    ),
    11: _creature(20, amphibians.swimming_crocodile(), _SWIMMER_STATES, _deaths(4)),
    12: _creature(30, animals.cat(ALWAYS), _CAT_STATES, _deaths(7, 2)),
    13: _creature(25, animals.cat(8192), _CAT_STATES, _deaths(7, 2)),
    14: _creature(45, animals.cat(8192), _CAT_STATES, _deaths(4, 2)),
    15: _creature(
        22,
        animals.ape(),
        "stand, walk, run, maul, death, drum, roar, dodge left, dodge right, jump, climb",
        _deaths(7, 2) | {19: "climb"},
    ),
    16: _creature(5, amphibians.rat(), "stand, leap, run, bite, death, sit up", _deaths(8)),
    17: _creature(5, amphibians.swimming_rat(), _SWIMMER_STATES, _deaths(2)),
    18: _creature(100, animals.t_rex(), "stand, walk, run, snap, death, roar, bite, devour"),
    19: _creature(
        20, animals.raptor(), "stand, walk, run, lunge, death, roar, charge, bite", _deaths(9, 2)
    ),
    20: _creature(50, atlanteans.winged_mutant(), _MUTANT_STATES),
    21: _creature(50, atlanteans.shooting_mutant(), _MUTANT_STATES),
    22: _creature(50, atlanteans.walking_mutant(), _MUTANT_STATES),
    23: _creature(
        120, atlanteans.centaur(), "stand, shoot, run, aim, death, rear", {7: "emerge", 8: "death"}
    ),
    24: _creature(18, atlanteans.mummy(), "stand, death"),
    27: _creature(50, gunmen.larson(), _GUNMAN_STATES, _deaths(15)),
    28: _creature(70, gunmen.pierre(), _GUNMAN_STATES, _deaths(12)),
    30: _creature(
        125, gunmen.skater(), "stand, shoot, skate, push, drive by, death", _deaths(13), first=0
    ),
    31: _creature(150, gunmen.cowboy(), _GUARD_STATES, _deaths(7)),
    32: _creature(200, gunmen.henchman(), _GUARD_STATES, _deaths(14)),
    33: _creature(400, atlanteans.natla(), "stand, fly, run, aim, lie, shoot, fall, brace, death"),
    34: _creature(
        500,
        atlanteans.giant_mutant(),
        "stand, left turn, right turn, swipe, clap, grab, crawl, hatch, fall, death, throw",
        {8: "turn left", 13: "death", 17: "turn right"},
    ),
    DOUBLE: CatalogueEntry("", "double", 1000),
    161: _mechanism("statue", row=Mechanism(partner=_object(23), reach=3584)),
    163: _pod(4096),
    181: _pod(0),
    **dict.fromkeys((atlanteans.SHARD, atlanteans.FIREBALL), _mechanism("missile")),
    35: _mechanism("crumbling floor", "whole, shaking, falling, shattered"),
    36: _mechanism("blade", "still, starting, swinging", Mechanism(100, working_state=2)),
    37: _mechanism("spikes", row=Mechanism(15)),
    38: _mechanism("boulder", "still, rolling", Mechanism(100)),
    39: _mechanism("dart", row=Mechanism(50)),
    40: _mechanism(
        "dart emitter", "idle, firing", Mechanism(partner=_object(39), sound=id_of("sound", 151))
    ),
    41: _mechanism("drawbridge", "up, down"),
    42: _mechanism("teeth", "open, snapping", Mechanism(400)),
    43: _mechanism("falling sword", row=Mechanism(100, reach=1536, sound=_sound(103))),
    44: _mechanism("hammer", _HAMMER_STATES, Mechanism(partner=_object(45), reach=3072)),
    45: _mechanism("machinery", _HAMMER_STATES, _SOLID),
    46: _mechanism("lightning", row=Mechanism(400, reach=1024, sound=_sound(98))),
    47: _mechanism("machinery", "off, on", _SOLID),
    **dict.fromkeys(range(48, 52), _BLOCK),
    52: _mechanism("sliding pillar", "back, out, sliding"),
    **dict.fromkeys(
        (53, 54), _mechanism("falling ceiling", "hanging, falling, landed", Mechanism(300))
    ),
    55: _mechanism("lever", "down, up"),
    56: _mechanism("underwater lever", "down, up"),
    **dict.fromkeys(range(57, 65), _mechanism("door", "shut, open")),
    **dict.fromkeys((65, 66), _mechanism("trapdoor", "shut, open")),
    **{68 + slope: _mechanism("bridge", row=Mechanism(slope=slope)) for slope in range(3)},
    **dict.fromkeys((*range(110, 114), 126, *range(129, 133), 141, 142), _mechanism("pick-up")),
    84: _gun(Gun.PISTOLS, 1, moves=1, sound=8),
    85: _gun(Gun.SHOTGUN, 4, moves=2, sound=45, ammo=89),
    86: _gun(Gun.MAGNUMS, 2, moves=3, sound=44, ammo=90),
    87: _gun(Gun.UZIS, 1, moves=4, sound=43, ammo=91),
    **{
        number: _mechanism("pick-up", row=Mechanism(gun=gun, is_ammo=True))
        for number, gun in enumerate(Gun, 88)
    },
    93: _mechanism("pick-up", row=Mechanism(heals=500)),
    94: _mechanism("pick-up", row=Mechanism(heals=1000)),
    **{118 + n: _lock("puzzle slot", 110 + n, 122 + n) for n in range(4)},
    **dict.fromkeys(range(122, 126), _mechanism("puzzle slot")),
    **{137 + n: _lock("keyhole", 129 + n) for n in range(4)},
    **dict.fromkeys((74, 75, 76), _mechanism("machinery", "off, on")),
    83: _mechanism("save crystal"),
    92: _mechanism("pick-up"),
    128: _emitter(
        "hand of Midas", Mechanism(partner=_object(126), becomes=_object(110), height=640)
    ),
    143: _mechanism("pedestal pick-up", row=Mechanism(height=640, carries_over=True)),
    144: _mechanism("pick-up", row=Mechanism(carries_over=True)),
    145: CatalogueEntry("", "breakable", 5, mechanism=Mechanism(sound=_sound(104))),
    146: _mechanism("final relic", row=Mechanism(height=256)),
    147: _mechanism("machinery", row=_SOLID),
    162: _mechanism(
        "sequence",
        "hanging, first drop, second drop, third drop, landed",
        Mechanism(pushes=True, last_state=4, waits=True, flip_slot=3),
    ),
    169: _mechanism("camera target"),
    170: _emitter("mist", Mechanism(partner=_object(153))),
    177: _emitter(
        "lava fountain", Mechanism(10, partner=_object(176), reach=200, sound=_sound(149))
    ),
    179: _emitter(
        "flame emitter", Mechanism(3, partner=_object(178), reach=600, sound=_sound(150))
    ),
    180: _mechanism("lava wedge", row=Mechanism(speed=25)),
    182: _mechanism("sequence", "none, moored, sailing, gone", Mechanism(last_state=3)),
    183: _emitter("earthquake", Mechanism(sound=_sound(147))),
}

IN_INVENTORY = {
    **{number: number + 15 for number in range(84, 95)},
    **{number: number + 4 for number in (*range(110, 114), *range(129, 133))},
    126: 127,
    141: 148,
    142: 149,
    143: 150,
    144: 150,
}
"""For each pick-up, the object that shows it in the inventory."""

MENU_MODELS = (71, 72, 81, 95, 96, 97, 99)
"""What the inventory always shows: the passport, the compass, the options and the pistols."""

FEWEST_BONES = {0: 15, 7: 7, 8: 15, 9: 5, 10: 10, 11: 10, 15: 16, 16: 4, 17: 4, 18: 13, 19: 23}
FEWEST_BONES |= {20: 15, 23: 14, 24: 4, 30: 8, 31: 9, 32: 10, 33: 5, 34: 3}
FEWEST_BONES |= {12: 22, 13: 22, 14: 22, 27: 15, 28: 15, 42: 2}
"""The game turns a neck, and bites or shoots, at a bone whose number it has built in."""

# Runs of consecutive numbers, by the first of each.
_NAMES = {
    0: "Lara",
    1: "Pistol moves, Shotgun moves, Magnum moves, Uzi moves, Lara's extra meshes, Double",
    7: "Wolf, Bear, Bat, Crocodile, Swimming crocodile, Lion, Lioness, Panther, Ape, Rat, "
    "Swimming rat, T-rex, Raptor, Winged mutant, Shooting mutant, Mutant, Centaur, Mummy",
    27: "Larson, Pierre, Skateboard, Skater, Cowboy, Henchman, Natla, Giant mutant, "
    "Crumbling floor, Swinging blade, Spikes, Boulder, Dart, Dart emitter, Drawbridge, Teeth, "
    "Falling sword, Hammer, Hammer head, Lightning, Moving bar",
    48: "Push block A, Push block B, Push block C, Push block D, Sliding pillar, "
    "Falling ceiling A, Falling ceiling B, Lever, Underwater lever",
    57: ", ".join(f"Door {letter}" for letter in "ABCDEFGH"),
    65: "Trapdoor A, Trapdoor B",
    68: "Flat bridge, Sloped bridge, Steep bridge, Passport, Compass",
    74: "Cog A, Cog B, Cog C",
    81: "Closed passport, Map, Save crystal, Pistols, Shotgun, Magnums, Uzis, Pistol clips, "
    "Shotgun shells, Magnum clips, Uzi clips",
    92: "Explosive",
    93: "Small medipack, Large medipack",
    110: "Puzzle piece A, Puzzle piece B, Puzzle piece C, Puzzle piece D",
    118: "Puzzle slot A, Puzzle slot B, Puzzle slot C, Puzzle slot D, Filled slot A, "
    "Filled slot B, Filled slot C, Filled slot D",
    126: "Lead bar",
    128: "Hand of Midas",
    129: "Key A, Key B, Key C, Key D",
    137: "Keyhole A, Keyhole B, Keyhole C, Keyhole D, Relic A, Relic B",
    143: "Scion, Scion piece, Breakable scion, Final scion, Scion holder",
    153: "Spray",
    161: "Centaur statue, Cabin, Pod",
    166: "Gun flash",
    169: "Camera target, Mist",
    172: "Shard, Fireball",
    176: "Ember, Lava fountain, Flame, Flame emitter, Lava wedge",
    181: "Large pod, Boat, Earthquake",
    190: "Font",
}
_ENTRIES = {
    number: _SIMULATED.get(number, CatalogueEntry(""))._replace(name=name)
    for first, names in _NAMES.items()
    for number, name in _states(names, first).items()
}


def entry_for(number: int) -> CatalogueEntry:
    """Return the game's entry for an object number, or a plain one if it is unknown."""
    return _ENTRIES.get(number) or CatalogueEntry(f"Object {number}")


def numbers_that_behave_as(behaviour: str) -> list[int]:
    return [n for n, entry in _SIMULATED.items() if entry.behaviour == behaviour]


def is_same_family(number: int, other: int) -> bool:
    """Return whether two objects differ at most by a letter, as Door A and Door B do."""
    return len({re.sub(" [A-H]$", "", entry_for(each).name) for each in (number, other)}) == 1


def required_objects(number: int) -> list[int]:
    """Return the other objects that the game needs with this one.

    The heroine needs her guns, menus and effects, and a pick-up its inventory model.
    """
    if number == HEROINE:
        return [*range(1, 6), 71, 72, 73, 81, 82, *range(84, 110), *range(151, 169), 178, 190]
    return [IN_INVENTORY[number]] if number in IN_INVENTORY else []
