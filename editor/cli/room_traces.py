"""CSV traces of runs in rooms, in Tomb Raider's conventions: Y down, and everything by number."""

import argparse
from collections.abc import Iterator

import msgspec

from editor.cli.arguments import UsageError
from editor.cli.scenario import Scenario, Traces, play_scenario, read_scenario
from engine.game.rooms import RoomGame
from engine.game.start import start_rooms
from engine.game.views import (
    RoomEntityView,
)
from engine.model.base import Id
from engine.model.buttons import ROOM_BUTTONS
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Setup, Start
from engine.model.species import Mood

_HERO_COLUMNS = "tick,x,y,z,yaw,room,anim,frame,state,goal,speed,fall_speed,health,flipped"
_ITEM_COLUMNS = (
    "tick,item,x,y,z,yaw,anim,frame,state,active,mood,box,target_box,required_box,status"
)
_MOODS = list(Mood)


class _StartPosition(msgspec.Struct):
    room: int
    x: int
    y: int
    z: int
    yaw: int = 0


class _RoomScenario(Scenario):
    start: _StartPosition | None = None


def run_in_rooms(
    project: Project, level: Level, options: argparse.Namespace, traces: Traces
) -> int:
    """Play a scenario, and return the number of ticks."""
    game, scenario = start_in_rooms(project, level, options)
    if options.trace and game.hero is None:
        raise UsageError(f"{level.name} has no hero to trace")

    trace = _Tracer(game, traces).write_tick if any(traces) else None
    play_scenario(game, scenario, scenario.length(game), trace)
    return game.tick


def start_in_rooms(
    project: Project, level: Level, options: argparse.Namespace
) -> tuple[RoomGame, Scenario]:
    """Read a scenario, and return the game at its tick 0 with it."""
    scenario = read_scenario(options, _RoomScenario, ROOM_BUTTONS)
    rooms = [room.id for room in level.rooms.by_id()]
    start = None
    if at := scenario.start:
        if not 0 <= at.room < len(rooms):
            raise UsageError(
                f"the scenario starts in room {at.room}, but there are {len(rooms)} rooms"
            )
        room = level.rooms[rooms[at.room]]
        if not room.has_cell(room.cell_at(at.x, at.z)):
            raise UsageError(f"the scenario starts at x {at.x}, z {at.z}, outside room {at.room}")
        start = Start(rooms[at.room], (at.x, -at.y, at.z), at.yaw)
    return start_rooms(
        project, Setup(level.id, options.rules or "", start), scenario.seed
    ), scenario


class _Tracer:
    """Writes the headings, and then each tick's rows."""

    def __init__(self, game: RoomGame, traces: Traces) -> None:
        self._game, self._traces = game, traces
        self._rooms = {room.id: number for number, room in enumerate(game.level.rooms.by_id())}
        self._items = [item.id for item in game.level.items.by_id()]
        self._animations = {
            (obj.id, animation.id): number
            for obj in (*game.project.objects, *(it.object for it in game.entities.values()))
            for number, animation in enumerate(obj.animations)
        }
        if hero := game.hero:
            # An animation that the hero borrows is counted on from its own, as in a level's file.
            order = [(obj.id, each.id) for obj in game.project.objects for each in obj.animations]
            first = next((n for n, (owner, _) in enumerate(order) if owner == hero.object.id), 0)
            for number, names in enumerate(order):
                self._animations[hero.object.id, "/".join(names)] = number - first
        self._latest: dict[Id, list[object]] = {}
        for write, columns in zip(traces, (_HERO_COLUMNS, _ITEM_COLUMNS), strict=True):
            if write:
                write([columns.split(",")])

    def write_tick(self) -> None:
        if (write := self._traces.main) and (hero := self._game.hero):
            write([self._hero_row(hero)])
        if write := self._traces.items:
            write(self._changed_items())

    def _changed_items(self) -> Iterator[list[object]]:
        game = self._game
        entities, hero, awake = game.entities, game.hero, game.awake
        for number, name in enumerate(self._items):
            if (entity := entities.get(name)) and entity is not hero:
                row = self._item_row(entity, name in awake)
                if row != self._latest.get(name):
                    self._latest[name] = row
                    yield [game.tick, number, *row]

    def _hero_row(self, hero: RoomEntityView) -> list[object]:
        game = self._game
        return [
            game.tick,
            *_position_columns(hero),
            self._rooms.get(hero.room, -1),
            *self._animation_columns(hero),
            int(hero.goal),
            int(hero.speed),
            -int(hero.vy) if (stroke := game.swim_speed(hero)) is None else stroke,
            hero.health,
            int(game.is_flipped),
        ]

    def _item_row(self, entity: RoomEntityView, is_active: bool) -> list[object]:
        ai_columns: list[object] = [""] * 4
        has_moods = is_active and not (entity.object.species and entity.object.species.is_fixed)
        if has_moods and (ai := self._game.ai_of(entity)):
            ai_columns = [_MOODS.index(ai.mood), ai.box, ai.target_box, ai.required_box]
        return [
            *_position_columns(entity),
            *self._animation_columns(entity),
            int(is_active),
            *ai_columns,
            int(entity.status),
        ]

    def _animation_columns(self, entity: RoomEntityView) -> list[object]:
        number = self._animations.get((entity.object.id, entity.animation.id), 0)
        return [number, entity.frame, int(entity.state)]


def _position_columns(entity: RoomEntityView) -> list[object]:
    return [int(entity.x), -int(entity.y), int(entity.z), entity.yaw]
