"""The JSON `extras` for what glTF has no place for, as docs/gltf.md describes them."""

import math
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
import numpy.typing as npt

from engine.model.animation import Animation, Box, Frame
from engine.model.base import FULL_TURN
from engine.model.bone_boxes import as_posed
from engine.model.heights import SECTOR, Diagonal
from engine.model.level import Level
from engine.model.lights import Light, LightKind
from engine.model.navigation import NO_BOX, NO_ZONE, Navigation
from engine.model.objects import Object
from engine.model.room import CLIMB_FLAGS, Cell, Flag, Room, Side
from engine.model.trigger import Trigger
from engine.terrain.lighting import direction_of
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import WALL
from formats.gltf.names import animation_names, bone_names
from formats.gltf.schema import Json
from formats.gltf.space import MIRROR, UNITS_PER_METRE, in_metres


def as_json(value: object, *left_out: str) -> Json:
    """Return a model value as JSON, with the fields and units of a project's files."""
    fields: Json = msgspec.to_builtins(value)
    return {name: each for name, each in fields.items() if name not in left_out}


def _extent(corners: npt.ArrayLike) -> Json:
    return {"min": np.min(corners, axis=0).tolist(), "max": np.max(corners, axis=0).tolist()}


def box_extent(box: Box, scale: float = 1, is_sprite: bool = False) -> Json:
    """Return a box's corners in metres. A skeleton faces +Z, and a sprite +X."""
    if is_sprite:
        corners = [(box.back, box.bottom, box.left), (box.front, box.top, box.right)]
        return _extent(np.array(corners) * scale / UNITS_PER_METRE)
    corners = [(box.left, box.bottom, box.back), (box.right, box.top, box.front)]
    return _extent(in_metres(corners, scale))


def object_extras(obj: Object) -> Json:
    names = animation_names(obj)
    return {
        **{name: getattr(obj, name) for name in ("id", "name", "behaviour", "health", "scale")},
        "tick_rate": obj.tick_rate,
        "bones": bone_names(obj),
        "animations": [_animation_extras(obj, each, names[each.id]) for each in obj.animations],
    }


def room_extras(room: Room, level: Level, navigation: Navigation) -> Json:
    return {
        "kind": "room",
        "id": room.id,
        "water": room.water,
        "quicksand": room.quicksand,
        "flip_group": level.rooms[level.base_room_id(room.id)].flip_group,
        "flipped": room.id in level.alternates,
        "twin": level.flip_partners.get(room.id),
        "sectors": list(_sector_extras(room, navigation)),
    }


def light_extras(light: Light) -> Json:
    extras: Json = {"kind": "light", "type": light.kind.value, "colour": light.colour}
    extras |= {"strength": light.strength, "reach": light.reach / UNITS_PER_METRE}
    if light.inner_reach is not None:
        extras["inner_reach"] = light.inner_reach / UNITS_PER_METRE
    if light.kind in (LightKind.SPOT, LightKind.SUN):
        extras["direction"] = (direction_of(light) * MIRROR).tolist()
    if light.kind is LightKind.SPOT:
        extras["cone"] = [angle * math.tau / FULL_TURN for angle in light.cone]
    return extras


def trigger_extras(trigger: Trigger, level: Level) -> Json:
    room = level.rooms.get(trigger.room)
    centres = [_centre(room, cell) for cell in trigger.cells] if room else []
    return as_json(trigger) | {"centres": centres}


def box_extras(navigation: Navigation) -> Iterator[Json]:
    """Yield the extras of each pathfinding box."""
    for number, box in enumerate(navigation.boxes):
        # A box's far edge is the last unit inside it, or the first outside.
        east, north = (round(edge / SECTOR) * SECTOR for edge in (box.max_x, box.max_z))
        zones: dict[str, Any] = {"zones": {}, "flipped_zones": {}}
        for each in navigation.zones:
            zone = None if each.of_box[number] == NO_ZONE else each.of_box[number]
            zones["flipped_zones" if each.flipped else "zones"][each.kind.value] = zone
        corners = in_metres([(box.min_x, box.height, box.min_z), (east, box.height, north)])
        flags = {"blockable": box.blockable, "blocked": box.blocked}
        yield {**_extent(corners), "overlaps": box.overlaps, **flags, **zones}


