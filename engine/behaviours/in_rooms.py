"""The behaviours for levels of rooms."""

from engine.behaviours.creature.machine import Creature
from engine.behaviours.explorer.machine import Explorer
from engine.behaviours.mechanisms import base, blocks, doors, floors, switches, traps
from engine.sim.rooms.behaviour import RoomBehaviour

ROOM_BEHAVIOURS: dict[str, RoomBehaviour] = {
    "explorer": Explorer(),
    "creature": Creature(),
    "door": doors.Door(),
    "lever": switches.Lever(),
    "underwater lever": switches.UnderwaterLever(),
    "keyhole": switches.Keyhole(),
    "puzzle slot": switches.PuzzleSlot(),
    "pick-up": switches.PickUp(),
    "push block": blocks.PushBlock(),
    "bridge": floors.Bridge(),
    "trapdoor": floors.Trapdoor(),
    "drawbridge": floors.Drawbridge(),
    "crumbling floor": floors.CrumblingFloor(),
    "lift": floors.Lift(),
    "blade": traps.Blade(),
    "teeth": traps.Teeth(),
    "spikes": traps.Spikes(),
    "boulder": traps.Boulder(),
    "dart emitter": traps.DartEmitter(),
    "dart": traps.Dart(),
    "camera target": base.CameraTarget(),
}
