"""An object as it is played in rooms, with what its settings leave to be worked out."""

from engine.model.base import Table
from engine.model.borrowed_body import with_animations_of, with_body
from engine.model.general_species import with_general_row
from engine.model.objects import Object
from engine.model.stand_in_animations import lacks_animations, with_stand_in_animations


def as_played(obj: Object, objects: Table[Object]) -> Object:
    """Return the object with its borrowed body, its general row or its stand-in animations."""
    species = obj.species
    if species is None:
        may_stand_in = obj.mechanism is not None and obj.mechanism.has_stand_ins
        return with_stand_in_animations(obj) if may_stand_in and lacks_animations(obj) else obj
    body = objects.get(species.body)
    if not species.is_general:
        return obj if body is None else with_body(obj, body)
    if body is not None and lacks_animations(obj):
        obj = with_animations_of(obj, body)
    return with_general_row(with_stand_in_animations(obj) if lacks_animations(obj) else obj)
