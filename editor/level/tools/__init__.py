"""The level tools: what the left mouse button does on the map and in the 3D view."""

from editor.level.tools import boxes, paint, place, rooms, sculpt, select, triggers

TOOLS = (
    select.SELECT,
    *sculpt.TOOLS,
    rooms.ROOM,
    paint.PAINT,
    place.PLACE,
    triggers.TRIGGER,
    *boxes.TOOLS,
)
