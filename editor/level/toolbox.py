"""State that the level's views share: the current tool, its options and the map's layers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import is_
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, Signal
from PySide6.QtGui import QMouseEvent

from editor.document.analysis import BackgroundAnalyser
from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.edits.level.clipboard import CopiedArea
from editor.edits.level.placeables import Placeable
from editor.edits.level.sectors import reshape
from editor.edits.paths import Change, in_level
from editor.level.route_probe import RouteProbe, RouteResult, probe_hero_route, probe_route
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.reach.layer import ReachLayer
from editor.render.framing import hero_of
from editor.render.sector_map import MapLayers, SectorMap, shown_rooms
from editor.widgets.actions import ActionSpec
from editor.widgets.drags import Drag
from engine.model.base import Id
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.room import Room
from engine.model.trigger import TriggerKind
from engine.nav.zones import zone_kind_of


class ToolOptions(NamedTuple):
    """What the tools work with. Reset when another file opens, since they refer to its parts."""

    tile: Id = ""
    placeable: Placeable | None = None
    trigger: TriggerKind = TriggerKind.PAD
    creature: Id = ""
    probe: RouteProbe | None = None
    clipboard: CopiedArea | None = None


class Toolbox(QObject):
    """Holds the current tool, tool options and map layers, and applies the tools' edits."""

    changed = Signal()

    def __init__(
        self,
        document: Document,
        analyser: BackgroundAnalyser,
        reach: ReachMonitor,
        tools: Sequence[Tool],
    ) -> None:
        super().__init__()
        self.document, self.analyser, self.reach = document, analyser, reach
        self.tools, self.tool = tools, tools[0]
        self.options = ToolOptions()
        self._layers = MapLayers()
        self._sector_map: SectorMap | None = None
        document.opened.connect(self._reset)

    @property
    def layers(self) -> MapLayers:
        """The map's layers. The flip state follows the selected room, if that has a flip room."""
        level, room = self.document.level, self.document.selection.room
        if level and room in level.flip_partners:
            return self._layers._replace(flipped=room in level.alternates)
        return self._layers

    def set_layers(self, **layers: Any) -> None:
        """Change map layers. Flipping also selects the current room's counterpart."""
        self._layers = self.layers._replace(**layers)
        level, room = self.document.level, self.document.selection.room
        if (
            level
            and room in level.flip_partners
            and self._layers.flipped != (room in level.alternates)
        ):
            self.document.select_only(room=level.flip_partners[room])
        self.changed.emit()

    def show_reach(self, is_shown: bool) -> None:
        """Show or hide the Reach layer. Showing it starts a search if there has been none."""
        if is_shown and not self.reach.verdict():
            self.reach.search_now()
        self.set_layers(reach=is_shown, zones=None)

    def reach_layer(self) -> ReachLayer | None:
        """Return the Reach layer if it is shown, and there is one."""
        return self.reach.layer if self._layers.reach else None

    def set_options(self, **choices: Any) -> None:
        self.options = self.options._replace(**choices)
        self.changed.emit()

    def set_tool(self, identifier: str) -> None:
        self.tool = next(tool for tool in self.tools if tool.id == identifier)
        self.changed.emit()

    def shown_rooms(self) -> Mapping[Id, Room]:
        level = self.document.level
        return shown_rooms(level, self.document.selection.room, self.layers) if level else {}

    def sector_map(self) -> SectorMap | None:
        """Return the current level's sector map, cached until something that it shows changes."""
        level, old = self.document.level, self._sector_map
        if level is None:
            return None
        parts = (level, self.document.project.objects, self.analyser.navigation())
        view = (self.document.selection.room, self.layers)
        is_same = old and all(map(is_, parts, (old.level, old.objects, old.navigation)))
        if not (old and is_same and view == (old.current, old.layers)):
            self._sector_map = SectorMap(*parts, *view, previous=old)
        return self._sector_map

    def route_creature(self) -> Object | None:
        """Return who the Route tool is for: the chosen one, or one that the map's fill is about."""
        level, zones = self.document.level, self.layers.zones
        placed = {item.object for item in level.items} if level else set()

        def preference(obj: Object) -> tuple[bool, ...]:
            is_shown = obj.species is not None and zone_kind_of(obj.species) is zones
            is_shown |= self.layers.reach and obj.species is None
            return obj.id == self.options.creature, is_shown, bool(obj.species), obj.id in placed

        return max(self.route_candidates(), key=preference, default=None)

    def route_candidates(self) -> list[Object]:
        """Return the level's hero, and every kind of enemy."""
        project, level = self.document.project, self.document.level
        hero = hero_of(project, level) if level else None
        enemies = [obj for obj in project.objects if obj.species]
        return [project.objects[hero.object], *enemies] if hero else enemies

    def route_result(self) -> RouteResult | None:
        """Return the route probe's result for the level as it is now, or None without a probe."""
        if (
            (probe := self.options.probe)
            and (creature := self.route_creature())
            and (sector_map := self.sector_map())
        ):
            if creature.species is None:
                return probe_hero_route(probe, sector_map.level, self.reach)
            return probe_route(probe, creature, sector_map)
        return None

    def begin_drag(
        self, event: QMouseEvent, start: CursorHit, hit_at: Callable[[QPointF], CursorHit]
    ) -> Drag | None:
        """Start the current tool's drag at `start`. Return None if the press needs no drag."""
        if (level := self.document.level) is None:
            return None
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        return self.tool.drag(ToolDrag(self, level, start, hit_at, event.modifiers(), is_double))

    def hint(self) -> str:
        level = self.document.level
        trigger = level.triggers.get(self.document.selection.trigger) if level else None
        if self.tool.id == "trigger" and trigger and not trigger.actions:
            return "Now click this trigger's targets, or add an action in the inspector."
        result = self.route_result() if self.tool.id == "probe" else None
        return result.sentence if result else self.tool.hint

    def apply(self, label: str, change: Change[Level]) -> None:
        self.document.apply(label, in_level(self.document.selection.level, change))

    def reshape_selection(
        self, label: str, change: Callable[..., Room], **arguments: object
    ) -> None:
        """Apply a sector edit to the selected cells, as one undo step."""
        selection = self.document.selection
        change = partial(change, cells=selection.cells, **arguments)
        self.apply(label, partial(reshape, room=selection.room, change=change))

    def sectors_disabled_reason(self) -> str:
        has_sectors = self.document.selection.cells
        return self.room_disabled_reason() or ("" if has_sectors else "Select sectors first.")

    def room_disabled_reason(self) -> str:
        if self.document.stage:
            return "A stage has no rooms or sectors."
        return "" if self.document.room else "Draw or select a room first."

    def tool_action(self, tool: Tool) -> ActionSpec:
        return ActionSpec(
            f"tool-{tool.id}",
            tool.title,
            partial(self.set_tool, tool.id),
            "Level/Tools",
            (tool.key,),
            tool.icon,
            tool.hint,
            is_checked=lambda: tool is self.tool,
            is_shown=lambda: self.document.level is not None,
            starts_group=tool.starts_group,
        )

    def _reset(self) -> None:
        self.options, self._sector_map = ToolOptions(), None
        self._layers = self._layers._replace(flipped=False, heights=MapLayers().heights)
