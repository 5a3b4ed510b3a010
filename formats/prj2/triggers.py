"""Reading triggers. Each stored one is a single action, and those on a sector fire as one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from engine.model.base import Id
from engine.model.level import Level
from engine.model.room import Cell
from engine.model.trigger import ALL_BITS, Action, ActionKind, Shot, Trigger, TriggerKind
from engine.terrain.trigger_map import Place, floor_under
from formats.chunks import Chunk, DamagedChunk
from formats.limits import Limit
from formats.prj2.portals import area_of, cells_of
from formats.prj2.records import Kind, Record
from formats.prj2.stored import StoredProject, StoredRoom
from formats.tr.games import Game
from formats.tr.ids import id_of

KINDS = (
    *(TriggerKind.TRIGGER, TriggerKind.PAD, TriggerKind.SWITCH, TriggerKind.KEY),
    *(TriggerKind.PICKUP, TriggerKind.HEAVY, TriggerKind.ANTIPAD, TriggerKind.COMBAT),
    *(TriggerKind.DUMMY, TriggerKind.ANTITRIGGER, TriggerKind.HEAVY_SWITCH),
    *(TriggerKind.HEAVY_ANTITRIGGER, TriggerKind.OTHER, TriggerKind.SKELETON),
    *(TriggerKind.TIGHTROPE, TriggerKind.CRAWL, TriggerKind.CLIMB, TriggerKind.MONKEY),
)
ACTIONS = (
    *(ActionKind.ITEM, ActionKind.CAMERA, ActionKind.CURRENT, ActionKind.FLIP_MAP),
    *(ActionKind.FLIP_ON, ActionKind.FLIP_OFF, ActionKind.LOOK_AT, ActionKind.END_LEVEL),
    *(ActionKind.MUSIC, ActionKind.EFFECT, ActionKind.SECRET),
)
"""Each in the order of the stored numbers."""

NOTHING, NUMBER, OBJECT, ROOM, TEXT = -1, 0, 1, 2, 3
"""What a parameter can be."""

TRIGGER_SECTORS = Limit(200_000, "sectors under triggers")

CONDITION = 12
LEADING = (2, 3, 4, 5, 10, 11, CONDITION)
"""The types that come first on a sector, and so set its type, timer and code bits."""
_FLYBY = 12
_FIRST_OF_LATER_GAMES = 10
_LAST_CLASSIC_EFFECT = 46
_TARGETS = {
    ActionKind.ITEM: (Kind.MOVEABLE, "item"),
    ActionKind.LOOK_AT: (Kind.MOVEABLE, "item"),
    ActionKind.CAMERA: (Kind.CAMERA, "viewpoint"),
    ActionKind.CURRENT: (Kind.SINK, "viewpoint"),
}

Parameter: TypeAlias = tuple[int, int]
"""What it is, and its number."""


class Settings(NamedTuple):
    """What one stored trigger does, apart from where."""

    type: int = 0
    action: int = 0
    target: Parameter = (NOTHING, 0)
    timer: Parameter = (NOTHING, 0)
    bits: int = ALL_BITS
    once: bool = False

    @property
    def seconds(self) -> int:
        return self.timer[1] & 0xFF if self.timer[0] == NUMBER else 0


class Member(NamedTuple):
    """One stored trigger, as a part of the trigger of the sectors under it."""

    record: Record
    settings: Settings
    action: Action
    is_valid: bool
    """False if it lacks its target or is for another game. Compiling leaves it out."""


class StoredTriggers(NamedTuple):
    """A level's triggers, and the stored ones that make them."""

    triggers: list[Trigger]
    members: dict[Id, list[Member]]
    """Each trigger's members, in the order in which they act."""
    under: dict[int, list[Place]]
    """The sectors on which each stored trigger can fire, by its id."""


def parameter_chunks(record: Record) -> Chunk:
    """Return the chunks after a trigger's rectangle, as the payload of one."""
    return Chunk(record.chunk.name, record.tail, 0, 0, len(record.tail))


def read_settings(record: Record) -> Settings:
    if record.chunk.name == b"TeTri":
        get = record.get
        target = (OBJECT, get("object")) if get("object") >= 0 else (NUMBER, get("number") & 0xFFFF)
        timer = NUMBER, get("timer") & 0xFFFF
        return Settings(
            get("type"), get("action"), target, timer, get("bits") & 31, get("once") > 0
        )
    parts = parameter_chunks(record).by_name()

    def number(name: bytes, default: int = 0) -> int:
        return parts[name].as_int() if name in parts else default

    target, timer = (_read_parameter(parts.get(name)) for name in (b"TeTa", b"TeTi"))
    bits, once = number(b"TeCo", ALL_BITS) & ALL_BITS, number(b"TeOS") != 0
    return Settings(number(b"TeTy"), number(b"TeTaTy"), target, timer, bits, once)


