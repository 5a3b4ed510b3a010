"""Reading and editing a level of rooms."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

from msgspec.structs import replace

from editor.api.common import Draft, Error, checked_ints, named, unknown_name_error
from editor.edits.level import placeables, portals, rooms, sectors, things, triggers
from editor.edits.paths import Change, in_level, new_id
from editor.lookup import unique_names
from engine.model import level as model_level
from engine.model import trigger as model_trigger
from engine.model.angles import wrap
from engine.model.base import FULL_TURN
from engine.model.room import Cell, Side, cells_in
from engine.model.trigger import TriggerKind
from formats.paths import fold_path


@dataclass(frozen=True)
class Sector:
    floor: int
    ceiling: int
    is_wall: bool


@dataclass(frozen=True)
class Item:
    name: str
    object: str
    room: str
    position: tuple[int, int, int]


@dataclass(frozen=True)
class Trigger:
    kind: str
    room: str
    cells: tuple[Cell, ...]
    targets: tuple[str, ...]
    source: str | None
    seconds: int
    once: bool


class Level:
    """A level of rooms to read and edit.

    Heights are in clicks. A cell is (x, z) in its room, whose inside begins at (1, 1).
    """

    def __init__(self, draft: Draft, identifier: str) -> None:
        self._draft, self._id = draft, identifier

    def rooms(self) -> list[str]:
        return list(unique_names(self._level.rooms).values())

    def sectors(self, room: str) -> dict[Cell, Sector]:
        """Return the sectors inside a room's border, by cell."""
        it = named(self._level.rooms, room, "room")
        return {
            cell: Sector(int(it.floor[cell]), int(it.ceiling[cell]), it.is_wall(cell))
            for cell in sorted(cells_in(rooms.inner_rectangle(it)))
        }

    def items(self) -> list[Item]:
        objects = unique_names(self._draft.project.objects)
        room_names = unique_names(self._level.rooms)
        names = unique_names(self._level.items)
        return [
            Item(
                names[it.id],
                objects.get(it.object, it.object),
                room_names.get(it.room, it.room),
                it.position,
            )
            for it in self._level.items
        ]

    def triggers(self) -> list[Trigger]:
        """Return the level's triggers, each with the items and cameras that it targets."""
        level = self._level
        room_names = unique_names(level.rooms)
        names = unique_names([*level.items, *level.viewpoints]) | unique_names(level.items)
        return [
            Trigger(
                it.kind.value,
                room_names.get(it.room, it.room),
                it.cells,
                tuple(names.get(each.target, each.target) for each in it.actions if each.target),
                names.get(it.source),
                it.timer,
                it.once,
            )
            for it in level.triggers
        ]

    def add_room(
        self, name: str, *, x: int, z: int, width: int, depth: int, floor: int = 0
    ) -> None:
        """Add a room whose cell (1, 1) lies on the level's sector (`x`, `z`)."""
        if min(checked_ints(width, depth)) < 1:
            raise Error("A room is at least one sector wide and deep.")
        if name.casefold() in (room.name.casefold() for room in self._level.rooms):
            raise Error(f"There is a room called {name} already.")
        level, identifier = self._level, new_id("room")
        finish = rooms.starting_finish(self._draft.project, level, level.rooms.first())
        x, z, height = checked_ints(x, z, floor)
        area = checked_ints(x, z, x + width - 1, z + depth - 1)
        self._apply(
            lambda old: rooms.change_room(
                rooms.draw_room(old, identifier, area, height, finish), identifier, name
            )
        )

    def open_wall(self, room: str, cells: Iterable[Cell]) -> None:
        """Make portals from these cells into the rooms that they touch."""
        name, chosen = self._checked_cells(room, cells)
        if not (openings := portals.possible_openings(self._level, name, chosen, Side.WALL)):
            raise Error(f"No other room lies behind the walls of these cells of {room}.")
        self._apply(lambda old: portals.open_portals(old, name, openings))

    def raise_floor(self, room: str, cells: Iterable[Cell], clicks: int = 1) -> None:
        """Raise a floor and what stands on it, up to the ceiling. Negative `clicks` lower it."""
        self._reshape(room, cells, sectors.move_floor, *checked_ints(clicks))

    def raise_ceiling(self, room: str, cells: Iterable[Cell], clicks: int = 1) -> None:
        self._reshape(room, cells, sectors.move_ceiling, *checked_ints(clicks))

    def set_wall(self, room: str, cells: Iterable[Cell], *, is_wall: bool = True) -> None:
        self._reshape(room, cells, sectors.set_wall, is_wall)

    def place_item(self, object: str, room: str, cell: Cell, *, facing: float = 0) -> str:
        """Place an item, or move the hero, and return its name.

        `facing` is in degrees from north.
        """
        if not isinstance(facing, Real) or not math.isfinite(facing):
            raise Error(f"{facing!r} is not a number of degrees.")
        project = self._draft.project
        obj = named(project.objects, object, "object")
        (room_id, (at,)) = self._checked_cells(room, [cell])
        placeable = placeables.Placeable(placeables.PlaceableKind.ITEM, obj.name, obj.id)
        name = new_id("item")
        yaw = wrap(round(float(facing) / 360 * FULL_TURN))
        self._apply(
            lambda old: placeables.place_in_level(project, old, placeable, name, room_id, at, yaw)
        )
        items = self._level.items
        placed = items.get(name) or next(it for it in items if it.object == obj.id)
        return unique_names(items)[placed.id]

    def remove_item(self, item: str) -> None:
        """Remove an item, and any trigger that has no other target."""
        gone = named(self._level.items, item, "item").id
        self._apply(lambda old: things.remove_things(old, [gone]))

    def add_trigger(
        self,
        kind: str,
        room: str,
        cells: Iterable[Cell],
        targets: Iterable[str],
        *,
        source: str | None = None,
        seconds: int = 0,
        once: bool = False,
    ) -> None:
        """Add a trigger. A "switch", "key" or "pickup" trigger needs a `source` item."""
        if str(kind).lower() not in list(TriggerKind):
            raise unknown_name_error("kind of trigger", kind, TriggerKind)
        trigger_kind, items = TriggerKind(kind.lower()), self._level.items
        if trigger_kind.has_source != bool(source):
            need = "needs a" if trigger_kind.has_source else "has no"
            raise Error(f"A {trigger_kind} trigger {need} source.")
        (room_id, chosen), (timer,) = self._checked_cells(room, cells), checked_ints(seconds)
        if not chosen or any(map(self._level.rooms[room_id].is_wall, chosen)) or timer < 0:
            raise Error("A trigger needs cells that are not walls, and 0 or more seconds.")
        source_id = named(items, source, "item").id if source else ""
        new = model_trigger.Trigger(
            new_id("trigger"), trigger_kind, room_id, chosen, (), source_id, timer, once=bool(once)
        )
        for target in [targets] if isinstance(targets, str) else targets:
            is_item = fold_path(str(target)) in map(fold_path, unique_names(items).values())
            thing = named(items if is_item else [*items, *self._level.viewpoints], target, "item")
            is_item = isinstance(thing, model_level.Item)
            new = (
                triggers.add_item_action(new, thing.id)
                if is_item
                else triggers.connect_to_trigger(new, thing, None)
            )
        self._apply(lambda old: replace(old, triggers=old.triggers.put(new)))

    @property
    def _level(self) -> model_level.Level:
        return self._draft.project.levels[self._id]

    def _apply(self, change: Change[model_level.Level]) -> None:
        self._draft.apply(in_level(self._id, change))

    def _checked_cells(self, room: str, cells: Iterable[Cell]) -> tuple[str, tuple[Cell, ...]]:
        found = named(self._level.rooms, room, "room")
        try:
            chosen = {checked_ints(*it) for it in cells}
        except TypeError as error:
            raise Error("Cells are a list of pairs, such as [(1, 1), (2, 1)].") from error
        if outside := [cell for cell in chosen if len(cell) != 2 or not found.is_inner(cell)]:
            last = rooms.inner_rectangle(found)[2:]
            raise Error(f"{found.name} has no cell {min(outside)}. It runs from (1, 1) to {last}.")
        return found.id, tuple(sorted(chosen))

    def _reshape(
        self, room: str, cells: Iterable[Cell], change: Callable[..., Any], by: object
    ) -> None:
        name, chosen = self._checked_cells(room, cells)
        self._apply(partial(sectors.reshape, room=name, change=lambda it: change(it, chosen, by)))
