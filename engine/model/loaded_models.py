"""Which of a module's models OpenBOR has in memory on a stage."""

from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.options import GameOptions
from engine.model.source_text import models_loaded_by
from engine.model.stage import Entry, Spawn


@identity_cache(keep=64)
def loaded_models(
    objects: Table[Object], options: GameOptions, entries: tuple[Entry, ...], loads: tuple[Id, ...]
) -> frozenset[Id]:
    """Return those that models.txt and a stage load, with all that their own `load` lines name."""
    spawns = [it for it in entries if isinstance(it, Spawn)]
    waiting = [*objects.mapping.keys() - options.on_demand, *loads]
    waiting += [name for it in spawns for name in (it.object, it.item, it.weapon)]
    loaded: set[Id] = set()
    while waiting:
        name = waiting.pop()
        if name in objects and name not in loaded:
            loaded.add(name)
            waiting += models_loaded_by(objects[name])
    return frozenset(loaded)
