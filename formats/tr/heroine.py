"""The heroine's states, animations and bones, as the game has them built in."""

from engine.model.explorer import HERO_STATE_NAMES, HeroState
from formats.tr.games import Game

_LAST_STATES = {Game.TR1: HeroState.CLIMB_OUT_OF_WATER, Game.TR2: HeroState.ZIP_LINE}


def states_of(game: Game) -> dict[int, str]:
    """Return the names of the heroine's states in a game, by number."""
    last = _LAST_STATES.get(game.original, HeroState.CRAWL_TO_HANG)
    return {number: name for number, name in HERO_STATE_NAMES.items() if number <= last}


STATES = states_of(Game.TR1)


_BUILT_IN = (
    (0, 0, "run"),
    (1, 22, "walk"),
    (2, 58, "halt left"),
    (3, 74, "halt right"),
    (11, 185, "stand"),
    (24, 358, "hard landing"),
    (28, 439, "jump up"),
    (32, 480, "rebound"),
    (34, 492, "fall"),
    (40, 538, "walk back"),
    (42, 614, "high vault"),
    (50, 759, "low vault"),
    (53, 800, "hit wall left"),
    (54, 815, "hit wall right"),
    (55, 830, "run up right"),
    (56, 837, "run up left"),
    (57, 844, "step up left"),
    (58, 858, "step up right"),
    (59, 874, "step down right"),
    (60, 887, "step down left"),
    (61, 899, "back down left"),
    (62, 930, "back down right"),
    (70, 1133, "slide"),
    (93, 1473, "fall back"),
    (96, 1493, "hang"),
    (104, 1677, "slide back"),
    (108, 1736, "float"),
    (111, 1849, "climb out"),
    (112, 1895, "splash down"),
    (114, 1937, "surface"),
    (119, 2041, "duck under"),
    (120, 2072, "grip block"),
    (125, 2666, "hit from ahead"),
    (126, 2701, "hit from behind"),
    (127, 2736, "hit from the left"),
    (128, 2771, "hit from the right"),
    (130, 2952, ""),  # Picking up under water.
    (134, 3292, ""),  # Using a puzzle piece.
    (135, 3401, ""),  # Picking up.
    (138, 3527, "death"),
    (139, 3561, "crushed"),
    (146, 3855, "roll"),
    (149, 3887, "impaled"),
    (150, 3974, "swing in"),
)
"""The animations that the game's code names: each one's number, first frame and role here."""
ROLES = {number: role for number, _, role in _BUILT_IN if role}
FIRST_FRAMES = {number: frame for number, frame, _ in _BUILT_IN}
_TR2_ROLES = ROLES | {
    63: "wall switch down",
    64: "wall switch up",
    116: "surface swim",
    160: "ladder mount",
    161: "ladder up",
    164: "ladder idle",
    168: "ladder down",
    170: "ladder right",
    171: "ladder left",
    172: "hang to ladder",
    174: "ladder top",
    177: "wade",
    182: "ladder jump",
    186: "wade off",
    187: "hang up",
    188: "hang down",
    190: "wade out",
    191: "climb out low",
    192: "stand up in water",
    193: "climb out shallow",
    194: "ladder to hang",
    195: "small switch down",
    196: "small switch up",
    197: "push button",
    203: "water roll",
    210: "air roll",
    212: "air roll back",
}
_TR3_ROLES = _TR2_ROLES | {
    217: "crouch down",
    221: "crouch up",
    222: "crouch idle",
    223: "sprint",
    232: "sprint dive",
    233: "monkey grab",
    234: "monkey idle",
    236: "monkey forward",
    253: "monkey left",
    255: "monkey right",
    258: "crouch to crawl",
    259: "crawl to crouch",
    260: "crawl",
    263: "crawl idle",
    269: "crawl turn left",
    270: "crawl turn right",
    271: "monkey turn left",
    272: "monkey turn right",
    276: "crawl back",
    287: "hang to crouch",
    289: "crawl to hang",
    291: "pick up crouched",
    301: "crawl death",
    302: "crawl to hang end",
}
_ROLES_BY_GAME = {Game.TR1: ROLES, Game.TR2: _TR2_ROLES}
_HEROINE_OBJECTS = range(6)
"""The heroine's object number, and those of her weapon meshes and animations."""
BONE_NAMES = (
    *("hips", "left thigh", "left shin", "left foot", "right thigh", "right shin", "right foot"),
    *("chest", "right arm", "right forearm", "right hand"),
    *("left arm", "left forearm", "left hand", "head"),
)
BONE_PARENTS = (-1, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9, 7, 11, 12, 7)
"""The game draws these bones joined like this, whatever the file says, and no others."""
ARM_LENGTHS = {1: (5, 8, 11, 9), 2: (13, 34, 33, 34, 13)}
"""The frames in each animation of the arms with pistols, and with the shotgun."""


def roles_of(game: Game) -> dict[int, str]:
    """Return the roles of the heroine's animations in a game. Later games keep TR3's numbers."""
    return _ROLES_BY_GAME.get(game.original, _TR3_ROLES)


def bone_names(number: int, count: int) -> list[str]:
    """Return names for an object's bones: real ones for the heroine, else "bone N"."""
    known = BONE_NAMES if number in _HEROINE_OBJECTS and count >= len(BONE_NAMES) else ()
    return [*known, *(f"bone {bone}" for bone in range(len(known), count))]
