"""Tomb Raider 1's built-in objects by number: names, behaviours, states and roles."""

from engine.behaviours.creature.deaths import DEATH_ROLES
from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.species import Species
from formats.tr import heroine
from formats.tr.catalogue.entry import (
    BOULDER,
    CAMERA_TARGET,
    CRUMBLING_FLOOR,
    DOOR,
    DRAWBRIDGE,
    FALLING_CEILING,
    LARGE_MEDIPACK,
    LEVER,
    MACHINERY,
    PICK_UP,
    PUSH_BLOCK,
    SMALL_MEDIPACK,
    SPIKES,
    TEETH,
    TRAPDOOR,
    UNDERWATER_LEVER,
    Catalogue,
    CatalogueEntry,
    ammunition,
    emitter,
    gun,
    lock,
    mechanism,
    numbered,
    object_id,
    sound_id,
)
from formats.tr.species import amphibians, animals, atlanteans, gunmen
from formats.tr.species.notation import ALWAYS

DOUBLE = 6


def _deaths(first: int, count: int = 1) -> dict[int, str]:
    return dict(enumerate(DEATH_ROLES[:count], first))


def _creature(
    health: int, row: Species, states: str, roles: dict[int, str] | None = None, first: int = 1
) -> CatalogueEntry:
    return CatalogueEntry("", "creature", health, row, numbered(states, first), roles)


def _pod(reach: int) -> CatalogueEntry:
    others = tuple(map(object_id, (21, 23, 34, 22)))
    row = Mechanism(partner=object_id(20), reach=reach, hatches=others)
    return mechanism("pod", "whole, burst", row)


_PISTOLS = Mechanism(
    damage=1,
    partner=object_id(1),
    sound=sound_id(8),
    arms=(11, 8),
    flame=object_id(178),
    extra_moves=object_id(5),
)
_CAT_STATES = "stand, walk, run, pounce, death, roar, bite"
_GUNMAN_STATES = "stand, walk, run, aim, death, pose, shoot"
_GUARD_STATES = "stand, walk, run, aim, death, shoot"
_MUTANT_STATES = (
    "stand, walk, run, lunge, death, pose, charge, punch, aim, aim left, shoot, wake, fly"
)
_SWIMMER_STATES = "swim, bite, death"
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
    161: mechanism("statue", row=Mechanism(partner=object_id(23), reach=3584)),
    163: _pod(4096),
    181: _pod(0),
    **dict.fromkeys((atlanteans.SHARD, atlanteans.FIREBALL), mechanism("missile")),
    35: CRUMBLING_FLOOR,
    36: mechanism("blade", "still, starting, swinging", Mechanism(100, working_state=2)),
    37: SPIKES,
    38: BOULDER,
    39: mechanism("dart", row=Mechanism(50)),
    40: mechanism(
        "dart emitter", "idle, firing", Mechanism(partner=object_id(39), sound=sound_id(151))
    ),
    41: DRAWBRIDGE,
    42: TEETH,
    43: mechanism("falling sword", row=Mechanism(100, reach=1536, sound=sound_id(103))),
    44: mechanism("hammer", _HAMMER_STATES, Mechanism(partner=object_id(45), reach=3072)),
    45: mechanism("machinery", _HAMMER_STATES, _SOLID),
    46: mechanism("lightning", row=Mechanism(400, reach=1024, sound=sound_id(98))),
    47: mechanism("machinery", "off, on", _SOLID),
    **dict.fromkeys(range(48, 52), PUSH_BLOCK),
    52: mechanism("sliding pillar", "back, out, sliding"),
    **dict.fromkeys((53, 54), FALLING_CEILING),
    55: LEVER,
    56: UNDERWATER_LEVER,
    **dict.fromkeys(range(57, 65), DOOR),
    **dict.fromkeys((65, 66), TRAPDOOR),
    **{68 + slope: mechanism("bridge", row=Mechanism(slope=slope)) for slope in range(3)},
    **dict.fromkeys((*range(110, 114), 126, *range(129, 133), 141, 142), PICK_UP),
    84: gun(Gun.PISTOLS, 1, moves=1, sound=8),
    85: gun(Gun.SHOTGUN, 4, moves=2, sound=45, ammo=89),
    86: gun(Gun.MAGNUMS, 2, moves=3, sound=44, ammo=90),
    87: gun(Gun.UZIS, 1, moves=4, sound=43, ammo=91),
    **{number: ammunition(kind) for number, kind in enumerate(Gun, 88)},
    93: SMALL_MEDIPACK,
    94: LARGE_MEDIPACK,
    **{118 + n: lock("puzzle slot", 110 + n, 122 + n) for n in range(4)},
    **dict.fromkeys(range(122, 126), mechanism("puzzle slot")),
    **{137 + n: lock("keyhole", 129 + n) for n in range(4)},
    **dict.fromkeys((74, 75, 76), MACHINERY),
    83: mechanism("save crystal"),
    92: PICK_UP,
    128: emitter(
        "hand of Midas", Mechanism(partner=object_id(126), becomes=object_id(110), height=640)
    ),
    143: mechanism("pedestal pick-up", row=Mechanism(height=640, carries_over=True)),
    144: mechanism("pick-up", row=Mechanism(carries_over=True)),
    145: CatalogueEntry("", "breakable", 5, mechanism=Mechanism(sound=sound_id(104))),
    146: mechanism("final relic", row=Mechanism(height=256)),
    147: mechanism("machinery", row=_SOLID),
    162: mechanism(
        "sequence",
        "hanging, first drop, second drop, third drop, landed",
        Mechanism(pushes=True, last_state=4, waits=True, flip_slot=3),
    ),
    169: CAMERA_TARGET,
    170: emitter("mist", Mechanism(partner=object_id(153))),
    177: emitter(
        "lava fountain", Mechanism(10, partner=object_id(176), reach=200, sound=sound_id(149))
    ),
    179: emitter(
        "flame emitter", Mechanism(3, partner=object_id(178), reach=600, sound=sound_id(150))
    ),
    180: mechanism("lava wedge", row=Mechanism(speed=25)),
    182: mechanism("sequence", "none, moored, sailing, gone", Mechanism(last_state=3)),
    183: emitter("earthquake", Mechanism(sound=sound_id(147))),
}

_IN_INVENTORY = {
    **{number: number + 15 for number in range(84, 95)},
    **{number: number + 4 for number in (*range(110, 114), *range(129, 133))},
    126: 127,
    141: 148,
    142: 149,
    143: 150,
    144: 150,
}

_FEWEST_BONES = {0: 15, 7: 7, 8: 15, 9: 5, 10: 10, 11: 10, 15: 16, 16: 4, 17: 4, 18: 13, 19: 23}
_FEWEST_BONES |= {20: 15, 23: 14, 24: 4, 30: 8, 31: 9, 32: 10, 33: 5, 34: 3}
_FEWEST_BONES |= {12: 22, 13: 22, 14: 22, 27: 15, 28: 15, 42: 2}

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
    for number, name in numbered(names, first).items()
}


CATALOGUE = Catalogue(
    _ENTRIES,
    object_count=191,
    inert=(74, 75, 76, *range(185, 189)),
    in_inventory=_IN_INVENTORY,
    has_sprite_pickups=True,
    menu_models=(71, 72, 81, 95, 96, 97, 99),
    with_heroine=(*range(1, 6), 71, 72, 73, 81, 82, *range(84, 110), *range(151, 169), 178, 190),
    fewest_bones=_FEWEST_BONES,
)
