"""The sector map, with entities where they are now. Its tools work as they do in Level."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.level.map_view import MapView
from editor.level.toolbox import Toolbox
from editor.play.painting import flat_lens, paint_shapes
from editor.play.watch import Watch
from editor.render.insight import Overlay
from editor.render.plan import Pin, Plan
from engine.model.posing import Floats
from engine.model.room import SECTOR
from engine.sim.entity import Entity
from engine.sim.room_site import RoomSite

_ON_FLOORS, _OVER_PINS = {Overlay.TRIGGERS, Overlay.SEARCH}, {Overlay.CIRCUITS, Overlay.MINDS}
_GHOST_SECONDS = 60


class LiveMap(MapView):
    def __init__(self, toolbox: Toolbox, watch: Watch) -> None:
        super().__init__(toolbox)
        self._watch = watch
        self.washes.append(self._paint_floors)
        watch.revealed.connect(self._reveal)

    def pins(self, plan: Plan) -> list[Pin]:
        if (entities := self._entities(plan)) is None:
            return plan.pins()
        return [plan.pin(e.id, e.name, e.object.id, e.x, e.z, e.yaw) for e in entities]

    def paint_over(self, painter: QPainter) -> None:
        super().paint_over(painter)
        plan, watch = self._toolbox.plan(), self._watch
        if plan and (entities := self._entities(plan)) is not None:
            shapes = (*watch.shapes(entities, _OVER_PINS), *watch.ghost_shapes(_GHOST_SECONDS))
            paint_shapes(painter, shapes, self._lens())

    def _paint_floors(self, painter: QPainter, plan: Plan, origin: QPointF, scale: float) -> None:
        if self._site(plan):
            paint_shapes(painter, self._watch.shapes((), _ON_FLOORS), self._lens())

    def _lens(self) -> Floats:
        origin = self.pixel_of(0, 0)
        unit = (self.pixel_of(1, 0) - origin).x() / SECTOR
        return flat_lens((unit, 0, 0, origin.x()), (0, 0, -unit, origin.y()))

    def _entities(self, plan: Plan) -> list[Entity] | None:
        if (site := self._site(plan)) and (world := self._watch.session.world):
            return list(filter(site.is_shown, world.state.entities.values()))
        return None

    def _site(self, plan: Plan) -> RoomSite | None:
        """None unless this is the level that is being played."""
        site = world.site if (world := self._watch.session.world) else None
        return site if isinstance(site, RoomSite) and site.level.id == plan.level.id else None

    def _reveal(self) -> None:
        if entity := self._watch.entity:
            x, z = int(entity.x // SECTOR), int(entity.z // SECTOR)
            self.frame((x - 1, z - 1, x + 1, z + 1))
