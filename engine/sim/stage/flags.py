"""OpenBOR's numbers for entity types, states and causes. Scripts use them as they are."""

from collections.abc import Iterable
from typing import Final

# Entity types. A set of types is their sum.
NONE: Final = 1
PLAYER: Final = 1 << 2
ENEMY: Final = 1 << 3
ITEM: Final = 1 << 4
OBSTACLE: Final = 1 << 5
PROJECTILE: Final = 1 << 6
STEAMER: Final = 1 << 7
SHOT: Final = 1 << 8
TRAP: Final = 1 << 9
TEXT: Final = 1 << 10
EXIT: Final = 1 << 11
NPC: Final = 1 << 12
PANEL: Final = 1 << 13
ANY_TYPE: Final = (1 << 14) - 1

TYPES: Final = {
    "none": NONE,
    "player": PLAYER,
    "enemy": ENEMY,
    "item": ITEM,
    "obstacle": OBSTACLE,
    "projectile": PROJECTILE,
    "steamer": STEAMER,
    "pshot": SHOT,
    "shot": SHOT,
    "trap": TRAP,
    "text": TEXT,
    "endlevel": EXIT,
    "npc": NPC,
    "panel": PANEL,
}

# `aimove`.
USUAL_WALK: Final = 1
CHASE: Final = 1 << 1
CHASE_Z: Final = 1 << 2
CHASE_X: Final = 1 << 3
AVOID: Final = 1 << 4
AVOID_Z: Final = 1 << 5
AVOID_X: Final = 1 << 6
WANDER: Final = 1 << 7
BIKER: Final = 1 << 8
ARROW: Final = 1 << 9
STAR: Final = 1 << 10
BOMB: Final = 1 << 11
NO_MOVE: Final = 1 << 12
ANY_WALK: Final = 0xFFFF
IGNORE_HOLES: Final = 1 << 16
NO_TARGET_IDLE: Final = 1 << 17

WALKS: Final = {
    "chase": CHASE,
    "chasez": CHASE_Z,
    "chasex": CHASE_X,
    "wander": WANDER,
    "avoid": AVOID,
    "avoidz": AVOID_Z,
    "avoidx": AVOID_X,
    "biker": BIKER,
    "arrow": ARROW,
    "star": STAR,
    "bomb": BOMB,
    "nomove": NO_MOVE,
    "ignoreholes": IGNORE_HOLES,
    "notargetidle": NO_TARGET_IDLE,
}

# `aiattack`.
NO_ATTACK: Final = 4
ALWAYS_ATTACK: Final = 8
ATTACK_STYLES: Final = {"noattack": NO_ATTACK, "always": ALWAYS_ATTACK}

# `Stance.idling` and `Stance.attacking`.
PREPARED: Final = 1
ACTIVE: Final = 2

# `Stance.pain`.
HIT_PAIN: Final = 1
BLOCK_PAIN: Final = 4

# `Stance.rising`.
RISING: Final = 1
RISING_ATTACK: Final = 2

# `Stance.ducking`.
GOING_DOWN: Final = 1
DUCKED: Final = 2
GETTING_UP: Final = 4

# `Stance.edge`.
LEFT_EDGE: Final = 1
RIGHT_EDGE: Final = 2

# `Damage.blast`.
BLASTED: Final = 1
THROWN: Final = 2

# `Damage.on_landing`, for a thrown fighter that lands on its feet.
LANDS_BY_ITSELF: Final = -1
LANDS_BY_BUTTONS: Final = -2

# `Effects.invincibility`.
INTANGIBLE: Final = 1
KEEPS_LAST_HEALTH: Final = 2
LOSES_NO_HEALTH: Final = 4
REGAINS_HEALTH: Final = 8

# `Actor.fuse`, the state of a bomb.
EXPLODES_ON_GROUND: Final = 1
EXPLODES_ON_TOUCH: Final = 2
WAS_HIT: Final = 4
HAS_HIT: Final = 8

# `Binding.config`.
BIND_ANIMATION: Final = 1
BIND_FRAME: Final = 1 << 1
BIND_REMOVES_WITHOUT_ANIMATION: Final = 1 << 2
BIND_REMOVES_WITHOUT_FRAME: Final = 1 << 3
BIND_GIVEN_ANIMATION: Final = 1 << 4
BIND_GIVEN_FRAME: Final = 1 << 5
BIND_X_TO_STAGE: Final = 1 << 6
BIND_X: Final = 1 << 7
BIND_Y_TO_STAGE: Final = 1 << 8
BIND_Y: Final = 1 << 9
BIND_Z_TO_STAGE: Final = 1 << 10
BIND_Z: Final = 1 << 11
BIND_BARS_LANDING: Final = 1 << 12
BIND_BARS_DROPFRAME: Final = 1 << 13
BIND_BARS_LANDFRAME: Final = 1 << 14
BIND_BARS_AI_SPECIALS: Final = 1 << 15
BIND_BARS_PLAYER_SPECIALS: Final = 1 << 16


def sum_of(names: Iterable[str], numbers: dict[str, int]) -> int:
    """Return the sum of the flags with these names. Unknown names count for nothing."""
    total = 0
    for name in names:
        total |= numbers.get(name, 0)
    return total


def type_name(types: int) -> str:
    """Return the name of the first entity type in a sum."""
    for name, number in TYPES.items():
        if types & number:
            return name
    return "none"
