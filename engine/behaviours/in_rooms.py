"""The behaviours for levels of rooms."""

from engine.behaviours.creature.machine import Creature
from engine.behaviours.door import Door
from engine.behaviours.explorer.machine import Explorer
from engine.sim.behaviour import Behaviour

ROOM_BEHAVIOURS: dict[str, Behaviour] = {
    "explorer": Explorer(),
    "creature": Creature(),
    "door": Door(),
}
