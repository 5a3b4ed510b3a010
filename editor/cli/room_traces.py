"""CSV traces of runs in rooms, in Tomb Raider's conventions: Y down, and everything by number."""

import argparse

import msgspec

from editor.cli.arguments import UsageError
from editor.cli.scenario import Scenario, Traces, read_scenario
from engine.game.rooms import RoomGame
from engine.game.start import start_rooms
from engine.game.views import (
    RoomEntityView,
)
from engine.model.buttons import ROOM_BUTTONS
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Setup, Start
from engine.model.species import Mood

_HERO_COLUMNS = "tick,x,y,z,yaw,room,anim,frame,state,goal,speed,fall_speed,health,flipped"
_ITEM_COLUMNS = (
    "tick,item,x,y,z,yaw,anim,frame,state,active,mood,box,target_box,required_box,status"
)


class _StartPosition(msgspec.Struct):
    room: int
    x: int
    y: int
    z: int
    yaw: int = 0


class _RoomScenario(Scenario):
    start: _StartPosition | None = None


def run_in_rooms(project: Project, level: Level, options: argparse.Namespace) -> Traces:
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
    game = start_rooms(project, Setup(level.id, options.rules or "", start))
    if options.trace and game.hero is None:
        raise UsageError(f"{level.name} has no hero to trace")

    traces = Traces([_HERO_COLUMNS.split(",")], [_ITEM_COLUMNS.split(",")])
    items = [item.id for item in level.items.by_id()]
    latest: dict[int, list[object]] = {}
    for tick in range(scenario.length(game) + 1):
        if tick:
            game.step(scenario.buttons(tick))
        hero = game.hero
        if hero and options.trace:
            traces.main.append([tick, *_hero_row(game, hero, rooms)])
        for number, name in enumerate(items if options.item_trace else ()):
            entity = game.entities.get(name)
            if (
                entity
                and entity is not hero
                and (row := _item_row(game, entity)) != latest.get(number)
            ):
                latest[number] = row
                traces.items.append([tick, number, *row])
    return traces._replace(ticks=game.tick)


def _position_columns(entity: RoomEntityView) -> list[object]:
    return [int(entity.x), -int(entity.y), int(entity.z), entity.yaw]


def _animation_columns(entity: RoomEntityView) -> list[object]:
    names = [animation.id for animation in entity.object.animations]
    number = names.index(entity.animation.id) if entity.animation.id in names else 0
    return [number, entity.frame, int(entity.state)]


def _hero_row(game: RoomGame, hero: RoomEntityView, rooms: list[str]) -> list[object]:
    return [
        *_position_columns(hero),
        rooms.index(hero.room) if hero.room in rooms else -1,
        *_animation_columns(hero),
        int(hero.goal),
        int(hero.speed),
        -int(hero.vy) if (stroke := game.swim_speed(hero)) is None else stroke,
        hero.health,
        int(game.is_flipped),
    ]


def _item_row(game: RoomGame, entity: RoomEntityView) -> list[object]:
    is_active = entity.id in game.awake
    ai_columns: list[object] = [""] * 4
    if is_active and (ai := game.ai_of(entity)):
        ai_columns = [list(Mood).index(ai.mood), ai.box, ai.target_box, ai.required_box]
    return [
        *_position_columns(entity),
        *_animation_columns(entity),
        int(is_active),
        *ai_columns,
        int(entity.status),
    ]
