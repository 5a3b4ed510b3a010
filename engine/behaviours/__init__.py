"""What entities decide, by the name that an object's `behaviour` gives."""

from engine.behaviours.brawler import STAGE_BEHAVIOURS
from engine.behaviours.in_rooms import ROOM_BEHAVIOURS

BEHAVIOURS = {**STAGE_BEHAVIOURS, **ROOM_BEHAVIOURS}
