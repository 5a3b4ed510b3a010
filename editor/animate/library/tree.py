"""The searchable tree of objects and animations, with their pictures."""

from PySide6.QtCore import QElapsedTimer, QSize, QTimer
from PySide6.QtGui import QIcon

from editor.animate.context import AnimateContext
from editor.animate.library.preview import picture_icon
from editor.document.selection import Selection
from editor.render.thumbnails import thumbnail
from editor.widgets.item_model import Key, Node
from editor.widgets.outliner import Outliner
from editor.widgets.theme import icon
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.objects import Object

_PICTURE = QSize(26, 26)
_MOST_OBJECTS = 8192
_SLICE = 12
"""Milliseconds."""


class LibraryTree(Outliner):
    def __init__(self, desk: AnimateContext) -> None:
        super().__init__("objects, animations", self._go_to, self._picture)
        self.when_empty = "There are no objects. New Object makes one."
        self._desk, self._document = desk, desk.document
        self._described: Selection | None = None
        self._pictures: dict[Key, tuple[object, QIcon]] = {}
        self._undrawn: dict[Key, None] = {}
        self._painter = QTimer(self, singleShot=True, interval=0)
        self._painter.timeout.connect(self._draw_some)
        self.tree.setIconSize(_PICTURE)
        self._document.opened.connect(self._forget)

    @property
    def shows_object(self) -> bool:
        """From when an object's row is picked until something within the object is."""
        was, now = self._described, self._document.selection
        if was is not None:
            frame = now.frame if self._desk.is_playing else was.frame
            parts = (was.object, was.animation, frame, was.box, was.transition)
            is_same = parts == (now.object, now.animation, now.frame, now.box, now.transition)
            self._described = now if is_same else None
        return self._described is not None or self._document.animation is None

    def show_object(self, is_shown: bool = True) -> None:
        self._described = self._document.selection if is_shown else None
        self._desk.changed.emit()

    def refresh(self) -> None:
        selection, objects = self._document.selection, self._document.project.objects
        current = (selection.object, "" if self.shows_object else selection.animation)
        self.show_nodes(_nodes(objects), current)
        if current in self._pictures and self._pictures[current][0] != self._look_of(current):
            self.tree.viewport().update()

    def _go_to(self, key: Key) -> None:
        kind, animation = key
        selection = self._document.selection
        if animation or kind != selection.object:
            self._described = None
            self._document.select(
                object=kind, animation=animation or "idle", frame=0, box=None, transition=None
            )
        if not animation or self._document.selection == selection:
            self.show_object(not animation)

    def _forget(self) -> None:
        self.search.clear()
        self._pictures, self._undrawn, self._described = {}, {}, None

    def _look_of(self, key: Key) -> object:
        """What a row's picture is made from."""
        obj = self._document.project.objects.get(key[0])
        if obj is None:
            return None
        animation = obj.animations.get(key[1]) or obj.animations.first()
        pictures = [frame.picture for frame in animation.frames] if animation else None
        return obj.bones, obj.palette, pictures, animation and animation.keyframes

    def _picture(self, key: Key) -> QIcon:
        """Those that are missing or out of date are drawn a few at a time, between input events."""
        look, picture = self._pictures.get(key, (None, icon("image-outline")))
        if look != self._look_of(key):
            self._undrawn[key] = None
            self._painter.start()
        return picture

    def _draw_some(self) -> None:
        """Painting the rows again asks for the rest, of those that are still in sight."""
        project, clock = self._document.project, QElapsedTimer()
        wanted, self._undrawn = self._undrawn, {}
        clock.start()
        for key in wanted:
            if not clock.hasExpired(_SLICE) and (obj := project.objects.get(key[0])):
                pixels = thumbnail(project, obj, obj.animations.get(key[1]))
                picture = (
                    picture_icon(pixels) if pixels[..., 3].any() else icon("image-off-outline")
                )
                self._pictures[key] = self._look_of(key), picture
        self.tree.viewport().update()


@identity_cache(keep=1)
def _nodes(objects: Table[Object]) -> list[Node]:
    return [_node(obj) for obj in objects]


@identity_cache(keep=_MOST_OBJECTS)
def _node(obj: Object) -> Node:
    rows = (Node((obj.id, each.id), each.name, "") for each in obj.animations)
    return Node((obj.id, ""), obj.name, "", tuple(rows))
