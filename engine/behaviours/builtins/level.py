"""The built-ins that read and change the stage: its settings, walls, holes and base maps."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from engine.behaviours.builtins.arguments import (
    float32_at,
    float32_or,
    handle_of,
    integer_or,
    optional_actor_at,
    world_of,
)
from engine.behaviours.builtins.properties import (
    Computed,
    Family,
    Integer,
    Property,
    ReadOnly,
    of_world,
    the_world,
)
from engine.model.base import Table
from engine.model.stage import BaseMap, Patch
from engine.script.builtins.arguments import integer_at, text_at, wrong_argument
from engine.script.builtins.table import Builtin, Entry
from engine.script.machine import Machine
from engine.script.values import Value
from engine.sim.stage.actor import Actor
from engine.sim.stage.platforms import GROUND_TOLERANCE, highest, top_at, top_of
from engine.sim.stage.world import StageWorld
from engine.terrain.stage import Trapezoid

_ANY_HEIGHT: Final = 9999999.0
_MOST_AREAS: Final = 1000
_STEPS_TO_REBUILD: Final = 5000
_PATCH_FIELDS: Final = {
    "x": "x",
    "z": "z",
    "depth": "depth",
    "height": "height",
    "type": "kind",
    "upperleft": "far_left",
    "lowerleft": "near_left",
    "upperright": "far_right",
    "lowerright": "near_right",
}


def _change(world: StageWorld, field: str, value: object) -> None:
    """Change the stage for the rest of this run."""
    if getattr(world.stage, field) != value:
        world.scripts.spend_steps(_STEPS_TO_REBUILD)
        world.set_stage(replace(world.stage, **{field: value}))


def _setting(field: str, is_whole: bool) -> Property[StageWorld]:
    def read(world: StageWorld, owner: object, args: list[Value], at: int) -> Value:
        value = getattr(world.stage, field)
        return int(value) if is_whole else float32_at([value], 0)

    def write(world: StageWorld, owner: object, args: list[Value], at: int) -> None:
        _change(world, field, integer_at(args, at) if is_whole else float32_at(args, at))

    return Computed(read, write)


def _patches(field: str) -> Property[StageWorld]:
    """Return the property for the walls or the holes, which takes a number and a part's name."""

    def read(world: StageWorld, owner: object, args: list[Value], at: int) -> Value:
        patches: list[Patch] = list(getattr(world.stage, field))
        patch, part = patches[_index_at(args, at, len(patches))], _part_at(args, at + 1)
        return patch.kind if part == "kind" else float32_at([getattr(patch, part)], 0)

    def write(world: StageWorld, owner: object, args: list[Value], at: int) -> None:
        patches: list[Patch] = list(getattr(world.stage, field))
        index, part = _index_at(args, at, _MOST_AREAS), _part_at(args, at + 1)
        patches += [Patch(0, 0, 0, 0, 0, 0, 0, 0, f"#{n}") for n in range(len(patches), index + 1)]
        value = integer_at(args, at + 2) if part == "kind" else float32_at(args, at + 2)
        patches[index] = replace(patches[index], **{part: value})
        _change(world, field, Table(patches))

    return Computed(read, write)


def _index_at(args: list[Value], at: int, count: int) -> int:
    if not 0 <= integer_at(args, at) < count:
        raise wrong_argument(args, at, f"a number from 0 that is less than {count}")
    return integer_at(args, at)


def _part_at(args: list[Value], at: int) -> str:
    part = _PATCH_FIELDS.get(text_at(args, at).lower())
    if part is None:
        raise wrong_argument(args, at, 'a part of a wall or a hole, such as "height"')
    return part


def _generate_base_map(machine: Machine, args: list[Value]) -> Value:
    world, index = world_of(machine), _index_at(args, 0, _MOST_AREAS)
    x, z, width, depth, left, right = [float32_at(args, at) for at in range(1, 7)]
    areas = list(world.stage.base_maps)
    areas += [BaseMap()] * (index + 1 - len(areas))
    areas[index] = BaseMap(x, z, width, depth, left, right, integer_or(args, 7, 0))
    _change(world, "base_maps", tuple(areas))
    return None


def _at_place(probe: Callable[[StageWorld, float, float, list[Value]], Value]) -> Builtin:
    """Return a built-in whose first arguments are an X and a Z. For NULL, nothing is there."""

    def call(machine: Machine, args: list[Value]) -> Value:
        x, z = float32_or(args, 0, -_ANY_HEIGHT), float32_or(args, 1, -_ANY_HEIGHT)
        return probe(world_of(machine), x, z, args)

    return call


def _wall(world: StageWorld, x: float, z: float, args: list[Value]) -> Trapezoid | None:
    return world.terrain.tallest_wall(x, z, float32_or(args, 2, _ANY_HEIGHT))


def _wall_height(world: StageWorld, x: float, z: float, args: list[Value]) -> Value:
    wall = _wall(world, x, z, args)
    return wall.height if wall else 0.0


def _hole(world: StageWorld, x: float, z: float, args: list[Value]) -> Trapezoid | None:
    if world.terrain.first_wall(x, z) is not None:
        return None
    return world.terrain.hole_at(x, z, float32_or(args, 2, -_ANY_HEIGHT) - GROUND_TOLERANCE)


