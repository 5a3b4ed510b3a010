"""How a creature turns: its body towards its route, its head towards the hero, and its lean."""

from typing import Final

from engine.behaviours.creature.perception import Sighting
from engine.model.angles import DEGREE, QUARTER_TURN, bearing, clamp, divide, square, times, wrap
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.species_table import SpeciesTable

_HEAD_TURN: Final = 5 * DEGREE
_LEAN_RATE: Final = 3 * DEGREE


def angle_to_aim(creature: RoomEntity) -> int:
    aim = creature.ai.aim
    return wrap(bearing(aim[0] - creature.x, aim[2] - creature.z) - creature.yaw)


def turn_to_aim(creature: RoomEntity, limit: int) -> None:
    """Turn a moving creature, at half the rate if its aim is behind and inside its circle."""
    ai = creature.ai
    if not creature.speed or limit <= 0 or (creature.airborne and not ai.is_falling):
        return
    angle, circle = angle_to_aim(creature), abs(creature.speed) * QUARTER_TURN // limit
    x, z = ai.aim[0] - creature.x, ai.aim[2] - creature.z
    if abs(angle) > QUARTER_TURN and square(x) + square(z) < square(circle):
        limit //= 2
    ai.turned = clamp(angle, limit)
    creature.yaw = wrap(creature.yaw + ai.turned)


def strafe(seen: Sighting, limit: int) -> None:
    """Steer a flier's course along its route, and turn its body towards the hero."""
    creature, ai = seen.creature, seen.creature.ai
    creature.yaw = wrap(creature.yaw - ai.strafe)
    turn_to_aim(creature, limit)
    ai.strafe = wrap(ai.strafe + clamp(seen.angle, limit))
    creature.yaw = wrap(creature.yaw + ai.strafe)


def lean_into(creature: RoomEntity, turn: int) -> None:
    """Roll a creature towards four times the angle that it has turned."""
    creature.roll -= clamp(wrap(times(turn, 4) + creature.roll), _LEAN_RATE)


def turn_head(creature: RoomEntity, table: SpeciesTable, angle: int) -> None:
    """Turn the bones of a creature's neck a little further towards this angle."""
    ai = creature.ai
    creature.bent_bones = table.neck if ai.looks_with < 0 else 1 << ai.looks_with
    if table.neck_rolls:
        creature.bend = ai.aim_pitch, 0, angle
    else:
        ai.head += clamp(angle // table.neck_length - ai.head, _HEAD_TURN)
        creature.bend = ai.aim_pitch, ai.head, 0


def relax_aim(creature: RoomEntity, kept_eighths: int) -> None:
    creature.ai.aim_pitch = divide(times(creature.ai.aim_pitch, kept_eighths), 8)