def read_triggers(stored: StoredProject, level: Level) -> StoredTriggers:
    """Return one trigger for each set of stored triggers that share sectors."""
    found = StoredTriggers([], {}, {})
    for room in stored.rooms:
        members = {it.id: _member(it, stored) for it in room.of_kind(Kind.TRIGGER)}
        on_cell = defaultdict(list)
        for number, member in members.items():
            found.under[number] = live_places(level, room, member.record)
            for _, cell in found.under[number]:
                on_cell[cell].append(number)
        shared = defaultdict(list)
        for cell, numbers in sorted(on_cell.items()):
            shared[tuple(numbers)].append(cell)
        for group, cells in shared.items():
            name = id_of("trigger", group[0])
            name += f"-{cells[0][0]}-{cells[0][1]}" if name in found.members else ""
            found.members[name] = in_firing_order([members[number] for number in group])
            found.triggers.append(merged(name, room.id, cells, found.members[name]))
    return found


def trigger_area(stored: StoredProject) -> int:
    """Return how many sectors the triggers cover, counting each trigger's own."""
    areas = (area_of(it, room.size) for room in stored.rooms for it in room.of_kind(Kind.TRIGGER))
    return sum(max(e - w + 1, 0) * max(n - s + 1, 0) for w, s, e, n in areas)


def live_places(level: Level, stored: StoredRoom, record: Record) -> list[Place]:
    """Return a stored trigger's sectors, without walls and open floors, where none can fire."""
    cells = cells_of(area_of(record, stored.size))
    return [(stored.id, cell) for cell in cells if can_fire(level, stored.id, cell)]


def can_fire(level: Level, room_id: Id, cell: Cell) -> bool:
    room = level.rooms[room_id]
    if not room.is_inner(cell) or room.is_wall(cell):
        return False
    return floor_under(room, cell, level.layout_containing(room_id)) == (room_id, cell)


def in_firing_order(members: Sequence[Member]) -> list[Member]:
    """Return a sector's stored triggers with the leading one first, and cameras last."""
    valid = [it for it in members if it.is_valid]
    lead = next((it for it in valid if it.settings.type in LEADING), (valid or members)[0])

    def rank(member: Member) -> tuple[bool, bool, bool]:
        kind = member.action.kind
        return member is not lead, kind is ActionKind.LOOK_AT, kind is ActionKind.CAMERA

    return sorted(members, key=rank)


def merged(name: Id, room: Id, cells: Sequence[Cell], members: Sequence[Member]) -> Trigger:
    """Return the trigger that stored ones in firing order make."""
    lead, actions = members[0].settings, [it.action for it in members]
    is_known = members[0].is_valid and lead.type < len(KINDS)
    kind = KINDS[lead.type] if is_known else TriggerKind.OTHER
    source = actions.pop(0).target if kind.has_source and actions[0].kind is ActionKind.ITEM else ""
    timer = 0 if kind is TriggerKind.OTHER else lead.seconds
    return Trigger(
        name, kind, room, tuple(cells), tuple(actions), source, timer, lead.bits, lead.once
    )


def unmodelled(triggers: Mapping[Id, list[Member]]) -> Iterator[Member]:
    """Yield each stored trigger that does nothing here, once."""
    members = {it.record.id: it for each in triggers.values() for it in each}
    return (it for it in members.values() if it.action.kind is ActionKind.OTHER)


def _read_parameter(stored: Chunk | None) -> Parameter:
    if stored is None:
        return NOTHING, 0
    cursor = stored.fields()
    if not NOTHING <= (tag := cursor.leb()) <= TEXT:
        raise DamagedChunk(f"a trigger has a parameter of the unknown kind {tag}")
    return tag, 0 if tag in (NOTHING, TEXT) else cursor.leb()


def _member(record: Record, stored: StoredProject) -> Member:
    settings, other = read_settings(record), Action(ActionKind.OTHER, number=record.id)
    tag, number = settings.target
    is_classic = stored.game.original.value <= Game.TR3.value
    if settings.type < 0 or (is_classic and settings.type >= _FIRST_OF_LATER_GAMES):
        return Member(record, settings, other, False)
    if settings.type == CONDITION or not 0 <= settings.action < len(ACTIONS):
        lacks_flyby = settings.action == _FLYBY and tag != OBJECT
        return Member(record, settings, other, not (is_classic or lacks_flyby))
    kind = ACTIONS[settings.action]
    if kind in _TARGETS:
        wanted, prefix = _TARGETS[kind]
        placed = stored.records.get(number) if tag == OBJECT else None
        if placed is None or placed[1].kind is not wanted:
            return Member(record, settings, other, False)
        shot = Shot(settings.seconds, settings.once, placed[1].get("glide"))
        shown = shot if kind is ActionKind.CAMERA else None
        return Member(record, settings, Action(kind, id_of(prefix, number), shot=shown), True)
    is_script = stored.game is Game.TRNG and number > _LAST_CLASSIC_EFFECT
    if tag != NUMBER or (kind is ActionKind.EFFECT and is_script):
        return Member(record, settings, other, tag == NUMBER)
    return Member(record, settings, Action(kind, number=number & 0x3FF), True)
