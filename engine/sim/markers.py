"""Dropframe and landframe, under whichever gravity."""

from engine.model.animation import Marker
from engine.sim.animation import enter, show_effect
from engine.sim.entity import E
from engine.sim.events import EventKind
from engine.sim.world import World


def skip_to(world: World[E], entity: E, marker: Marker | None, effect_first: bool = False) -> bool:
    """Jump ahead to a marker's frame. A marker never goes back, and one past the end is ignored."""
    if marker is None or not entity.frame < marker.frame < len(entity.animation.frames):
        return False
    is_drop = marker is entity.animation.dropframe
    world.report(EventKind.MARKER, entity, "dropframe" if is_drop else "landframe")
    if effect_first:
        show_effect(world, entity, marker)
    enter(world, entity, marker.frame)
    if not effect_first:
        show_effect(world, entity, marker)
    return True
