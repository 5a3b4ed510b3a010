"""Reading and writing a room's ambient light, lights and static meshes, in each game's records."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from engine.model.angles import wrap
from engine.model.base import FULL_TURN, NEUTRAL_LIGHT, Colour
from engine.model.heights import SECTOR
from engine.model.lights import Light, LightKind
from engine.model.room import Prop, Room
from engine.terrain.lighting import direction_of
from formats.errors import Unstorable
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import id_of, number_of
from formats.tr.layout import I16, I32, Records, layout_of
from formats.tr.space import flip_point, flip_y, light_of, shades_of

Row = TypeVar("Row", Light, Prop)


def read_lights(rows: Records, room: int, game: Game) -> Iterator[Light]:
    for number, row in enumerate(rows):
        position, name = flip_point(row["position"]), f"light-{room}-{number}"
        strength, reach = int(row["strength"]), int(row["reach"])
        if game is not Game.TR3:
            yield Light(position, strength, reach, name)
        elif not row["is_sun"]:
            yield Light(position, strength, reach, name, colour=_colour(row["colour"]))
        else:
            x, y, z = -flip_y(np.array([strength, reach], I32).view(I16)[:3])
            angles = np.array([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))])
            yaw, pitch = (angles * FULL_TURN / (2 * np.pi)).round().astype(int).tolist()
            colour = _colour(row["colour"])
            yield Light(position, NEUTRAL_LIGHT, 0, name, LightKind.SUN, colour, None, yaw, pitch)


def read_props(rows: Records, room: int, game: Game) -> Iterator[Prop]:
    light, colours = light_of(rows["shade"], game)
    for number, (position, yaw, *_, kind) in enumerate(rows.tolist()):
        scenery, name = id_of("scenery", kind), f"prop-{room}-{number}"
        colour = _colour(colours[number, ::-1])  # Unlike a vertex's, its red is the lowest.
        yield Prop(scenery, flip_point(position), yaw, int(light[number]), name, colour)


def write_contents(raw: Sections, old: Room | None, room: Room, game: Game) -> None:
    """Write what differs from `old`, which is the room as `raw` holds it."""
    if old is None or (old.ambient, old.ambient_colour) != (room.ambient, room.ambient_colour):
        # The ambient light is grey even in the game that has coloured lights.
        raw.ambient = int(shades_of(room.ambient, room.ambient_colour, Game.TR1))
        if game.original is Game.TR2:
            raw.ambient_2 = raw.ambient
    kinds = (LightKind.POINT, LightKind.SUN) if game is Game.TR3 else (LightKind.POINT,)
    lights = [it for it in room.lights if it.kind in kinds]
    old_lights, old_props = (old.lights, old.props) if old else ((), ())
    raw.lights = _patched(raw.get("lights"), old_lights, lights, _light_records, game)
    raw.statics = _patched(raw.get("statics"), old_props, room.props, _prop_records, game)


def _patched(
    as_read: Records,
    old: Sequence[Row],
    new: Sequence[Row],
    records_of: Callable[[Sequence[Row], Game], Records],
    game: Game,
) -> Records:
    """Return the records of `new`, in which each field that no edit has touched is as read."""
    was, now = records_of(old, game), records_of(new, game)
    numbers = {it.id: number for number, it in enumerate(old)}
    for at, it in enumerate(new):
        for field in (now.dtype.names or ()) if it.id in numbers else ():
            if np.array_equal(was[field][numbers[it.id]], now[field][at]):
                now[field][at] = as_read[field][numbers[it.id]]
    return now


def _light_records(lights: Sequence[Light], game: Game) -> Records:
    def record(it: Light) -> tuple[object, ...]:
        position = flip_point(it.position)
        # The games' lights have half their strength at their reach.
        reach = it.reach if it.inner_reach is None else it.reach // 2
        if it.kind is LightKind.SUN:
            colour = (np.multiply(it.colour, it.strength) // NEUTRAL_LIGHT).clip(0, 255)
            towards = flip_y((-direction_of(it) * SECTOR).round())
            return position, colour, True, *np.array([*towards, 0], I16).view(I32)
        if game is Game.TR3:
            return position, it.colour, False, it.strength, reach
        strength = it.strength * sum(it.colour) // (3 * 255)
        if game.original is Game.TR2:
            return position, strength, strength, reach, reach
        return position, strength, reach

    return np.array([record(it) for it in lights], layout_of(game).light)


def _prop_records(props: Sequence[Prop], game: Game) -> Records:
    def record(it: Prop) -> tuple[object, ...]:
        if (number := number_of("scenery", it.scenery)) is None:
            raise Unstorable(f"the level has no scenery {it.scenery}")
        shade = int(shades_of(it.light, it.colour[::-1], game))
        shades = {Game.TR1: [shade], Game.TR2: [shade, shade]}.get(game.original, [shade, 0])
        return flip_point(it.position), wrap(it.yaw), *shades, number

    return np.array([record(it) for it in props], layout_of(game).room_static)


def _colour(channels: Records) -> Colour:
    red, green, blue = channels.tolist()
    return red, green, blue
