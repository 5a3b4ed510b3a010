"""The sector map with the running game's entities. Its tools work as they do in Level."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.level.map_painting import CachedLayer
from editor.level.map_view import MapView
from editor.level.toolbox import Toolbox
from editor.play.painting import flat_projection, paint_shapes
from editor.play.watch import Watch
from editor.render.debug_overlays import Overlay
from editor.render.pins import Pin, entity_pin
from editor.render.sector_map import SectorMap
from engine.game.rooms import RoomGame
from engine.game.views import EntityView
from engine.model.heights import SECTOR
from engine.model.posing import Floats

_ON_FLOORS, _OVER_PINS = {Overlay.TRIGGERS, Overlay.SEARCH}, {Overlay.CIRCUITS, Overlay.MINDS}
_GHOST_SECONDS = 60
_PIN_FIELDS = attrgetter("id", "name", "object.behaviour", "x", "z", "yaw")


class LiveMap(MapView):
    def __init__(self, toolbox: Toolbox, watch: Watch) -> None:
        super().__init__(toolbox)
        self._watch, self._inactive_layer = watch, CachedLayer(self.surface)
        self.overlay_painters.append(self._paint_floors)
        self._is_flipped = False
        self._followed: tuple[float, float] | None = None
        """The followed entity's position at the last update, in sectors."""
        watch.revealed.connect(self._reveal)
        watch.session.started.connect(lambda: setattr(self, "_followed", None))

    def follow_game(self) -> None:
        """Follow the game's flip map, and keep the inspected entity in view."""
        game, entity = (
            self._room_game(self._sector_map) if self._sector_map else None,
            self._followed_entity(),
        )
        if self._is_flipped != (is_flipped := game is not None and game.is_flipped):
            self._is_flipped = is_flipped
            self._toolbox.set_layers(flipped=is_flipped)
        position = (entity.x / SECTOR, entity.z / SECTOR) if game and entity else None
        if self.isVisible() and position != self._followed and not self._document.is_dragging:
            if position and self._followed:
                self.camera.follow(*position)
            elif position:
                self._zoom_to(position)
            self._followed = position
        self.surface.update()

    def pins(self, plan: SectorMap) -> list[Pin]:
        if (entities := self._entities(plan)) is None:
            return plan.pins
        return list(_pins_of(entities))

    def paint_things(self, painter: QPainter, plan: SectorMap) -> None:
        watch, entities = self._watch, self._entities(plan)
        if entities is None or (game := watch.session.game) is None:
            super().paint_things(painter, plan)
            return
        west, south, east, north = (edge * SECTOR for edge in self.camera.window())
        entities = [
            each
            for each in entities
            if west <= each.x < east + SECTOR and south <= each.z < north + SECTOR
        ]
        awake = {game.hero, *game.awake.values()}
        asleep = [each for each in entities if each not in awake]
        cache_key = (
            self.cache_key(plan),
            self._document.selection.things,
            list(map(_PIN_FIELDS, asleep)),
        )
        self._inactive_layer.draw(painter, cache_key, partial(self.paint_pins, _pins_of(asleep)))
        self.paint_pins(_pins_of(filter(awake.__contains__, entities)), painter)
        shapes = (*watch.shapes(entities, _OVER_PINS), *watch.ghost_shapes(_GHOST_SECONDS))
        paint_shapes(painter, shapes, self._projection())

    def _paint_floors(
        self, painter: QPainter, plan: SectorMap, origin: QPointF, scale: float
    ) -> None:
        if self._room_game(plan):
            paint_shapes(painter, self._watch.shapes((), _ON_FLOORS), self._projection())

    def _projection(self) -> Floats:
        origin, unit = self.pixel_of(0, 0), self.camera.scale / SECTOR
        return flat_projection((unit, 0, 0, origin.x()), (0, 0, -unit, origin.y()))

    def _entities(self, plan: SectorMap) -> list[EntityView] | None:
        if game := self._room_game(plan):
            return list(game.shown_entities())
        return None

    def _room_game(self, plan: SectorMap) -> RoomGame | None:
        """Return the running game if it is of the map's level, else None."""
        game = self._watch.session.game
        return game if isinstance(game, RoomGame) and game.level.id == plan.level.id else None

    def _followed_entity(self) -> EntityView | None:
        """Return the entity to follow: the inspected one, or the hero while that is inactive."""
        game, entity = self._watch.session.game, self._watch.entity
        if game and entity and entity.id not in game.awake:
            return game.hero
        return entity

    def _reveal(self) -> None:
        if entity := self._watch.entity:
            self._zoom_to((entity.x / SECTOR, entity.z / SECTOR))

    def _zoom_to(self, position: tuple[float, float]) -> None:
        x, z = map(math.floor, position)
        self.camera.frame((x - 1, z - 1, x + 1, z + 1))


def _pins_of(entities: Iterable[EntityView]) -> Iterator[Pin]:
    return (entity_pin(*_PIN_FIELDS(each)) for each in entities)
