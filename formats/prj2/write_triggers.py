"""Writing triggers: one stored trigger for each action and rectangle.

A sector whose trigger was not edited keeps its stored ones. Elsewhere they are used again, with
their plug-ins and extra fields, for the actions that are still there.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.model.base import Id
from engine.model.room import Cell, Rectangle
from engine.model.trigger import Action, ActionKind, Shot, Trigger, TriggerKind
from engine.terrain.trigger_map import trigger_map
from formats.chunks import leb, lebs
from formats.prj2 import triggers
from formats.prj2.patching import Draft, Placement, rectangles, with_payloads
from formats.prj2.portals import AREA_FIELDS, area_of, cells_of
from formats.prj2.records import Kind, Record, new_record
from formats.prj2.triggers import NOTHING, NUMBER, OBJECT, ROOM, Member, Parameter, Settings

_NO_EXTRA = b"\x04TeEx\x01" + leb(NOTHING) + b"\0"
_BLANK = new_record(Kind.TRIGGER, {"id": -1}, tail=_NO_EXTRA)
_SEEN_LAST = (ActionKind.CAMERA, ActionKind.LOOK_AT)


class _Claim(NamedTuple):
    """One stored trigger that is to be written, apart from its sectors."""

    room: Id
    template: int
    """The id of the record that it is made from, or -1."""
    settings: Settings
    serial: tuple[int, int] | None = None
    """For one that goes at the end of the list, what tells it from others."""


def behaviour_of(trigger: Trigger) -> tuple[object, ...]:
    """Return all that decides what a trigger does. The order of its cameras does not."""
    actions = sorted(trigger.actions, key=lambda it: [it.kind is kind for kind in _SEEN_LAST[::-1]])
    if [it.kind for it in actions[:1]] == [ActionKind.CAMERA] and not trigger.source:
        has_others = any(it.kind not in _SEEN_LAST for it in actions)
        if not has_others:  # Its timer and one-shot are the camera's, and nothing else uses them.
            return trigger.kind, tuple(actions)
    return trigger.kind, tuple(actions), trigger.source, trigger.timer, trigger.bits, trigger.once


class TriggerWriter:
    """Makes a level's trigger records. The things that they name must have their ids."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._as_read = draft, draft.reading.triggers
        members = self._as_read.members.values()
        self._members = {it.record.id: it for each in members for it in each}
        self._positions = {number: n for n, number in enumerate(draft.stored.records)}
        self._alive = set(draft.record_ids.values())

    def placements(self) -> Iterator[Placement]:
        used = set()
        for claim, cells in self._claims().items():
            template = self._members[claim.template].record if claim.template >= 0 else _BLANK
            record = _with_settings(template, self._without_deleted(claim.settings))
            follows = None if claim.serial else claim.template
            for area in self._areas(claim, cells):
                is_first = follows is not None and follows not in used
                number = claim.template if is_first else self._draft.new_id()
                used.add(number)
                values = {"id": number, **dict(zip(AREA_FIELDS, area, strict=True))}
                yield Placement(claim.room, record.patched(values), follows)
        yield from self._idle()

    def _claims(self) -> dict[_Claim, set[Cell]]:
        before = trigger_map(self._draft.before).on
        claims: dict[_Claim, set[Cell]] = defaultdict(set)
        made: dict[tuple[object, ...], list[_Claim]] = {}
        for (room, cell), trigger in trigger_map(self._draft.level).on.items():
            if room not in self._draft.level.rooms:
                continue
            old = before.get((room, cell))
            is_same = old is not None and _fields(old) == _fields(trigger)
            key = room, is_same, old.id if old and is_same else trigger.id, _fields(trigger)
            if key not in made and old and is_same:
                members = self._as_read.members[old.id]
                made[key] = [_Claim(room, it.record.id, it.settings) for it in members]
            elif key not in made:
                made[key] = self._claims_of(trigger, room, serial=len(made))
            for claim in made[key]:
                claims[claim].add(cell)
        return claims

    def _claims_of(self, trigger: Trigger, room: Id, serial: int) -> list[_Claim]:
        """Return an edited trigger's records: in their old places, if they act rightly there."""
        members = list(self._members_of(trigger))
        if not members:
            return []
        in_place = [_leading(members[0], trigger), *members[1:]]
        end = len(self._positions)
        listed = sorted(in_place, key=lambda it: self._positions.get(it.record.id, end))
        result = triggers.merged("", room, (), triggers.in_firing_order(listed))
        is_home = all(self._room_of(it.record) in (room, None) for it in members)
        if is_home and behaviour_of(result) == behaviour_of(trigger):
            return [
                _Claim(room, it.record.id, it.settings, (serial, n) if it.record.id < 0 else None)
                for n, it in enumerate(in_place)
            ]
        if trigger.kind is not TriggerKind.OTHER and not trigger.source:
            members.sort(key=lambda it: it.action.kind in _SEEN_LAST)
        anew = [_leading(members[0], trigger), *(_following(it, trigger) for it in members[1:])]
        return [_Claim(room, it.record.id, it.settings, (serial, n)) for n, it in enumerate(anew)]

    def _members_of(self, trigger: Trigger) -> Iterator[Member]:
        """Yield a member for the source and for each action that can be stored."""
        unused = list(self._as_read.members.get(trigger.id, ()))
        has_source = trigger.kind.has_source and trigger.source
        actions = [*[Action(ActionKind.ITEM, trigger.source)] * bool(has_source), *trigger.actions]
        for action in actions:
            if action.kind is ActionKind.OTHER:
                yield from filter(None, [self._members.get(action.number)])
                continue
            alike = [it for it in unused if it.action == action] or [
                it for it in unused if it.action.kind is action.kind and it.action not in actions
            ]
            if alike:
                unused.remove(alike[0])
            blank = Member(_BLANK, Settings(timer=(NUMBER, 0)), action, True)
            member = alike[0] if alike else _following(blank, trigger)
            if settings := self._aimed(member.settings, action):
                yield member._replace(settings=settings, action=action)

    def _aimed(self, settings: Settings, action: Action) -> Settings | None:
        has_target = action.kind.aims_at_item or action.kind.aims_at_viewpoint
        number = self._draft.record_ids.get(action.target) if has_target else action.number
        if action.kind not in triggers.ACTIONS or number is None:
            return None
        target = OBJECT if has_target else NUMBER, number
        settings = settings._replace(action=triggers.ACTIONS.index(action.kind), target=target)
        if action.kind is ActionKind.CAMERA:
            shot = action.shot or Shot()
            return _timed(settings, shot.timer)._replace(once=shot.once)
        return settings

    def _room_of(self, record: Record) -> Id | None:
        return self._draft.stored.records[record.id][0].id if record.id >= 0 else None

    def _areas(self, claim: _Claim, cells: set[Cell]) -> list[Rectangle]:
        """Return rectangles for these sectors: the stored one, if it still has just those."""
        if claim.template >= 0:
            room, record = self._draft.stored.records[claim.template]
            area = self._shifted(record, room.id) if room.id == claim.room else None
            under = set(cells_of(area)) if area else set()
            if area and cells <= under and not self._any_fires(room.id, under - cells):
                return [area]
        return list(rectangles(cells))

    def _idle(self) -> Iterator[Placement]:
        """Yield the stored triggers that lie only on walls and open floors, and so never fire."""
        for number, places in self._as_read.under.items():
            room, record = self._draft.stored.records[number]
            area = None if places else self._shifted(record, room.id)
            if area and not self._any_fires(room.id, set(cells_of(area))):
                settings = self._without_deleted(triggers.read_settings(record))
                moved = record.patched(dict(zip(AREA_FIELDS, area, strict=True)))
                yield Placement(room.id, _with_settings(moved, settings), number)

    def _shifted(self, record: Record, room_id: Id) -> Rectangle | None:
        """Return a record's rectangle in its room as that is now, or None if it does not fit."""
        if (room := self._draft.level.rooms.get(room_id)) is None:
            return None
        west, south, east, north = area_of(record, self._draft.stored_rooms[room_id].size)
        x, z = self._draft.cell_shift(room)
        area = west - x, south - z, east - x, north - z
        return area if room.has_cell(area[:2]) and room.has_cell(area[2:]) else None

    def _any_fires(self, room: Id, cells: set[Cell]) -> bool:
        return any(triggers.can_fire(self._draft.level, room, cell) for cell in cells)

    def _without_deleted(self, settings: Settings) -> Settings:
        """Clear a target that has been deleted, since a later save may give its id to another."""
        (tag, number), draft = settings.target, self._draft
        known = draft.stored.records.get(number) if tag == OBJECT else None
        has_own_id = known and known[1].kind not in (Kind.PORTAL, Kind.TRIGGER, Kind.SPRITE)
        is_gone = (has_own_id and number not in self._alive) or (
            tag == ROOM and number not in draft.room_numbers.values()
        )
        return settings._replace(target=(NOTHING, 0)) if is_gone else settings


