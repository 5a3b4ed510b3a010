"""The Paint tool: applies the chosen texture to faces."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from editor.edits.level.textures import connected_faces, faces_of, paint_faces
from editor.edits.paths import Change
from editor.level.tool import CursorHit, Tool, ToolDrag
from editor.widgets.drags import Drag
from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import INVISIBLE, Paint


def _begin_drag(drag: ToolDrag) -> Drag | None:
    toolbox, room, face = drag.toolbox, drag.start.room, drag.start.face
    if room is None or face is None:
        return None
    faces, tile = faces_of(drag.level, room.id), toolbox.options.tile
    number = faces.face_at(face)
    drag.document.select_only(room=room.id, face=face)
    if number is not None and drag.has_control:
        toolbox.set_options(tile=faces.mesh.tiles[number])
    elif tile != INVISIBLE and tile not in drag.document.project.tiles:
        drag.document.status_message.emit("Choose a texture on the left first.")
    elif number is not None and drag.has_shift:
        paints = [replace(each, tile=tile) for each in connected_faces(faces, number)]
        drag.apply("Fill with texture", partial(paint_faces, room_id=room.id, paints=paints))
    else:
        return _paint_faces(drag, tile)
    return None


def _paint_faces(drag: ToolDrag, tile: Id) -> Drag:
    touched: dict[Id, dict[Paint, None]] = defaultdict(dict)
    last = drag.start

    def edit(level: Level) -> Level:
        for name, paints in touched.items():
            level = paint_faces(level, name, paints)
        return level

    def change_for(hit: CursorHit) -> Change[Level]:
        nonlocal last
        for each in drag.hits_between(last, hit):
            if each.room and each.face:
                touched[each.room.id][replace(each.face, tile=tile)] = None
        last = hit
        return edit

    return drag.edit_while_dragging("Paint", change_for)


PAINT = Tool(
    "paint",
    "Paint",
    "B",
    "brush",
    "Drag over faces to texture them. Shift fills, Ctrl picks. Minus rotates, M mirrors.",
    _begin_drag,
)
