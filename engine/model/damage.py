"""Attack types, a fighter's offense and defense against each, and damage over time."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict, replace

from engine.model.base import Frozen

ATTACK_TYPES = (
    *("normal", "attack2", "attack3", "attack4", "blast", "burn", "freeze", "shock", "steal"),
    *("attack5", "attack6", "attack7", "attack8", "attack9", "attack10"),
    *("boss_death", "itembox", "land", "lifespan", "lose", "pit"),
    *("sub_entity_parent_kill", "sub_entity_unsummon", "timeover"),
)
"""The built-in values of `Attack.kind`, in the order in which OpenBOR numbers them."""

ALL_TYPES = "all"
_NOT_IN_ALL = frozenset(ATTACK_TYPES[ATTACK_TYPES.index("boss_death") :]) - {"land"}
_ADDED_TYPES_FROM = len(ATTACK_TYPES) - 2
"""What OpenBOR adds to the number in `attack11` and above."""


class Offense(Frozen, frozen=True):
    """What changes the damage of a fighter's attacks of one type. Null leaves a value as it is."""

    kind: str = ALL_TYPES
    """The attack type. `all` leaves out those that the game itself deals, except `land`."""
    factor: float | None = None
    """What the damage is multiplied by. OpenBOR reads a whole number for an offense."""
    adjust: int | None = None
    """What is added to the damage."""
    least: int | None = None
    """The least damage."""
    most: int | None = None
    """The greatest damage."""


class Defense(Offense, frozen=True):
    """How a fighter takes attacks of one type. Null leaves a value as it is."""

    pain: int | None = None
    """The damage below which it shows no pain."""
    knockdown: float | None = None
    """What the attack's knockdown power is multiplied by."""
    block_power: int | None = None
    """It can block attacks whose `unblockable` is no greater than this."""
    block_threshold: int | None = None
    """The damage from which it cannot block. 0 is no limit."""
    block_ratio: float | None = None
    """The part of a blocked attack's damage that it takes. With none, the module decides."""
    block_type: int | None = None
    """What pays for a block: -1 health, 0 as the module says, 1 energy first, 2 energy, 3 both."""
    block_adjust: int | None = None
    """What is added to a blocked attack's damage."""
    block_least: int | None = None
    """The least damage of a blocked attack."""
    block_most: int | None = None
    """The greatest damage of a blocked attack."""


class DamageOverTime(Frozen, frozen=True):
    """Damage that goes on after a hit (`dot`). It has the attack's type."""

    slot: int = 0
    """A new effect replaces the target's effect with the same number."""
    time: int = 0
    """How long it lasts, in 1/100 s."""
    mode: int = 0
    """A sum: 1 takes health, 2 takes energy, 4 never kills."""
    damage: int = 0
    """What it takes each time. OpenBOR 4 does not read this or `rate` from a `dot` line."""
    rate: int = 0
    """The time from one loss to the next, in 1/100 s."""


Modifier = TypeVar("Modifier", bound=Offense)

PLAIN_OFFENSE = Offense(factor=1, adjust=0)
PLAIN_DEFENSE = Defense(
    factor=1,
    adjust=0,
    pain=0,
    knockdown=1,
    block_power=0,
    block_threshold=0,
    block_type=0,
    block_adjust=0,
)


def for_attack_type(kind: str, rows: Iterable[Modifier], plain: Modifier) -> Modifier:
    """Return `plain` with the values of each row that covers an attack type. Later rows win."""
    found = replace(plain, kind=kind)
    for row in rows:
        if row.kind == kind or (row.kind == ALL_TYPES and kind not in _NOT_IN_ALL):
            found = overlaid(found, row)
    return found


def overlaid(under: Modifier, over: Modifier) -> Modifier:
    """Return `under` with the values that `over` sets."""
    values = {name: value for name, value in asdict(over).items() if value is not None}
    return replace(under, **values | {"kind": under.kind})


def attack_type_number(kind: str) -> int:
    """Return the number by which OpenBOR's scripts know an attack type."""
    if kind in ATTACK_TYPES:
        return ATTACK_TYPES.index(kind)
    if (number := kind.removeprefix("attack")).isdecimal():
        return int(number) + _ADDED_TYPES_FROM
    return int(number) if (number := kind.removeprefix("type")).isdecimal() else 0


def attack_type_name(number: int) -> str:
    """Return the `Attack.kind` for one of OpenBOR's numbers. One without a command is `type24`."""
    if number < len(ATTACK_TYPES):
        return ATTACK_TYPES[max(number, 0)]
    added = number - _ADDED_TYPES_FROM
    return f"attack{added}" if added > 10 else f"type{number}"
