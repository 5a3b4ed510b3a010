"""Finds the animations that weapon models and subclasses inherit, and so may lack."""

from collections import defaultdict

from editor.checks.objects.connections import LEADS_TO
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object


def is_excused_by_inheritance(objects: Table[Object], obj: Object, subject: str) -> bool:
    """Return whether the problem named `subject` is false, since `obj` inherits animations.

    A weapon model has its holder's animations, or goes without them by its `modelflag`, and a
    `subclass` has its parent's. An empty one removes that move, or is there for a script to find.
    """
    if not subject.startswith((LEADS_TO, "empty ")):
        return False
    if "subclass" in obj.unsimulated:
        return True
    name, holders = subject.rpartition(" ")[2], _holders(objects).get(obj.id, ())
    if own := obj.animations.get(name):
        return (bool(holders) or obj.has_scripts) and not own.frames
    return any(name in holder.roles for holder in holders)


@identity_cache(keep=4)
def _holders(objects: Table[Object]) -> dict[Id, list[Object]]:
    """Return the objects that can turn into each weapon model, directly or by another weapon."""
    holders = defaultdict[Id, list[Object]](list)
    for holder in objects:
        seen, waiting = {holder.id}, [holder]
        for obj in waiting:
            for name in obj.fighter.weapons if obj.fighter else ():
                if name not in seen and (weapon := objects.get(name)):
                    seen.add(name)
                    waiting.append(weapon)
                    holders[name].append(holder)
    return dict(holders)
