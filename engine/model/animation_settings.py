"""The parts of an OpenBOR animation that counter attacks, and that set up its projectiles."""

from engine.model.base import Frozen, Id


class Counter(Frozen, frozen=True):
    """The frames on which being hit starts the animation's follow-up (`counterrange`)."""

    first: int = 0
    last: int = 0
    condition: int = 1
    """2 a foe's hit, 3 also blockable, from behind and not freezing, 4 any hit, even a fatal one.
    Any other number is a hit that is not fatal."""
    takes_damage: int = 0
    """With 1 the hit still takes health."""


class Projectile(Frozen, frozen=True):
    """The settings that all of an animation's `shoot` commands share. Lengths are pixels."""

    star: Id = ""
    """The id of the object that a throw makes three of (`custstar`)."""
    ground_shot: Id = ""
    """The id of the object that it shoots along the ground (`custpshotno`)."""
    forward: int | None = None
    """How far ahead it starts. Null is 50 for stars, and 0 for others (`projectile_position_x`)."""
    up: int | None = None
    """The height at which it starts. Null leaves that to the commands (`projectile_position_y`)."""
    right: int = 0
    """How far towards the viewer it starts (`projectile_position_z`)."""
    forward_speed: float = 1
    """Its speed ahead (`projectile_velocity_x`)."""
    up_speed: float | None = None
    """Its upward speed. Null is 0, but a toss leaves it to the bomb (`projectile_velocity_y`)."""
    right_speed: float = 0
    """Its speed towards the viewer (`projectile_velocity_z`)."""
    star_speeds: tuple[float, float, float] = (0, 1, 2)
    """The forward speed of each of three stars (`starvelocity`)."""
    remap: int = -1
    """Its remap: -1 its own, -2 the thrower's number, -3 the thrower's colours."""
    turns: int = 1
    """It faces: 1 as the thrower does, -1 opposite, 2 right, -2 left, 3 the thrower, 4 away from
    the thrower, 0 its default way (`projectile_direction_adjust`)."""
    has_owners_offense: bool = False
    """Whether it has the thrower's offense rather than its own (`projectile_offense`)."""
