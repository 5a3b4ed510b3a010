"""The Level workspace: the 3D view beside the sector map, or the stage editor."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from editor.document.document import Document
from editor.document.selection import OBJECT_FIELDS
from editor.edits.level.things import things_of
from editor.level import contents, context_menu
from editor.level.actions import rooms, sectors
from editor.level.actions.editing import Editing
from editor.level.actions.textures import TextureActions
from editor.level.map_pane import MapPane
from editor.level.map_view import MapView
from editor.level.palettes import StockPalette, TilePalette
from editor.level.properties import level_fields
from editor.level.properties.next_steps import next_steps
from editor.level.removal_notice import RemovalNotice
from editor.level.room_view import RoomView
from editor.level.stage.actions import stage_acts
from editor.level.stage.properties import stage_fields
from editor.level.stage.view import HINT, StageView
from editor.level.tool import Tool
from editor.level.toolbox import Toolbox
from editor.level.tools import TOOLS
from editor.render.camera import Position
from editor.render.framing import floor_corners
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.columns import column
from editor.widgets.fields import Field
from editor.widgets.outliner import Outliner, SearchField
from editor.widgets.workspace import Workspace, split
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.room import CLICK, SECTOR, rectangle_round

_nodes_of = identity_cache(keep=1)(contents.nodes_of)


class LevelWorkspace(Workspace):
    """Edits room levels and stages: the views, the outliner, the palettes and their actions."""

    title, icon = "Level", "floor-plan"
    purpose = "Shape rooms and stages, and place what is in them."
    manual_page = "docs/levels.md"
    shows_lists = True
    ignored_changes = ("recordings", *OBJECT_FIELDS)

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__(document)
        self.toolbox = toolbox
        self.tree = Outliner("the level", partial(contents.pick, document))
        self.tree.when_empty = "The rooms of a level, or the parts of a stage, are listed here."
        self.stock, self.tiles = StockPalette(toolbox), TilePalette(toolbox)
        self.shelves = QTabWidget(documentMode=True)
        self.shelves.addTab(self.stock, "Objects")
        self.shelves.addTab(self.tiles, "Textures")
        self.shelf_search = SearchField("Search objects and textures")
        for palette in (self.stock, self.tiles):
            self.shelf_search.textChanged.connect(palette.search)
        palette_pane = column(QWidget(), self.shelf_search, self.shelves)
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
        self.fill_with(self._pages)
        self._removal_notice = RemovalNotice(document)
        self._shown: tuple[Id | None, Tool] = (None, toolbox.tool)
        """The level id and the tool at the last refresh."""
        self.map.pointed.connect(self.pointed)
        self.view.pointed.connect(self.pointed)
        toolbox.changed.connect(self.stale)
        document.opened.connect(self._reset)
        document.revealed.connect(self._reveal)

    def acts(self) -> Iterator[ActionSpec]:
        toolbox = self.toolbox
        yield from map(toolbox.act_for, TOOLS)
        yield from stage_acts(self.stage)
        yield from Editing(toolbox).acts()
        yield from sectors.height_acts(toolbox)
        yield from sectors.portal_acts(toolbox)
        yield from sectors.box_acts(toolbox)
        yield from TextureActions(toolbox, self, self.tiles.chosen).acts()
        yield from rooms.room_acts(toolbox)
        yield from rooms.level_acts(toolbox)
        view = partial(ActionSpec, menu="View", disabled_reason=toolbox.why_no_room)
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
            lambda: toolbox.show(flipped=not toolbox.layers.flipped),
            keys=("V",),
            hint="Show the level as it is after a flip map.",
            is_on=lambda: toolbox.layers.flipped,
        )

    def place_acts(self, registry: ActionRegistry) -> None:
        self._registry = registry
        for view in (self.map, self.view):
            view.right_clicked.connect(partial(context_menu.offer, self, self.toolbox, registry))
        self.stage.right_clicked.connect(partial(context_menu.offer_for_part, self, registry))

    def fields(self) -> Iterator[Field]:
        if self.document.stage:
            yield from stage_fields(self.document)
        else:
            yield from level_fields(self.toolbox)
            yield from next_steps(self.document.selection, self._registry)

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
            self.start_afresh()
        tab, has_tiles = self.shelves.indexOf(self.tiles), not document.stage
        if self.shelves.isTabVisible(tab) != has_tiles:  # Qt would lay out and repaint regardless.
            self.shelves.setTabVisible(tab, has_tiles)
        if was[1] is not tool and tool.id in ("place", "paint"):
            self.shelves.setCurrentWidget(self.stock if tool.id == "place" else self.tiles)
        if not document.is_dragging:
            nodes = _nodes_of(document.project, document.selection.level)
            self.tree.show_nodes(nodes, contents.current_key(document))
            self.stock.refresh()
            self.tiles.refresh()

    def start_afresh(self) -> None:
        """Point both views at the current room, as when a level is opened."""
        self.view.start_afresh()
        self.map.start_afresh()

    def _reset(self) -> None:
        self._shown = (None, self.toolbox.tool)
        self.tree.search.clear()
        self.shelf_search.clear()

    def _selected_points(self) -> list[Position]:
        level, room, selection = self.document.level, self.document.room, self.document.selection
        if level is None or room is None:
            return []
        if selection.things:
            return [things_of(level)[name].thing.position for name in selection.things]
        trigger = level.triggers.get(selection.trigger)
        cells = selection.cells or (trigger.cells if trigger and trigger.room == room.id else ())
        centres = (
            (*room.centre_of(cell), int(room.floor[cell]) * CLICK)
            for cell in filter(room.holds, cells)
        )
        return [(x, y, z) for x, z, y in centres] or floor_corners(room)

    def _frame_selection(self) -> None:
        if points := self._selected_points():
            self.view.frame(points)
            self.map.camera.frame(
                rectangle_round((int(x // SECTOR), int(z // SECTOR)) for x, _, z in points)
            )

    def _reveal(self) -> None:
        self._frame_selection()
        self.stage.frame_selection()

    def _frame_all(self) -> None:
        self.view.frame_all()
        self.map.camera.frame_all()
