"""What entities decide, by the name that an object's `behaviour` gives."""

from engine.behaviours.creature.machine import Creature
from engine.behaviours.door import Door
from engine.behaviours.explorer.machine import Explorer
from engine.sim.behaviour import Behaviour

BEHAVIOURS: dict[str, Behaviour] = {
    "explorer": Explorer(),
    "creature": Creature(),
    "door": Door(),
}
