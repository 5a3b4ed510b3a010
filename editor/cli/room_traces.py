"""Runs in rooms, told in Tomb Raider's own terms: Y down, and things by their numbers."""

import argparse

import msgspec

from editor.cli.errors import Unusable
from editor.cli.scenario import Scenario, Traces, read_scenario
from engine.behaviours.creature.machine import Creature
from engine.model.buttons import ROOM_BUTTONS
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import Start
from engine.model.species import Mood
from engine.play import play_level
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_HERO_COLUMNS = "tick,x,y,z,yaw,room,anim,frame,state,goal,speed,fall_speed,health,flipped"
_ITEM_COLUMNS = (
    "tick,item,x,y,z,yaw,anim,frame,state,active,mood,box,target_box,required_box,status"
)


class _Place(msgspec.Struct):
    room: int
    x: int
    y: int
    z: int
    yaw: int = 0


class _RoomScenario(Scenario):
    start: _Place | None = None


def run_in_rooms(project: Project, level: Level, options: argparse.Namespace) -> Traces:
    scenario = read_scenario(options, _RoomScenario, ROOM_BUTTONS)
    rooms = [room.id for room in level.rooms.by_id()]
    start = None
    if at := scenario.start:
        if not 0 <= at.room < len(rooms):
            raise Unusable(
                f"the scenario starts in room {at.room}, but there are {len(rooms)} rooms"
            )
        room = level.rooms[rooms[at.room]]
        if not room.holds(room.cell_at(at.x, at.z)):
            raise Unusable(f"the scenario starts at x {at.x}, z {at.z}, outside room {at.room}")
        start = Start(rooms[at.room], (at.x, -at.y, at.z), at.yaw)
    world = play_level(project, level.id, options.rules or "", start)
    if options.trace and world.state.hero is None:
        raise Unusable(f"{level.name} has no hero to trace")

    traces = Traces([_HERO_COLUMNS.split(",")], [_ITEM_COLUMNS.split(",")])
    items = [item.id for item in level.items.by_id()]
    latest: dict[int, list[object]] = {}
    for tick in range(scenario.length(world) + 1):
        if tick:
            world.step(scenario.buttons(tick))
        if hero := world.state.hero:
            traces.main.append([tick, *_hero_row(world, hero, rooms)])
        for number, name in enumerate(items if options.item_trace else ()):
            entity = world.state.entities.get(name)
            if (
                entity
                and entity is not hero
                and (row := _item_row(world, entity)) != latest.get(number)
            ):
                latest[number] = row
                traces.items.append([tick, number, *row])
    return traces._replace(ticks=world.state.tick)


def _place(entity: RoomEntity) -> list[object]:
    return [int(entity.x), -int(entity.y), int(entity.z), entity.yaw]


def _playing(entity: RoomEntity) -> list[object]:
    names = [animation.id for animation in entity.object.animations]
    number = names.index(entity.animation.id) if entity.animation.id in names else 0
    return [number, entity.frame, int(entity.state)]


def _hero_row(world: RoomWorld, hero: RoomEntity, rooms: list[str]) -> list[object]:
    return [
        *_place(hero),
        rooms.index(hero.room) if hero.room in rooms else -1,
        *_playing(hero),
        int(hero.goal),
        int(hero.speed),
        hero.explorer.stroke if hero.behaviour.is_swimming(hero) else -int(hero.vy),
        hero.health,
        int(world.memory.flipped),
    ]


def _item_row(world: RoomWorld, entity: RoomEntity) -> list[object]:
    is_active = entity.id in world.state.active
    hunting: list[object] = [""] * 4
    if is_active and isinstance(entity.behaviour, Creature):
        ai = entity.ai
        hunting = [list(Mood).index(ai.mood), ai.box, ai.search.target_box, ai.search.required_box]
    return [*_place(entity), *_playing(entity), int(is_active), *hunting, int(entity.status)]