def _centre(room: Room, cell: Cell) -> list[float]:
    x, z = room.centre_of(cell)
    return [-x / UNITS_PER_METRE, z / UNITS_PER_METRE]


_EXPORTED_FLAGS = [
    (str(flag.name).lower(), int(flag))
    for flag in (Flag.LAVA, Flag.UNWALKABLE, Flag.HALF_WALL, Flag.MONKEY, *CLIMB_FLAGS)
]


def _sector_extras(room: Room, navigation: Navigation) -> Iterator[Json]:
    """Yield the extras of each sector that is not a wall."""
    flags = room.flags.tolist()
    for sector in (each for column in sectors_of(room) for each in column):
        portals = {
            side: to for side in ("beside", "below", "above") if (to := getattr(sector, side))
        }
        if sector.floor == WALL and not sector.beside:
            continue
        extras: Json = {"cell": sector.cell, "centre": _centre(room, sector.cell), **portals}
        if not sector.beside:
            extras |= _plane_extras("floor", sector.floor, sector.floor_slope, -1)
            extras |= _plane_extras("ceiling", sector.ceiling, sector.ceiling_slope, 1)
        if sector.parts:
            extras |= _corner_extras(room, sector.cell)
        if (box := navigation.box_at(room.id, sector.cell)) != NO_BOX:
            extras["box"] = box
        for name, flag in _EXPORTED_FLAGS:
            if flags[sector.cell[0]][sector.cell[1]] & flag:
                extras[name] = True
        yield extras


def _corner_extras(room: Room, cell: Cell) -> Json:
    """Return the corners of a sector that has a diagonal, and the open halves of its portals."""
    extras: Json = {}
    for side in (Side.FLOOR, Side.CEILING):
        extras[f"{side}_corners"] = (room.corners(side)[cell] / UNITS_PER_METRE).tolist()
        extras[f"{side}_diagonal"] = Diagonal(room.diagonals(side)[cell]).name.lower()
        if (half := room.open_halves.get((side, cell))) is not None:
            extras[f"{side}_open_half"] = half.words
    return extras


def _plane_extras(name: str, corner: int, slope: tuple[int, int], to_middle: int) -> Json:
    """Return a floor's or ceiling's slope and its height at the middle of the sector.

    The model stores the height of the innermost corner.
    """
    middle = corner + to_middle * (abs(slope[0]) + abs(slope[1])) / 2
    rise = {f"{name}_slope": [-slope[0] / SECTOR, slope[1] / SECTOR]}
    return {name: middle / UNITS_PER_METRE} | (rise if any(slope) else {})


def _animation_extras(obj: Object, animation: Animation, name: str) -> Json:
    times = [start / obj.tick_rate for start in animation.frame_starts()]
    events = (
        {"frame": number, "time": times[number], **extras}
        for number, frame in enumerate(animation.frames)
        if (extras := _frame_extras(obj, as_posed(obj, animation, frame)))
    )
    rest = as_json(
        msgspec.structs.replace(animation, frames=(), keyframes=None), "keyframes", "source"
    )
    summary = {"name": name, "frames": len(animation.frames), "duration": times[-1]}
    return rest | summary | {"state_name": obj.state_name(animation.state), "events": [*events]}


def _frame_extras(obj: Object, frame: Frame) -> Json:
    """Return a frame's commands, boxes, platform and motion, leaving out what is empty."""

    def box(edges: Box) -> Json:
        return box_extent(edges, obj.scale, is_sprite=not obj.bones)

    events = {
        "commands": [as_json(command) for command in frame.commands],
        "bodies": [box(body) for body in frame.bodies],
        "attacks": [as_json(attack) | {"box": box(attack.box)} for attack in frame.attacks],
        "platform": frame.platform and as_json(frame.platform),
        "motion": frame.motion and as_json(frame.motion),
    }
    return {name: each for name, each in events.items() if each}
