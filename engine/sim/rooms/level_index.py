"""What a tick looks up in a level: each room's neighbours, residents, static meshes and triggers.

A room is indexed when it is first asked for, so an edit costs the same in a level of any size.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import Final, final

from engine.model.base import Id
from engine.model.level import Flipped, Level
from engine.model.project import Project
from engine.model.room import Cell, Room
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from engine.nav.build import navigation_of
from engine.nav.graph import NavGraph
from engine.sim.rooms.entity import RoomEntity
from engine.sim.shapes import Extent
from engine.snapshots.journal import Stateful
from engine.snapshots.parts import Parts
from engine.terrain.solids import solids_in
from engine.terrain.trigger_map import trigger_map

_FLIPS: Final = (ActionKind.FLIP_MAP, ActionKind.FLIP_ON, ActionKind.FLIP_OFF)


@final
class Residents(Stateful):
    """The entities that are listed in one room, the latest to arrive first."""

    def __init__(self) -> None:
        super().__init__()
        self.entities: tuple[RoomEntity, ...] = ()


@final
class SectorTrigger:
    """The trigger on one sector, with its actions sorted by when they take effect."""

    def __init__(self, trigger: Trigger, merged: list[Id]) -> None:
        self.model = trigger
        self.id: Id = trigger.id
        self.kind: TriggerKind = trigger.kind
        self.bits: int = trigger.bits
        self.timer: int = trigger.timer
        self.once: bool = trigger.once
        self.toggles = trigger.kind in (TriggerKind.SWITCH, TriggerKind.HEAVY_SWITCH)
        self.clears: bool = trigger.kind.switches_off
        self.is_heavy: bool = trigger.kind.is_heavy
        self.ids = [self.id, *merged]
        """Its own id, and those of the triggers that were merged into it."""
        self.cameras: list[Id] = []
        self.look_at: Id = ""
        self.flips: list[Action] = []
        self.effect: int | None = None
        """The flip effect that runs if the map flips."""
        self.actions: list[Action] = []
        """The actions that run at once."""
        for action in trigger.actions:
            if action.kind is ActionKind.CAMERA:
                self.cameras.append(action.target)
            if action.kind is ActionKind.LOOK_AT:
                self.look_at = action.target
            elif action.kind is ActionKind.EFFECT:
                self.effect = action.number
            else:
                (self.flips if action.kind in _FLIPS else self.actions).append(action)


@final
class RoomIndex:
    """What is in and around one room."""

    def __init__(self, index: LevelIndex, name: Id) -> None:
        self.name = name
        room = index.layout.get(name)
        names = [name, *[portal.room for portal in room.portals]] if room else []
        self.around = tuple([each for each in dict.fromkeys(names) if each in index.layout])
        """The room, followed by the rooms that its portals lead to."""
        self.residents = index.residents.read(name)
        self.neighbours = [index.residents.read(each) for each in self.around]
        """The residents of the rooms in `around`."""
        self.solids = [solid for each in self.around for solid in index.solids(each)]
        """The static meshes' collision boxes in the rooms in `around`."""
        self._depth: int = room.size[1] if room else 1
        self._triggers = _triggers_in(index.level, room) if room else [None]

    def trigger_on(self, cell: Cell) -> SectorTrigger | None:
        place = cell[0] * self._depth + cell[1]
        is_inside = 0 <= cell[1] < self._depth and 0 <= place < len(self._triggers)
        return self._triggers[place] if is_inside else None


@final
class LevelIndex:
    """The index of one flip state of one level. It holds nothing that a tick changes."""

    def __init__(
        self, project: Project, level: Level, flipped: Flipped, residents: Parts[Id, Residents]
    ) -> None:
        self.level, self.residents = level, residents
        self.layout: Mapping[Id, Room] = level.layout(flipped)
        self._project, self.flipped = project, flipped
        self._rooms: dict[Id, RoomIndex] = {}
        self._solids: dict[Id, list[Extent]] = {}
        self._latest: RoomIndex | None = None
        self._graph: NavGraph | None = None

    def room(self, name: Id) -> RoomIndex:
        room = self._latest
        if room is None or (room.name is not name and room.name != name):
            room = self._rooms.get(name)
            if room is None:
                room = self._rooms[name] = RoomIndex(self, name)
            self._latest = room
        return room

    def solids(self, name: Id) -> list[Extent]:
        """Return the collision boxes of one room's static meshes."""
        solids = self._solids.get(name)
        if solids is None:
            room = self.layout.get(name)
            found = solids_in(room, self._project.scenery) if room else []
            solids = self._solids[name] = [Extent(*each) for each in found]
        return solids

    def graph(self) -> NavGraph:
        """Return the boxes. They are not built until a creature, a current or an overlay asks."""
        graph = self._graph
        if graph is None:
            navigation = navigation_of(self.level, self._project.objects)
            graph = self._graph = NavGraph(navigation, self.layout, bool(self.flipped))
        return graph


def _triggers_in(level: Level, room: Room) -> list[SectorTrigger | None]:
    """Return the trigger on each of a room's sectors, column after column."""
    found = trigger_map(level)
    places = [(room.id, cell) for cell in product(range(room.size[0]), range(room.size[1]))]
    return [
        SectorTrigger(found.on[place], found.merged.get(place, [])) if place in found.on else None
        for place in places
    ]
