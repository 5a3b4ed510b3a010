"""An object as it looks and fights while it holds a weapon."""

from msgspec.structs import replace

from engine.model.memo import by_identity
from engine.model.objects import Object
from engine.model.project import Project


def armed(project: Project, obj: Object, number: int) -> Object:
    """The object itself, if it has no such weapon."""
    weapons = obj.fighter.weapons if obj.fighter else ()
    holder = project.objects.get(weapons[number - 1]) if 0 < number <= len(weapons) else None
    return _merged(obj, holder) if holder else obj


@by_identity(keep=64)
def _merged(obj: Object, holder: Object) -> Object:
    """It keeps the animations and the figures that the weapon's object has none of.

    An animation without frames takes the move away.
    """
    fighter, own = obj.fighter, holder.fighter
    if fighter and own:
        names = ("speed", "chain", "moves", "missile", "star", "bomb")
        fighter = replace(fighter, **{n: getattr(own, n) or getattr(fighter, n) for n in names})
    return replace(obj, fighter=fighter, animations=obj.animations.put(*holder.animations))
