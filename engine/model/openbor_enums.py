"""Names for the numbers by which OpenBOR's files choose between ways to behave.

The fields that hold them stay plain numbers, since a file may have any number there.
"""

from enum import IntEnum


class Victims(IntEnum):
    """The values of `Attack.grounded`: OpenBOR's `otg`."""

    STANDING = 0
    ANY = 1
    LYING = 2


class Turn(IntEnum):
    """The values of `Attack.turns`: OpenBOR's `forcedirection`."""

    TO_ATTACKER = 0
    SAME = 1
    OPPOSITE = -1
    RIGHT = 2
    LEFT = -2
    TOWARDS = 3
    AWAY = 4


class Grab(IntEnum):
    """The values of `Attack.grab`: OpenBOR's `grabin`."""

    NONE = 0
    PULLS = 1
    MEETS = 2


class Payment(IntEnum):
    """The values of `Animation.paid_in`: OpenBOR's `mponly`."""

    EITHER = 0
    ENERGY = 1
    HEALTH = 2


class Hit(IntEnum):
    """The values of `FollowUp.condition`: OpenBOR's `followcond`."""

    ANY = 1
    ON_FOE = 2
    CLEAN = 3
    GRABBABLE = 4
    BLOCKED = 5


class Facing(IntEnum):
    """The values of `Fighter.facing`."""

    FREE = 0
    RIGHT = 1
    LEFT = 2
    WITH_STAGE = 3


class Death(IntEnum):
    """The values of `Fighter.death`: OpenBOR's `falldie`."""

    FALLS = 0
    AT_ONCE = 1
    AFTER_FALLING = 2


class Remains(IntEnum):
    """The values of `Fighter.remains`: OpenBOR's `nodieblink`."""

    BLINK_AT_ONCE = 0
    BLINK_LATER = 1
    VANISH = 2
    STAY = 3


class Goal(IntEnum):
    """The values of `Stage.goal`: OpenBOR's level `type`."""

    ENEMIES = 0
    EVERYTHING = 1
    NONE = 2
