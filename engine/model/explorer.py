"""The explorer's size, states and moves. The numbers are Tomb Raider's own."""

from enum import Enum, IntEnum, StrEnum, auto
from typing import Final

from engine.model.heights import CLICK

HEIGHT: Final = 762
CROUCHED_HEIGHT: Final = 400
RADIUS: Final = 100
VAULTS: Final = {2 * CLICK: "low vault", 3 * CLICK: "high vault"}
"""The role of the animation that vaults onto a ledge of each height."""
USE_MIDAS: Final = "use midas"
TURN_TO_GOLD: Final = "turn to gold"
TAKE_FROM_PEDESTAL: Final = "take from pedestal"
SEIZE: Final = "seize"
"""The roles of the moves at relics, which the game keeps in an object apart from the heroine."""
SWIM_DEPTH: Final = 200
"""How far a swimmer's body reaches below its position."""
ALIGN_SPEED: Final = 16
"""How fast a swimmer is drawn towards what it uses."""
SWIMMING_ROOM: Final = SWIM_DEPTH - ALIGN_SPEED
"""What an underwater lever needs above and below it, for a swimmer to glide level with it."""


class HeroState(IntEnum):
    """The hero's animation states, by Tomb Raider's numbers."""

    WALK = 0
    RUN = 1
    STAND = 2
    JUMP_FORWARD = 3
    POSE = 4
    HOP_BACK = 5
    TURN_RIGHT = 6
    TURN_LEFT = 7
    DEATH = 8
    FAST_FALL = 9
    HANG = 10
    REACH = 11
    HIT_WALL = 12
    FLOAT = 13
    LAND = 14
    CROUCH_TO_JUMP = 15
    WALK_BACK = 16
    SWIM = 17
    GLIDE = 18
    CLIMB_UP = 19
    FAST_TURN = 20
    STEP_RIGHT = 21
    STEP_LEFT = 22
    END_OF_ROLL = 23
    SLIDE = 24
    JUMP_BACK = 25
    JUMP_RIGHT = 26
    JUMP_LEFT = 27
    JUMP_UP = 28
    FALL_BACK = 29
    SHIMMY_LEFT = 30
    SHIMMY_RIGHT = 31
    SLIDE_BACK = 32
    TREAD_WATER = 33
    SURFACE_SWIM = 34
    DIVE = 35
    PUSH = 36
    PULL = 37
    GRIP_BLOCK = 38
    PICK_UP = 39
    SWITCH_ON = 40
    SWITCH_OFF = 41
    USE_KEY = 42
    USE_PUZZLE = 43
    DROWN = 44
    ROLL = 45
    SPECIAL = 46
    SURFACE_BACK = 47
    SURFACE_LEFT = 48
    SURFACE_RIGHT = 49
    USE_MIDAS = 50
    DIE_MIDAS = 51
    SWAN_DIVE = 52
    FAST_DIVE = 53
    HANDSTAND = 54
    CLIMB_OUT_OF_WATER = 55
    LADDER = 56
    LADDER_UP = 57
    LADDER_LEFT = 58
    LADDER_END = 59
    LADDER_RIGHT = 60
    LADDER_DOWN = 61
    WADE = 65
    WATER_ROLL = 66
    PICK_UP_FLARE = 67
    AIR_ROLL = 68
    ZIP_LINE = 70
    CROUCH = 71
    CROUCH_ROLL = 72
    SPRINT = 73
    SPRINT_DIVE = 74
    MONKEY_HANG = 75
    MONKEY_FORWARD = 76
    MONKEY_LEFT = 77
    MONKEY_RIGHT = 78
    MONKEY_TURN_ROUND = 79
    CRAWL_IDLE = 80
    CRAWL = 81
    MONKEY_TURN_LEFT = 82
    MONKEY_TURN_RIGHT = 83
    CRAWL_TURN_LEFT = 84
    CRAWL_TURN_RIGHT = 85
    CRAWL_BACK = 86
    HANG_TO_CROUCH = 87
    CRAWL_TO_HANG = 88
    LEAPING_KICK = 255
    """Sectorsmith's own state, which Tomb Raider does not have."""


OLD_LEAPING_KICK: Final = 56
"""The leaping kick's state in heroes that were made before ladders took the number."""

HERO_STATE_NAMES: Final = {
    int(stance): stance.name.lower().replace("_", " ") for stance in HeroState
}


class HeroMove(StrEnum):
    """A kind of move that Tomb Raider 1 does not have."""

    WADING = "wading"
    LADDERS = "ladders"
    AIR_ROLLS = "rolls in the air"
    WATER_ROLLS = "rolls under water"
    CROUCHING = "crouching"
    CRAWLING = "crawling"
    SPRINTING = "sprinting"
    MONKEY_SWINGS = "monkey swings"
    QUICKSAND = "quicksand"


MOVE_ROLES: Final[dict[HeroMove, tuple[str, ...]]] = {
    HeroMove.WADING: ("wade",),
    HeroMove.LADDERS: ("ladder idle", "ladder mount", "ladder up", "ladder down"),
    HeroMove.AIR_ROLLS: ("air roll",),
    HeroMove.WATER_ROLLS: ("water roll",),
    HeroMove.CROUCHING: ("crouch idle",),
    HeroMove.CRAWLING: ("crouch idle", "crawl idle"),
    HeroMove.SPRINTING: ("sprint",),
    HeroMove.MONKEY_SWINGS: ("monkey idle",),
    HeroMove.QUICKSAND: ("wade",),
}
"""The roles without which a hero does not have a move."""


BUTTON_MOVES: Final = {"crouch": HeroMove.CROUCHING, "sprint": HeroMove.SPRINTING}
"""The buttons that do nothing under rules without their move."""
GAME_MOVES: Final[dict[str, frozenset[HeroMove]]] = {
    "TR1X": frozenset({HeroMove.LADDERS, HeroMove.MONKEY_SWINGS}),
    "TR2X": frozenset({HeroMove.MONKEY_SWINGS}),
}
"""The moves that an engine adds to its game's rule set, by `Project.game`."""


class Hands(StrEnum):
    """What the hero's hands are doing, which decides whether it can grab or shoot."""

    FREE = "free"
    BUSY = "busy"
    DRAWING = "drawing"
    ARMED = "armed"
    HOLSTERING = "holstering"


class Gun(StrEnum):
    """The hero's guns. Each is also the name of the button that chooses it."""

    PISTOLS = "pistols"
    SHOTGUN = "shotgun"
    MAGNUMS = "magnums"
    UZIS = "uzis"


class Medium(Enum):
    """Whether the hero is on land, at the water's surface or under water."""

    AIR = auto()
    SURFACE = auto()
    WATER = auto()
