"""Weapon models: an object's animations and moves while it holds a weapon."""

from msgspec.structs import replace

from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project


def with_weapon(project: Project, obj: Object, number: int) -> Object:
    """Return the object as it is with weapon `number`, or unchanged if it has no such weapon."""
    weapons = obj.fighter.weapons if obj.fighter else ()
    weapon_model = project.objects.get(weapons[number - 1]) if 0 < number <= len(weapons) else None
    return _merge_weapon_model(obj, weapon_model) if weapon_model else obj


@identity_cache(keep=64)
def _merge_weapon_model(obj: Object, weapon_model: Object) -> Object:
    """Return the object with its weapon model's moves, and its own where that model has none.

    An animation without frames takes the move away, and `modelflag` 1, 3 or 4 takes them all.
    """
    fighter, own = obj.fighter, weapon_model.fighter
    inherits = own is None or own.inherits_animations
    if fighter and own:
        names = ("speed", "chain", "moves", "missile", "star", "bomb")
        rest = fighter if inherits else own
        fighter = replace(fighter, **{n: getattr(own, n) or getattr(rest, n) for n in names})
    animations = (
        obj.animations.put(*weapon_model.animations) if inherits else weapon_model.animations
    )
    return replace(obj, fighter=fighter, animations=animations)
