"""The searchable tree of objects and animations, with their thumbnails."""

from PySide6.QtCore import QElapsedTimer, QSize, QTimer
from PySide6.QtGui import QIcon

from editor.animate.context import AnimateContext
from editor.animate.library.preview import image_icon
from editor.document.selection import Selection
from editor.render.thumbnails import thumbnail
from editor.widgets.item_model import Key, Node
from editor.widgets.outliner import Outliner
from editor.widgets.theme import icon
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.objects import Object

_ICON_SIZE = QSize(26, 26)
_MOST_OBJECTS = 8192
_SLICE = 12
"""The milliseconds to spend on thumbnails between input events."""


class LibraryTree(Outliner):
    """Lists objects and their animations, and keeps the document's selection in step."""

    def __init__(self, context: AnimateContext) -> None:
        super().__init__("objects, animations", self._go_to, self._icon_of)
        self.when_empty = "There are no objects. New Object makes one."
        self._context, self._document = context, context.document
        self._object_selection: Selection | None = None
        self._icons: dict[Key, tuple[object, QIcon]] = {}
        self._pending: dict[Key, None] = {}
        self._draw_timer = QTimer(self, singleShot=True, interval=0)
        self._draw_timer.timeout.connect(self._draw_pending)
        self.tree.setIconSize(_ICON_SIZE)
        self._document.opened.connect(self._reset)

    @property
    def shows_object(self) -> bool:
        """Whether the object's own row is selected. Selecting anything within it ends that."""
        was, now = self._object_selection, self._document.selection
        if was is not None:
            frame = now.frame if self._context.is_playing else was.frame
            parts = (was.object, was.animation, frame, was.box, was.transition)
            is_same = parts == (now.object, now.animation, now.frame, now.box, now.transition)
            self._object_selection = now if is_same else None
        return self._object_selection is not None or self._document.animation is None

    def show_object(self, is_shown: bool = True) -> None:
        self._object_selection = self._document.selection if is_shown else None
        self._context.changed.emit()

    def refresh(self) -> None:
        selection, objects = self._document.selection, self._document.project.objects
        current = (selection.object, "" if self.shows_object else selection.animation)
        self.show_nodes(_nodes(objects), current)
        if current in self._icons and self._icons[current][0] != self._art_of(current):
            self.tree.viewport().update()

    def _go_to(self, key: Key) -> None:
        object_id, animation = key
        selection = self._document.selection
        if animation or object_id != selection.object:
            self._object_selection = None
            self._document.select(
                object=object_id, animation=animation or "idle", frame=0, box=None, transition=None
            )
        if not animation or self._document.selection == selection:
            self.show_object(not animation)

    def _reset(self) -> None:
        self.search.clear()
        self._icons, self._pending, self._object_selection = {}, {}, None

    def _art_of(self, key: Key) -> object:
        """Return the values that a row's thumbnail depends on, as its cache key."""
        obj = self._document.project.objects.get(key[0])
        if obj is None:
            return None
        animation = obj.animations.get(key[1]) or obj.animations.first()
        pictures = [frame.picture for frame in animation.frames] if animation else None
        return obj.bones, obj.palette, pictures, animation and animation.keyframes

    def _icon_of(self, key: Key) -> QIcon:
        """Return a row's cached thumbnail, and queue it for drawing if missing or outdated."""
        look, row_icon = self._icons.get(key, (None, icon("image-outline")))
        if look != self._art_of(key):
            self._pending[key] = None
            self._draw_timer.start()
        return row_icon

    def _draw_pending(self) -> None:
        """Draw queued thumbnails for one time slice. The repaint queues any still missing."""
        project, clock = self._document.project, QElapsedTimer()
        wanted, self._pending = self._pending, {}
        clock.start()
        for key in wanted:
            if not clock.hasExpired(_SLICE) and (obj := project.objects.get(key[0])):
                pixels = thumbnail(project, obj, obj.animations.get(key[1]))
                row_icon = image_icon(pixels) if pixels[..., 3].any() else icon("image-off-outline")
                self._icons[key] = self._art_of(key), row_icon
        self.tree.viewport().update()


@identity_cache(keep=1)
def _nodes(objects: Table[Object]) -> list[Node]:
    return [_node(obj) for obj in objects]


@identity_cache(keep=_MOST_OBJECTS)
def _node(obj: Object) -> Node:
    rows = (Node((obj.id, each.id), each.name, "") for each in obj.animations)
    return Node((obj.id, ""), obj.name, "", tuple(rows))