def _fields(trigger: Trigger) -> tuple[object, ...]:
    return trigger.kind, trigger.actions, trigger.source, trigger.timer, trigger.bits, trigger.once


def _timed(settings: Settings, seconds: int) -> Settings:
    return settings if settings.seconds == seconds else settings._replace(timer=(NUMBER, seconds))


def _leading(member: Member, trigger: Trigger) -> Member:
    """Return the member with the trigger's type, timer, code bits and one-shot."""
    settings = member.settings._replace(bits=trigger.bits)
    if trigger.kind is not TriggerKind.OTHER:
        settings = settings._replace(type=triggers.KINDS.index(trigger.kind))
    if member.action.kind is not ActionKind.CAMERA:
        settings = settings._replace(once=trigger.once)
        settings = (
            settings if trigger.kind is TriggerKind.OTHER else _timed(settings, trigger.timer)
        )
    return member._replace(settings=settings)


def _following(member: Member, trigger: Trigger) -> Member:
    """Return the member with a type that does not take the lead from the first."""
    if member.action.kind is ActionKind.OTHER and member.settings.type not in triggers.LEADING:
        return member
    number = triggers.KINDS.index(trigger.kind)
    plain = 0 if number in triggers.LEADING else number
    is_condition = member.settings.type == triggers.CONDITION
    return (
        member if is_condition else member._replace(settings=member.settings._replace(type=plain))
    )


def _with_settings(record: Record, wanted: Settings) -> Record:
    if record is not _BLANK and wanted == triggers.read_settings(record):
        return record
    if record.chunk.name == b"TeTri":  # The oldest variant has no parameters.
        record = _BLANK.patched({name: record.get(name) for name in ("id", *AREA_FIELDS)})
    old = _payloads(triggers.read_settings(record)) if record.tail != _NO_EXTRA else {}
    changed = {name: new for name, new in _payloads(wanted).items() if new != old.get(name)}
    listed = triggers.parameter_chunks(record)
    return record.patched(
        {}, listed.with_children(with_payloads(listed.children(), changed)).payload
    )


def _payloads(settings: Settings) -> dict[bytes, bytes]:
    return {
        b"TeTy": leb(settings.type),
        b"TeTaTy": leb(settings.action),
        b"TeTa": _parameter(settings.target),
        b"TeTi": _parameter(settings.timer),
        b"TeCo": leb(settings.bits),
        b"TeOS": bytes([settings.once]),
    }


def _parameter(parameter: Parameter) -> bytes:
    return leb(NOTHING) if parameter[0] == NOTHING else lebs(*parameter)
