"""All of a World's state as plain values, read without the snapshots' own bookkeeping."""

from enum import Enum

from engine.sim.clips import Clip, ClipSet
from engine.sim.entity import Reason
from engine.sim.phrases import Phrase
from engine.snapshots.journal import Stateful
from engine.snapshots.parts import Parts
from engine.terrain.rooms import RoomGrid, RoomPlatform

NOT_STATE = {"tracker", "_latest", "_make"}


def state_of(world):
    """The same for a compiled and an uncompiled engine, and in any process."""
    numbers = {}

    def plain(value):
        match value:
            case Stateful() if value in numbers:
                return numbers[value]
            case Stateful():
                numbers[value] = f"object {len(numbers)}"
                fields = sorted(value.__getstate__().items())
                return {name: plain(each) for name, each in fields if name not in NOT_STATE}
            case Parts():
                return plain(_used(value))
            case Enum():
                return plain(value.value)
            case int() | float():
                return float(value)
            case str() | None:
                return value
            case set() | frozenset():
                return sorted(value)
            case dict():
                return [plain(each) for each in value.items()]
            case bytearray():
                return bytes(value)
            case list() | tuple():
                return [plain(each) for each in value]
            case Phrase():
                return str(value)
            case Reason():
                return value.topic, value.tick, str(value.text)
            case Clip():
                return value.animation.id
            case ClipSet():
                return value.object.id
            case RoomGrid():
                return [(sector.floor, sector.ceiling) for sector in value.sectors]
            case RoomPlatform():
                return value.owner
        return getattr(value, "id", type(value).__name__)

    return plain([world, getattr(world.index, "residents", None)])


def _used(parts):
    """The parts that are not as they were made. Looking one up is enough to make it."""

    def fields(part):
        return {name: each for name, each in part.__getstate__().items() if name != "tracker"}

    fresh = fields(parts._make())
    return {name: part for name, part in sorted(parts.made.items()) if fields(part) != fresh}
