"""Names for the numbers by which OpenBOR's files choose between ways to behave.

The fields that hold them stay plain numbers, since a file may have any number there.
"""

from enum import IntEnum


class Victims(IntEnum):
    """`Attack.grounded`."""

    STANDING = 0
    ANY = 1
    LYING = 2


class Turn(IntEnum):
    """`Attack.turns`."""

    TO_ATTACKER = 0
    SAME = 1
    OPPOSITE = -1
    RIGHT = 2
    LEFT = -2
    FROM_ATTACKER = 3


class Grab(IntEnum):
    """`Attack.grab`."""

    NONE = 0
    PULLS = 1
    MEETS = 2


class Payment(IntEnum):
    """`Animation.paid_in`."""

    EITHER = 0
    ENERGY = 1
    HEALTH = 2


class Hit(IntEnum):
    """`FollowUp.condition`."""

    ANY = 1
    ON_FOE = 2
    CLEAN = 3
    GRABBABLE = 4
    BLOCKED = 5


class Facing(IntEnum):
    """`Fighter.facing`."""

    FREE = 0
    RIGHT = 1
    LEFT = 2
    WITH_STAGE = 3


class Death(IntEnum):
    """`Fighter.death`."""

    FALLS = 0
    AT_ONCE = 1
    AFTER_FALLING = 2


class Remains(IntEnum):
    """`Fighter.remains`."""

    BLINK_AT_ONCE = 0
    BLINK_LATER = 1
    VANISH = 2
    STAY = 3


class Goal(IntEnum):
    """`Stage.goal`."""

    ENEMIES = 0
    EVERYTHING = 1
    NONE = 2
