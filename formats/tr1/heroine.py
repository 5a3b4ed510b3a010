"""What the game knows about its heroine's states, animations and bones."""

from engine.behaviours.explorer.states import STANCE_NAMES, Stance

STATES = {n: name for n, name in STANCE_NAMES.items() if n != Stance.LEAPING_KICK}
ROLES = {
    0: "run",
    1: "walk",
    2: "halt left",
    3: "halt right",
    11: "stand",
    24: "hard landing",
    28: "jump up",
    32: "rebound",
    34: "fall",
    40: "walk back",
    42: "high vault",
    50: "low vault",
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
    70: "slide",
    93: "fall back",
    96: "hang",
    104: "slide back",
    108: "float",
    111: "climb out",
    112: "splash down",
    114: "surface",
    119: "duck under",
    120: "grip block",
    125: "hit from ahead",
    126: "hit from behind",
    127: "hit from the left",
    128: "hit from the right",
    138: "death",
    139: "crushed",
    146: "roll",
    149: "impaled",
    150: "swing in",
}


_LENDERS = range(6)
"""The heroine, and the objects that lend her their meshes and animations."""
_BONES = (
    "hips, left thigh, left shin, left foot, right thigh, right shin, right foot, chest, "
    "right arm, right forearm, right hand, left arm, left forearm, left hand, head"
)


def bone_names(number: int, count: int) -> list[str]:
    """For the bones of any object. Only hers are known."""
    known = _BONES.split(", ")
    is_known = number in _LENDERS and count == len(known)
    return known if is_known else [f"bone {bone}" for bone in range(count)]
