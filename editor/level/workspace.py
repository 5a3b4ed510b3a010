"""Rooms in 3D beside the sector map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt

from editor.level.map_pane import MapPane
from editor.level.map_view import MapView
from editor.level.properties import level_fields
from editor.level.room_view import RoomView
from editor.level.toolbox import Toolbox
from editor.shell.actions import Act
from editor.shell.document import Document
from editor.shell.fields import Field
from editor.shell.outliner import Key, Node, Outliner
from editor.shell.workspace import Workspace, split
from editor.wording import describe_trigger
from engine.model.base import Id
from engine.model.level import Level


class LevelWorkspace(Workspace):
    title, icon = "Level", "floor-plan"
    outliner: Outliner

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__(document)
        self.toolbox = toolbox
        self.outliner = Outliner("rooms, items, triggers", self._pick)
        self.view = RoomView(toolbox)
        self.map = MapView(toolbox)
        self._pane = MapPane(toolbox, self.map)
        self.fill_with(split(Qt.Orientation.Horizontal, (self.view, 1), (self._pane, 1)))
        self.setFocusProxy(self.map)
        self.map.pointed.connect(self.pointed)
        toolbox.changed.connect(self.stale)

    def acts(self) -> Iterator[Act]:
        yield from self.toolbox.acts()
        hint = "Bring the selected room into the 3D view."
        yield Act(
            "frame-room",
            "Frame Room",
            self.view.frame_room,
            "View",
            ("F",),
            "image-filter-center-focus",
            hint,
            starts_group=True,
        )
        hint = "Fit the whole level into both views."
        yield Act(
            "frame-all",
            "Frame All",
            self._frame_all,
            "View",
            ("Home",),
            "fit-to-screen-outline",
            hint,
        )

    def fields(self) -> Iterable[Field]:
        return level_fields(self.toolbox)

    def hint(self) -> str:
        return self.toolbox.hint()

    def refresh(self) -> None:
        levels, selection = self.document.project.levels, self.document.selection
        nodes = [
            Node((each.id, "", ""), each.name, "map-outline", self._rooms(each)) for each in levels
        ]
        kind = next((kind for kind in ("item", "trigger") if getattr(selection, kind)), "room")
        current = (selection.level, kind, getattr(selection, kind))
        stages = [
            Node((s.id, "room", ""), s.name, "panorama-variant-outline")
            for s in self.document.project.stages
        ]
        self.outliner.show_nodes(
            [*(nodes[0].children if len(nodes) == 1 else nodes), *stages], current
        )
        self._pane.refresh()
        self.view.refresh()

    def _rooms(self, level: Level) -> tuple[Node, ...]:
        contents: dict[Id, list[Node]] = defaultdict(list)
        for item in level.items:
            contents[item.room].append(
                Node((level.id, "item", item.id), item.name, "map-marker-outline")
            )
        for trigger in level.triggers:
            sentence = describe_trigger(self.document.project, level, trigger)
            key = (level.id, "trigger", trigger.id)
            contents[trigger.room].append(Node(key, sentence, "lightning-bolt-outline"))
        return tuple(
            Node(
                (level.id, "room", room.id),
                f"{room.name} (flipped)" if room.id in level.alternates else room.name,
                "waves" if room.water else "cube-outline",
                tuple(contents[room.id]),
            )
            for room in level.rooms
        )

    def _pick(self, key: Key) -> None:
        level_id, kind, identifier = key
        if level_id in self.document.project.stages:
            self.document.select(level=level_id)
            return
        level, was = self.document.project.levels[level_id], self.document.selection.level
        item = level.items.get(identifier) if kind == "item" else None
        trigger = level.triggers.get(identifier) if kind == "trigger" else None
        self.document.select(
            level=level_id,
            room=placed.room if (placed := item or trigger) else identifier,
            cells=frozenset(),
            item=identifier if item else "",
            trigger=identifier if trigger else "",
        )
        if level_id != was:
            self._frame_all()

    def _frame_all(self) -> None:
        self.view.frame_all()
        self.map.frame_all()
