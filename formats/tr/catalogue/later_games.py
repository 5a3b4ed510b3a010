"""The kinds of entry that the catalogues from Tomb Raider 2 on have in common."""

from msgspec.structs import replace

from engine.model.mechanism import Mechanism
from engine.model.navigation import ZoneKind
from engine.model.species import Species, Temper
from formats.tr import heroine as built_in
from formats.tr.catalogue.entry import (
    AI_MARKER,
    COMBINING,
    CRUMBLING_FLOOR,
    EFFECT,
    FLARES,
    GENERAL_ENEMY,
    NO_BEHAVIOUR,
    ONLY_ANIMATES,
    OTHER_GUN,
    PLAIN_DOOR,
    PLAIN_SWITCH,
    PLAIN_TRAP,
    SPIKES,
    VEHICLE,
    ZIP_LINE,
    CatalogueEntry,
    emitter,
    mechanism,
    numbered,
    object_id,
    rows,
    sound_id,
    unsimulated,
)
from formats.tr.games import Game

# The bodies of the general species row. Play works out the gaits and attacks.
_GENERAL = Species(temper=Temper.AGGRESSIVE, is_general=True)
ANIMAL = replace(_GENERAL, general_damage=100)
SMALL_ANIMAL = replace(_GENERAL, temper=Temper.CAUTIOUS, radius=102, general_damage=20)
JUMPER = replace(_GENERAL, step=512, drop=512, radius=102, general_damage=25)
PERSON = replace(_GENERAL, radius=102, general_damage=80)
GUNMAN = replace(_GENERAL, radius=102, shoots=True)
CLIMBER = replace(PERSON, step=1024, drop=1024, zone=ZoneKind.GROUND_4)
GIANT = replace(_GENERAL, is_bulky=True, general_damage=200)
FLYER = replace(_GENERAL, step=20480, drop=20480, fly=16, radius=204, general_damage=20)
SWIMMER = replace(FLYER, swims=True, general_damage=100)

RIDDEN = unsimulated(VEHICLE)
ZIP_HANDLE = unsimulated(ZIP_LINE)
STILL = unsimulated(NO_BEHAVIOUR)
UNSEEN = unsimulated(NO_BEHAVIOUR, is_invisible=True)
UNSEEN_EFFECT = unsimulated(EFFECT, is_invisible=True)
ANIMATED = mechanism("machinery", unsimulated=ONLY_ANIMATES)
ANIMATING = mechanism("machinery", row=Mechanism(pushes=True))
FLARE_BOX = mechanism("pick-up", unsimulated=FLARES)
UNUSABLE_GUN = mechanism("pick-up", unsimulated=OTHER_GUN)
OTHER_SWITCH = mechanism("lever", "down, up", unsimulated=PLAIN_SWITCH)
HAND_DOOR = mechanism("door", "shut, open", unsimulated=PLAIN_DOOR)
HAND_TRAPDOOR = mechanism("trapdoor", "shut, open", unsimulated=PLAIN_DOOR)
WALL_BLADE = mechanism(
    "blade", "none, still, cutting", Mechanism(100, working_state=2, resting_state=1)
)
FAN = mechanism("blade", "turning, still", Mechanism(200, working_state=0, resting_state=1))
HALF = mechanism("pick-up", unsimulated=COMBINING)
TOOL = mechanism("pick-up", unsimulated="these tools are picked up, but cannot be used")
ROPE = unsimulated("ropes, poles and bars cannot be climbed")
WINDOW = unsimulated("windows do not break, and are no obstacle")
SMALL_SWITCH = mechanism(
    "lever", "down, up", Mechanism(hero_roles=("small switch down", "small switch up"))
)
BUTTON = mechanism("lever", "down, up", Mechanism(hero_roles=("push button",)))
ROLLING_BALL = mechanism("boulder", "still, rolling", Mechanism(100, rolls_downhill=True))
FALLING_BLOCK = CRUMBLING_FLOOR._replace(mechanism=Mechanism(height=-512))
LOOSE_BOARDS = CRUMBLING_FLOOR._replace(mechanism=Mechanism(height=512))
TEETH_SPIKES = SPIKES._replace(unsimulated="these spikes never draw back, and spare a walker")
ROLLING_BLADE = WALL_BLADE._replace(behaviour="rolling blade")
ICICLES = mechanism(
    "falling ceiling",
    "none, hanging, falling, landed",
    Mechanism(200, working_state=2, resting_state=1),
)
SPIKED_WALL = mechanism("spiked wall", row=Mechanism(20, speed=16))
SPIKED_CEILING = mechanism("spiked ceiling", row=Mechanism(20, speed=5))
HEROINE_PARTS = rows(
    1,
    "Pistol moves, Uzi moves, Shotgun moves, Crossbow moves, Rifle moves, Revolver moves, "
    "Flare moves, Lara's skin, Lara's joints",
)
EARTHQUAKE = emitter("earthquake", Mechanism())


def heroine(game: Game, pistol_moves: int, flame: int | None = None) -> dict[int, CatalogueEntry]:
    pistols = Mechanism(
        damage=1,
        partner=object_id(pistol_moves),
        sound=sound_id(8),
        arms=(11, 8),
        flame="" if flame is None else object_id(flame),
    )
    states, roles = built_in.states_of(game), built_in.roles_of(game)
    return {0: CatalogueEntry("Lara", "explorer", 1000, None, states, roles, pistols)}


def enemy(body: Species, health: int) -> CatalogueEntry:
    return CatalogueEntry("", "creature", health, body, unsimulated=GENERAL_ENEMY)


def enemies(body: Species, listed: dict[int, tuple[str, int]]) -> dict[int, CatalogueEntry]:
    """Return enemies on the general species row, from each number's name and health."""
    return {
        number: enemy(body, health)._replace(name=name) for number, (name, health) in listed.items()
    }


def hazard(damage: int, is_exact: bool = False) -> CatalogueEntry:
    """Return a trap that hurts on touch in any state, once it has been triggered."""
    row = Mechanism(damage, working_state=0)
    return mechanism("blade", row=row, unsimulated="" if is_exact else PLAIN_TRAP)


def flame_emitter(flame: int | None = None) -> CatalogueEntry:
    look = "" if flame is None else object_id(flame)
    return emitter("flame emitter", Mechanism(3, partner=look, reach=600, sound=sound_id(150)))


def darts(
    dart: int, emitters: str, damage: int, fires_backwards: bool = True
) -> dict[int, CatalogueEntry]:
    """Return a dart, and the emitters that have the numbers after it."""
    row = Mechanism(partner=object_id(dart), fires_backwards=fires_backwards)
    flying = rows(dart, "Dart", mechanism("dart", row=Mechanism(damage)))
    return flying | rows(dart + 1, emitters, mechanism("dart emitter", "idle, firing", row))


def like(number: int, body: Species) -> Species:
    """Return the body of an enemy that plays another's animations if it has none."""
    return replace(body, body=object_id(number))


def ai_markers(first: int) -> dict[int, CatalogueEntry]:
    kinds = numbered("guard, ambush, patrol 1, modify, follow, patrol 2, extra 1, extra 2", first)
    entry = unsimulated(AI_MARKER, is_invisible=True)
    return {number: entry._replace(name=f"AI {kind}") for number, kind in kinds.items()}


def inventory_models(
    entries: dict[int, CatalogueEntry], in_inventory: dict[int, int]
) -> dict[int, CatalogueEntry]:
    """Return the entries of the models that show these pick-ups in the inventory."""
    return {
        model: CatalogueEntry(f"{entries[number].name} in the inventory")
        for number, model in in_inventory.items()
    }
