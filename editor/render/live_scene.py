"""What there is to draw in a running game of rooms."""

from collections.abc import Iterator

from editor.render.scene import (
    Figure,
    Scene,
    item_figures,
    lighting_of,
    placement_of,
    room_figures,
    water_marks,
)
from engine.behaviours.explorer.hero import Mind
from engine.behaviours.explorer.pistols import RAISED, RECOIL
from engine.model.posing import pointed
from engine.sim.angles import DEGREE, QUARTER_TURN
from engine.sim.entity import Entity
from engine.sim.room_behaviour import Hands, hooks_of, row_of
from engine.sim.room_site import rooms_of
from engine.sim.world import World

_LOWERED, _KICK = 50 * DEGREE, 18 * DEGREE


def world_scene(world: World) -> Scene:
    site = rooms_of(world)
    figures = list(room_figures(world.project, site.terrain.rooms))
    for entity in world.state.entities.values():
        if site.is_shown(entity) and (hooks := hooks_of(entity)).is_drawn:
            kind, item = entity.object, site.level.items.get(entity.id)
            at = (entity.x, entity.y, entity.z)
            lit = lighting_of(site.terrain.rooms.get(entity.room), at, item.light if item else None)
            placement = placement_of(at, entity.yaw, kind.scale, entity.pitch, entity.roll)
            plain = item_figures(kind, entity.animation, entity.current_frame, placement, *lit)
            if hooks.hands(entity) in (Hands.FREE, Hands.BUSY):
                figures += plain
            else:
                figures += (each for figure in plain for each in _armed(world, entity, figure))
    seconds = world.state.tick / world.rules.tick_rate
    return Scene(world.project, figures, (water_marks(*site.terrain.rooms.items()),), seconds)


def _armed(world: World, hero: Entity, figure: Figure) -> Iterator[Figure]:
    """Its arms point where they aim, and each ends in the like-named bone of its row's partner."""
    mind: Mind = hero.mind
    bones, row, pose = hero.object.bones, row_of(hero), figure.pose
    pistols = world.project.objects.get(row.partner)
    held = {bone.name: bone.mesh for bone in pistols.bones} if pistols else {}
    for arm, shoulder in zip(mind.arms, row.arms, strict=False):
        if pose is not None and 0 <= shoulder < len(bones):
            droop = _LOWERED * (RAISED - arm.raised) // RAISED - _KICK * arm.recoil // RECOIL
            angles = (arm.pitch + droop - QUARTER_TURN, arm.yaw, 0)
            pose, hand = pointed(bones, pose, shoulder, angles)
            if mesh := held.get(bones[hand].name):
                yield figure._replace(
                    shape=mesh, placement=figure.placement @ pose[hand], pose=None
                )
    yield figure._replace(pose=pose)
