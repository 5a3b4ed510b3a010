"""What entities decide, by the name that an object's `behaviour` gives."""

from engine.behaviours.in_rooms import ROOM_BEHAVIOURS

BEHAVIOURS = {**ROOM_BEHAVIOURS}
