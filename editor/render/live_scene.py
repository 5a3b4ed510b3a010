"""What there is to draw in a running game of rooms."""

from editor.render.scene import Scene, item_figures, lighting_of, placement_of, room_figures
from engine.sim.entity import Status
from engine.sim.room_site import rooms_of
from engine.sim.world import World


def world_scene(world: World) -> Scene:
    site = rooms_of(world)
    figures = list(room_figures(world.project, site.terrain.rooms))
    for entity in world.state.entities.values():
        if entity.status is not Status.HIDDEN:
            kind, item = entity.object, site.level.items.get(entity.id)
            at = (entity.x, entity.y, entity.z)
            lit = lighting_of(site.terrain.rooms.get(entity.room), at, item.light if item else None)
            placement = placement_of(at, entity.yaw, kind.scale, entity.pitch, entity.roll)
            figures += item_figures(kind, entity.animation, entity.current_frame, placement, *lit)
    return Scene(world.project, figures)
