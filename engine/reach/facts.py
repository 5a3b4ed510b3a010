"""Facts: what decides where the hero can go, as plain values that can be put into any World.

They are the doors, levers, blocks, keys and the flip map. Enemies and most traps are left out, and
are met only when a route is played through.
"""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple, TypeAlias, final

from msgspec.structs import replace

from engine.model.base import Id, Point, Table
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Cell
from engine.model.trigger import ALL_BITS, ActionKind, Trigger
from engine.sim.animation import change_object, start_animation
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.trigger_map import trigger_map

Facts: TypeAlias = dict[str, object]
"""A value for each key. A key is an item's id, or begins with `#`."""

FLIP: Final = "#flip"
HELD: Final = 1 << 20
"""The value of a timer that is kept from running out."""

LEVERS: Final = ("lever", "underwater lever")
LOCKS: Final = ("keyhole", "puzzle slot", "hand of Midas")
PICK_UPS: Final = ("pick-up", "pedestal pick-up")
USABLE: Final = (*LEVERS, *LOCKS, *PICK_UPS, "push block")
_SHAPING: Final = (
    *("door", "trapdoor", "drawbridge", "lift", "push block", "sliding pillar", "boulder"),
    *("flame emitter", "hammer", "sequence", "machinery", "breakable"),
)
_FIXED: Final = ("explorer", "bridge", "crumbling floor", "spikes", "final relic")
_FLIPS: Final = (ActionKind.FLIP_MAP, ActionKind.FLIP_ON, ActionKind.FLIP_OFF)
_SLOT: Final = "#slot "
_CARRIED: Final = "#carried "


class ItemFact(NamedTuple):
    """An item at rest."""

    object: Id
    room: Id
    point: Point
    animation: Id
    status: int
    is_active: bool
    is_out_of_play: bool
    bits: int
    timer: int | None
    one_shot_fired: bool
    is_solid: bool


def without_enemies(project: Project, level: Level) -> Project:
    """Return the project with this one level, less all items that cannot change the way."""
    kinds = (*USABLE, *_SHAPING, *_FIXED)
    kept = {obj.id for obj in project.objects if obj.behaviour in kinds or _has_platform(obj)}
    quiet = replace(level, items=Table(item for item in level.items if item.object in kept))
    return replace(project, levels=Table([quiet]))


def _has_platform(obj: Object) -> bool:
    return any(frame.platform for each in obj.animations for frame in each.frames)


