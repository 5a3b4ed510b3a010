"""The sector map, with entities where they are now. Its tools work as they do in Level."""

from collections.abc import Iterator
from itertools import pairwise

from editor.level.map_view import MapView
from editor.level.toolbox import Toolbox
from editor.play.session import Session
from editor.render.plan import ROUTE, Outline, Pin, Plan
from engine.behaviours.creature.mind import Mind
from engine.model.room import SECTOR
from engine.nav.steering import gate_between
from engine.sim.entity import Entity
from engine.sim.room_site import RoomSite
from engine.sim.world import World


class LiveMap(MapView):
    def __init__(self, toolbox: Toolbox, session: Session) -> None:
        super().__init__(toolbox)
        self._session = session
        session.ticked.connect(lambda: self.surface.update())

    def pins(self, plan: Plan) -> list[Pin]:
        if (found := self._running_in(plan)) is None:
            return plan.pins()
        world, site = found
        shown = filter(site.is_shown, world.state.entities.values())
        return [plan.pin(e.id, e.name, e.object.id, e.x, e.z, e.yaw) for e in shown]

    def extra_outlines(self, plan: Plan) -> Iterator[Outline]:
        yield from super().extra_outlines(plan)
        if found := self._running_in(plan):
            world, site = found
            for entity in world.state.active.values():
                points = [(x / SECTOR, z / SECTOR) for x, z in _route(site, entity)]
                yield Outline([(*a, *b) for a, b in pairwise(points)], ROUTE, 2)

    def _running_in(self, plan: Plan) -> tuple[World, RoomSite] | None:
        world = self._session.world
        if world and isinstance(world.site, RoomSite) and world.site.level.id == plan.level.id:
            return world, world.site
        return None


def _route(site: RoomSite, entity: Entity) -> list[tuple[float, float]]:
    """Through the gates between the boxes that a creature means to cross."""
    if not isinstance(mind := entity.mind, Mind):
        return []
    numbers = list(mind.search.route(mind.box, site.blocked))
    points: list[tuple[float, float]] = [(entity.x, entity.z)]
    for a, b in pairwise(site.navigation.boxes[number] for number in numbers):
        points.append(gate_between(a, b, *points[-1]))
    x, _, z = mind.destination
    return [*points, (x, z)] if numbers[-1:] == [mind.search.target_box] else points