def _number_of(area: Trapezoid | None) -> Value:
    return -1 if area is None else area.number


def _platforms(world: StageWorld, x: float, z: float) -> list[Actor]:
    return [it for it in world.index.platforms if top_at(world, it, x, z) is not None]


def _platform_below(world: StageWorld, x: float, z: float, args: list[Value]) -> Value:
    y = float32_or(args, 2, 0.0)
    return handle_of(highest([it for it in _platforms(world, x, z) if top_of(it) <= y]))


def _platform_above(world: StageWorld, x: float, z: float, args: list[Value]) -> Value:
    above = [it for it in _platforms(world, x, z) if it.y >= float32_or(args, 2, 0.0)]
    return handle_of(min(above, key=lambda it: it.y, default=None))


def _platform_between(world: StageWorld, x: float, z: float, args: list[Value]) -> Value:
    low, high = float32_or(args, 2, 0.0), float32_or(args, 3, 0.0)
    found = [it for it in _platforms(world, x, z) if it.y <= high and top_of(it) > low]
    return found[0].handle if found else None


def _base(world: StageWorld, x: float, z: float, args: list[Value]) -> Value:
    """Return the height of the ground, or -1 over a hole."""
    terrain, y, left_out = world.terrain, float32_or(args, 2, 0.0), optional_actor_at(args, 3)
    wall = terrain.tallest_wall(x, z)
    tops = [top_of(it) for it in _platforms(world, x, z) if it is not left_out and top_of(it) <= y]
    ground = wall.height if wall else -1.0 if terrain.has_hole(x, z) else 0.0
    return max([ground, terrain.slope_at(x, z), *tops])


def _count(field: str) -> Property[StageWorld]:
    return of_world(lambda world: len(getattr(world.stage, field)))


def _layer_count(kind: str) -> Property[StageWorld]:
    return of_world(lambda world: sum([it.kind == kind for it in world.stage.layers]))


_SETTINGS: Final[dict[str, Property[StageWorld]]] = {
    "bgspeed": _setting("background_speed", False),
    "vbgspeed": _setting("background_rise", False),
    "scrollspeed": _setting("scroll_speed", False),
    "cameraxoffset": _setting("camera_x", True),
    "camerazoffset": _setting("camera_z", True),
    "gravity": _setting("gravity", False),
    "maxfallspeed": _setting("fastest_fall", False),
    "maxtossspeed": _setting("fastest_rise", False),
    "rock": _setting("rock", True),
    "rocking": _setting("rock", True),
    "type": _setting("goal", True),
    "quake": Integer("memory.scenery.quake"),
    "wall": _patches("walls"),
    "hole": _patches("holes"),
}
_NEWER: Final[dict[str, Property[StageWorld]]] = {
    "auto_scroll_x": _SETTINGS["bgspeed"],
    "auto_scroll_y": _SETTINGS["vbgspeed"],
    "scroll_velocity": _SETTINGS["scrollspeed"],
    "camera_offset_x": _SETTINGS["cameraxoffset"],
    "camera_offset_z": _SETTINGS["camerazoffset"],
    "max_fall_velocity": _SETTINGS["maxfallspeed"],
    "max_toss_velocity": _SETTINGS["maxtossspeed"],
    **{name: _SETTINGS[name] for name in ("gravity", "quake", "rocking", "type")},
    "facing": _setting("facing", True),
    "time_set": _setting("time", True),
    "weapon": _setting("weapon", True),
    "name": ReadOnly("stage.name"),
    "size_x": ReadOnly("stage.width"),
    "position_x": ReadOnly("memory.scrolled"),
    "waiting": ReadOnly("memory.is_waiting"),
    "boss_count": ReadOnly("memory.bosses_left"),
    "wall_count": _count("walls"),
    "hole_count": _count("holes"),
    "basemap_count": _count("base_maps"),
    "palette_count": _count("palettes"),
    "layer_panel_count": _count("panels"),
    "layer_frontpanel_count": _count("front_panels"),
    "layer_background_count": _layer_count("bglayer"),
    "layer_foreground_count": _layer_count("fglayer"),
}
_FAMILY: Final = Family("level property", _SETTINGS, the_world, 0)
_NEWER_FAMILY: Final = Family("level property", _NEWER, the_world, 1, "LEVEL_PROPERTY_")

LEVEL: Final[dict[str, Entry]] = {
    "getlevelproperty": _FAMILY.reader(),
    "changelevelproperty": _FAMILY.writer(),
    "get_level_property": _NEWER_FAMILY.reader(),
    "set_level_property": _NEWER_FAMILY.writer(),
    "generatebasemap": _generate_base_map,
    "checkwall": _at_place(_wall_height),
    "checkwallindex": _at_place(lambda it, x, z, args: _number_of(_wall(it, x, z, args))),
    "checkhole": _at_place(lambda it, x, z, args: int(_hole(it, x, z, args) is not None)),
    "checkholeindex": _at_place(lambda it, x, z, args: _number_of(_hole(it, x, z, args))),
    "checkbasemap": _at_place(lambda it, x, z, args: it.terrain.slope_at(x, z)),
    "checkbase": _at_place(_base),
    "checkplatformbelow": _at_place(_platform_below),
    "checkplatformabove": _at_place(_platform_above),
    "checkplatformbetween": _at_place(_platform_between),
}