@final
class FactTable:
    """The facts of one level: their keys, where they matter, and reading and writing them."""

    def __init__(self, project: Project, level: Level) -> None:
        self._level = level
        objects = {it.id: obj for it in level.items if (obj := project.objects.get(it.object))}
        self.behaviours: dict[Id, str] = {name: obj.behaviour for name, obj in objects.items()}
        self.needs: dict[Id, Id] = {
            name: obj.mechanism.partner
            for name, obj in objects.items()
            if obj.behaviour in LOCKS and obj.mechanism
        }
        """The object that each lock takes."""
        shaping = {n for n, o in objects.items() if o.behaviour in _SHAPING or _has_platform(o)}
        self.of_trigger: dict[Id, list[str]] = {}
        """The keys that each trigger reads and may change."""
        for trigger in level.triggers:
            self.of_trigger[trigger.id] = list(_keys_changed_by(trigger, shaping))
        sources = {it.source for it in level.triggers if self.of_trigger[it.id] or _ends(it)}
        keys = set(self.needs.values())
        self.items: list[Id] = sorted(
            name
            for name, obj in objects.items()
            if name in shaping or name in sources or name in self.needs or obj.id in keys
        )
        for trigger in level.triggers:
            if trigger.source in self.items:
                self.of_trigger[trigger.id].append(trigger.source)
        merged = trigger_map(level)
        for place, others in merged.merged.items():
            own = self.of_trigger[merged.on[place].id]
            own += [key for name in others for key in self.of_trigger[name] if key not in own]
        slots = {key for each in self.of_trigger.values() for key in each if key.startswith(_SLOT)}
        self.others: list[str] = [FLIP, *sorted(slots), *sorted(_CARRIED + it for it in keys)]

    def keys_of_trigger(self, trigger: Id) -> list[str]:
        """Return the keys of a trigger that has fired, and of those that fire along with it."""
        return self.of_trigger.get(trigger, [])

    def read_item(self, world: RoomWorld, entity: RoomEntity) -> ItemFact:
        activation = entity.activation
        is_lever = self.behaviours[entity.id] in LEVERS
        return ItemFact(
            entity.object.id,
            entity.room,
            entity.point(),
            entity.animation.id,
            int(entity.status),
            entity.id in world.state.active,
            entity.is_out_of_play,
            0 if is_lever else activation.bits,
            timer_of(entity),
            activation.one_shot_fired,
            self.behaviours[entity.id] == "door" and entity.device.is_solid,
        )

    def read_other(self, world: RoomWorld, hero: RoomEntity, key: str) -> object:
        if key == FLIP:
            return world.memory.flipped, world.memory.flipped_groups
        if key.startswith(_SLOT):
            slot = world.memory.flip_slots.read(int(key.removeprefix(_SLOT)))
            return slot.bits, slot.one_shot_fired
        return hero.explorer.inventory.count(key.removeprefix(_CARRIED))

    def read(self, world: RoomWorld, hero: RoomEntity) -> Facts:
        entities = world.state.entities
        facts: Facts = {name: self.read_item(world, entities[name]) for name in self.items}
        return facts | {key: self.read_other(world, hero, key) for key in self.others}

    def write(
        self, world: RoomWorld, hero: RoomEntity, facts: Iterable[tuple[str, object]]
    ) -> None:
        """Put facts into a World. No item is made active: the caller chooses which are."""
        for key, value in facts:
            if isinstance(value, ItemFact):
                _write_item(world, world.state.entities[key], value)
            elif isinstance(value, int):
                hero.explorer.inventory += [key.removeprefix(_CARRIED)] * value
            elif isinstance(value, tuple) and key == FLIP:
                world.memory.flipped, world.memory.flipped_groups = value
            elif isinstance(value, tuple):
                slot = world.memory.flip_slots.edit(int(key.removeprefix(_SLOT)))
                slot.bits, slot.one_shot_fired = value
        world.reload_terrain()

    def footprint(self, key: str, value: object) -> set[Cell]:
        """Return the level's sectors in which a move may go otherwise because of a fact."""
        if isinstance(value, ItemFact):
            kind = self.behaviours[key]
            is_small = kind in USABLE or kind in ("boulder", "flame emitter", "sliding pillar")
            return _around(value.point, 0 if is_small else 2 if kind == "drawbridge" else 1)
        if key == FLIP:
            rooms = [self._level.rooms[name] for name in self._level.flip_partners]
            return {
                (room.x + x, room.z + z)
                for room in rooms
                for x in range(room.size[0])
                for z in range(room.size[1])
            }
        locks = [name for name, wanted in self.needs.items() if _CARRIED + wanted == key]
        return set[Cell]().union(*[_around(self._level.items[it].position, 1) for it in locks])


def timer_of(entity: RoomEntity) -> int | None:
    """Return an item's timer as a fact has it. It does not run until all code bits are set."""
    activation = entity.activation
    return activation.timer and HELD if activation.bits == ALL_BITS else None


def is_held(value: object) -> bool:
    """Return whether a fact is that of an item whose timer is running."""
    return isinstance(value, ItemFact) and value.timer == HELD


def _ends(trigger: Trigger) -> bool:
    return any(action.kind is ActionKind.END_LEVEL for action in trigger.actions)


def _keys_changed_by(trigger: Trigger, shaping: set[Id]) -> Iterator[str]:
    for action in trigger.actions:
        if action.kind is ActionKind.ITEM and action.target in shaping:
            yield action.target
        elif action.kind in _FLIPS:
            yield FLIP
            yield f"{_SLOT}{action.number}"


def _write_item(world: RoomWorld, entity: RoomEntity, fact: ItemFact) -> None:
    entity.touch()
    if fact.object != entity.object.id:
        change_object(world, entity, world.clips_of(world.project.objects[fact.object]))
    if (clip := entity.clips.by_id(fact.animation)) is not None:
        start_animation(world, entity, clip, max(len(clip.frames) - 1, 0))
    entity.goal, entity.status = entity.state, Status(fact.status)
    entity.room, (entity.x, entity.y, entity.z) = fact.room, fact.point
    entity.floor, entity.platform = entity.y, None
    activation = entity.activation
    activation.bits, activation.timer = ALL_BITS if fact.timer else fact.bits, fact.timer
    activation.one_shot_fired = fact.one_shot_fired
    entity.device.is_solid = fact.is_solid
    if fact.is_out_of_play:
        world.remove_from_play(entity)
    world.add_to_room(entity)


def _around(point: Point, reach: int) -> set[Cell]:
    column, row = point[0] // SECTOR, point[2] // SECTOR
    span = range(-reach, reach + 1)
    return {(column + x, row + z) for x in span for z in span}
