"""What the game knows about its objects by their numbers, and a level file does not say."""

from typing import NamedTuple

from engine.behaviours.explorer.states import STANCE_NAMES
from engine.model.mechanism import Mechanism
from engine.model.species import Gait, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE


class Entry(NamedTuple):
    name: str
    behaviour: str = ""
    health: int = 0
    species: Species | None = None
    states: dict[int, str] | None = None
    roles: dict[int, str] | None = None
    """By the number of the animation within its object."""
    mechanism: Mechanism | None = None


def _states(names: str, first: int = 0) -> dict[int, str]:
    return dict(enumerate(names.split(", "), first))


_HEROINE_ROLES = {
    0: "run",
    1: "walk",
    2: "halt left",
    3: "halt right",
    11: "stand",
    24: "hard landing",
    32: "rebound",
    34: "fall",
    40: "walk back",
    53: "hit wall left",
    54: "hit wall right",
    55: "run up right",
    56: "run up left",
    57: "step up left",
    58: "step up right",
    59: "step down right",
    60: "step down left",
    61: "back down left",
    62: "back down right",
    93: "fall back",
    146: "roll",
}

_WOLF = Species(
    gaits=(
        Gait(Mood.BORED, 2, 2 * DEGREE),
        Gait(Mood.STALK, 5, 2 * DEGREE),
        Gait(Mood.ATTACK, 3, 5 * DEGREE),
        Gait(Mood.ESCAPE, 3, 5 * DEGREE),
    ),
    strikes=(Strike(12, reach=720, damage=100), Strike(6, reach=1536, damage=50)),
    drop=1024,
)
_BEAR = Species(
    gaits=(
        Gait(Mood.BORED, 0, 2 * DEGREE),
        Gait(Mood.STALK, 3, 5 * DEGREE),
        Gait(Mood.ATTACK, 3, 5 * DEGREE),
        Gait(Mood.ESCAPE, 3, 5 * DEGREE),
    ),
    strikes=(Strike(6, reach=1024, damage=200),),
    temper=Temper.AGGRESSIVE,
    smartness=16384,
)

_SIMULATED = {
    0: Entry("Lara", "explorer", 1000, states=STANCE_NAMES, roles=_HEROINE_ROLES),
    7: Entry(
        "Wolf",
        "creature",
        6,
        _WOLF,
        _states("stand, walk, run, leap, stalk, pounce, howl, sleep, crouch, spin, death, bite", 1),
        {20: "death"},
    ),
    8: Entry(
        "Bear",
        "creature",
        20,
        _BEAR,
        _states("stroll, stand, walk upright, run, rear, roar, charge, swipe, eat, death"),
    ),
    **{
        number: Entry(f"Door {chr(ord('A') + number - 57)}", "door", states=_states("shut, open"))
        for number in range(57, 65)
    },
}

# Runs of consecutive numbers, by the first of each.
_NAMES = {
    1: "Pistol moves, Shotgun moves, Magnum moves, Uzi moves, Lara's extra meshes, Double",
    9: "Bat, Crocodile, Swimming crocodile, Lion, Lioness, Panther, Ape, Rat, Swimming rat, T-rex, "
    "Raptor, Winged mutant, Shooting mutant, Mutant, Centaur, Mummy",
    27: "Larson, Pierre, Skateboard, Skater, Cowboy, Henchman, Natla, Giant mutant, "
    "Crumbling floor, Swinging blade, Spikes, Boulder, Dart, Dart emitter, Drawbridge, Teeth, "
    "Falling sword",
    48: "Push block A, Push block B, Push block C, Push block D, Sliding pillar, "
    "Falling ceiling A, Falling ceiling B, Lever, Underwater lever",
    65: "Trapdoor A, Trapdoor B",
    68: "Flat bridge, Sloped bridge, Steep bridge, Passport, Compass",
    81: "Closed passport, Map, Save crystal, Pistols, Shotgun, Magnums, Uzis, Pistol clips, "
    "Shotgun shells, Magnum clips, Uzi clips",
    93: "Small medipack, Large medipack",
    110: "Puzzle piece A, Puzzle piece B, Puzzle piece C, Puzzle piece D",
    118: "Puzzle slot A, Puzzle slot B, Puzzle slot C, Puzzle slot D, Filled slot A, "
    "Filled slot B, Filled slot C, Filled slot D",
    129: "Key A, Key B, Key C, Key D",
    137: "Keyhole A, Keyhole B, Keyhole C, Keyhole D",
    166: "Gun flash",
    169: "Camera target",
    179: "Flame emitter",
    190: "Font",
}
_ENTRIES = {
    number: Entry(name)
    for first, names in _NAMES.items()
    for number, name in _states(names, first).items()
} | _SIMULATED


def entry_for(number: int) -> Entry:
    return _ENTRIES.get(number) or Entry(f"Object {number}")
