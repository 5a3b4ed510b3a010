"""The Level workspace: the 3D view beside the sector map, or the stage editor."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from editor.document.document import Document
from editor.document.selection import OBJECT_FIELDS
from editor.edits.level.things import things_of
from editor.level import context_menu, outliner_nodes
from editor.level.actions import rooms, sectors
from editor.level.actions.editing import EditActions
from editor.level.actions.rule_sets import rule_set_actions
from editor.level.actions.textures import TextureActions
from editor.level.map_pane import MapPane
from editor.level.map_view import MapView
from editor.level.palettes import ObjectPalette, TexturePalette
from editor.level.properties import level_fields, shortcut_buttons
from editor.level.removal_notice import RemovalNotice
from editor.level.room_view import RoomView
from editor.level.stage.actions import stage_actions
from editor.level.stage.properties import stage_fields
from editor.level.stage.view import HINT, StageView
from editor.level.tool import Tool
from editor.level.toolbox import Toolbox
from editor.level.tools import TOOLS
from editor.render.camera import Position
from editor.render.framing import floor_corners
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.fields import Field
from editor.widgets.layouts import column
from editor.widgets.outliner import Outliner, SearchField
from editor.widgets.workspace import Workspace, split
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.heights import CLICK, SECTOR
from engine.model.room import bounding_rectangle

_nodes_of = identity_cache(keep=1)(outliner_nodes.outliner_nodes)


class LevelWorkspace(Workspace):
    """Edits room levels and stages: the views, the outliner, the palettes and their actions."""

    title, icon = "Level", "floor-plan"
    purpose = "Shape rooms and stages, and place what is in them."
    manual_page = "docs/levels.md"
    shows_panels = True
    ignored_changes = ("recordings", *OBJECT_FIELDS)

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__(document)
        self.toolbox = toolbox
        self.tree = Outliner("the level", partial(outliner_nodes.select_node, document))
        self.tree.when_empty = "The rooms of a level, or the parts of a stage, are listed here."
        self.object_palette, self.texture_palette = ObjectPalette(toolbox), TexturePalette(toolbox)
        self.palettes = QTabWidget(documentMode=True)
        self.palettes.addTab(self.object_palette, "Objects")
        self.palettes.addTab(self.texture_palette, "Textures")
        self.palette_search = SearchField("Search objects and textures")
        for palette in (self.object_palette, self.texture_palette):
            self.palette_search.textChanged.connect(palette.search)
        palette_pane = column(QWidget(), self.palette_search, self.palettes)
        palette_pane.setContentsMargins(4, 4, 4, 0)
        self.outliner = split(
            "Outliner-QWidget", Qt.Orientation.Vertical, (self.tree, 1), (palette_pane, 1)
        )
        self.view, self.map, self.stage = RoomView(toolbox), MapView(toolbox), StageView(toolbox)
        self.pane, self._pages = MapPane(toolbox, self.map), QStackedWidget()
        self._pages.addWidget(
            split("RoomView-MapPane", Qt.Orientation.Horizontal, (self.view, 1), (self.pane, 1))
        )
        self._pages.addWidget(self.stage)
        self.set_content(self._pages)
        self._removal_notice = RemovalNotice(document)
        self._shown: tuple[Id | None, Tool] = (None, toolbox.tool)
        """The level id and the tool at the last refresh."""
        self.map.pointed.connect(self.hover_changed)
        self.view.pointed.connect(self.hover_changed)
        toolbox.changed.connect(self.refresh_requested)
        document.opened.connect(self._reset)
        document.revealed.connect(self._reveal)

    def action_specs(self) -> Iterator[ActionSpec]:
        toolbox = self.toolbox
        yield from map(toolbox.tool_action, TOOLS)
        yield from stage_actions(self.stage)
        yield from EditActions(toolbox).action_specs()
        yield from sectors.height_actions(toolbox)
        yield from sectors.portal_actions(toolbox)
        yield from sectors.box_actions(toolbox)
        yield from TextureActions(toolbox, self, self.texture_palette.chosen).action_specs()
        yield from rooms.room_actions(toolbox)
        yield from rooms.level_actions(toolbox)
        yield from rule_set_actions(self.document)
        view = partial(ActionSpec, menu="View", disabled_reason=toolbox.room_disabled_reason)
        yield view(
            "frame",
            "Frame Selection",
            self._frame_selection,
            keys=("F",),
            hint="Bring the selection, or else the room, into both views.",
            starts_group=True,
        )
        yield view(
            "frame-all",
            "Frame All",
            self._frame_all,
            keys=("Home",),
            hint="Bring the whole level into both views.",
        )
        yield view(
            "flip",
            "Show Flipped Rooms",
            lambda: toolbox.set_layers(flipped=not toolbox.layers.flipped),
            keys=("V",),
            hint="Show the level as it is after a flip map.",
            is_checked=lambda: toolbox.layers.flipped,
        )

    def add_action_buttons(self, registry: ActionRegistry) -> None:
        self._registry = registry
        for view in (self.map, self.view):
            view.right_clicked.connect(
                partial(context_menu.show_room_menu, self, self.toolbox, registry)
            )
        self.stage.right_clicked.connect(partial(context_menu.show_stage_menu, self, registry))

    def fields(self) -> Iterator[Field]:
        if self.document.stage:
            yield from stage_fields(self.document)
        else:
            yield from level_fields(self.toolbox)
            yield from shortcut_buttons(self.document.selection, self._registry)

    def hint(self) -> str:
        return HINT if self.document.stage else self.toolbox.hint()

    def refresh(self) -> None:
        document, tool = self.document, self.toolbox.tool
        was, self._shown = self._shown, (document.selection.level, tool)
        self._pages.setCurrentIndex(1 if document.stage else 0)
        self.setFocusProxy(self.stage if document.stage else self.map)
        self.pane.refresh()
        self.view.follow_document()
        self.stage.refresh()
        if was[0] != document.selection.level:
            self.reset_cameras()
        tab, has_tiles = self.palettes.indexOf(self.texture_palette), not document.stage
        if self.palettes.isTabVisible(tab) != has_tiles:  # Qt would lay out and repaint regardless.
            self.palettes.setTabVisible(tab, has_tiles)
        if was[1] is not tool and tool.id in ("place", "paint"):
            self.palettes.setCurrentWidget(
                self.object_palette if tool.id == "place" else self.texture_palette
            )
        if not document.is_dragging:
            nodes = _nodes_of(document.project, document.selection.level)
            self.tree.show_nodes(nodes, outliner_nodes.current_key(document))
            self.object_palette.refresh()
            self.texture_palette.refresh()

    def reset_cameras(self) -> None:
        """Point both views at the current room, as when a level is opened."""
        self.view.reset_camera()
        self.map.reset_camera()

    def _reset(self) -> None:
        self._shown = (None, self.toolbox.tool)
        self.tree.search.clear()
        self.palette_search.clear()

    def _points_to_frame(self) -> list[Position]:
        """Return the world positions of the selected things or sectors, or the room's corners."""
        level, room, selection = self.document.level, self.document.room, self.document.selection
        if level is None or room is None:
            return []
        if selection.things:
            return [things_of(level)[name].thing.position for name in selection.things]
        trigger = level.triggers.get(selection.trigger)
        cells = selection.cells or (trigger.cells if trigger and trigger.room == room.id else ())
        centres = (
            (*room.centre_of(cell), int(room.floor[cell]) * CLICK)
            for cell in filter(room.has_cell, cells)
        )
        return [(x, y, z) for x, z, y in centres] or floor_corners(room)

    def _frame_selection(self) -> None:
        if points := self._points_to_frame():
            self.view.frame(points)
            self.map.camera.frame(
                bounding_rectangle((int(x // SECTOR), int(z // SECTOR)) for x, _, z in points)
            )

    def _reveal(self) -> None:
        self._frame_selection()
        self.stage.frame_selection()

    def _frame_all(self) -> None:
        self.view.frame_all()
        self.map.camera.frame_all()
