"""An object as it looks and fights while it holds a weapon."""

from msgspec.structs import replace

from engine.model.memo import by_identity
from engine.model.objects import Object
from engine.model.project import Project


def armed(project: Project, kind: Object, number: int) -> Object:
    """The object itself, if it has no such weapon."""
    weapons = kind.fighter.weapons if kind.fighter else ()
    holder = project.objects.get(weapons[number - 1]) if 0 < number <= len(weapons) else None
    return _merged(kind, holder) if holder else kind


@by_identity(keep=64)
def _merged(kind: Object, holder: Object) -> Object:
    """It keeps the animations and the figures that the weapon's object has none of.

    An animation without frames takes the move away.
    """
    fighter, own = kind.fighter, holder.fighter
    if fighter and own:
        names = ("speed", "chain", "moves", "missile", "star", "bomb")
        fighter = replace(fighter, **{n: getattr(own, n) or getattr(fighter, n) for n in names})
    return replace(kind, fighter=fighter, animations=kind.animations.put(*holder.animations))
