"""The numbered effects that follow a timetable: sounds, shakes and flips on certain ticks.

The level has one running effect and one count of its ticks. An animation that names one of these
runs a single tick of it, on that same count.
"""

from typing import Final, final

from engine.model import effects
from engine.model.base import Id
from engine.model.events import EventKind
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.shaking import shake_camera
from engine.sim.rooms.world import RoomWorld

_FOUR_SECONDS: Final = 120
_FADE_STEP: Final = 100
_FLOOD_PEAK: Final = 30


@final
class Timetable:
    """What an effect does on each of its ticks, from 0."""

    def __init__(
        self,
        last: int,
        sounds: dict[int, Id],
        *,
        shake: int = 0,
        flips: tuple[int, ...] = (),
        drone: Id = "",
        loudest: int = 0,
        ends_late: bool = False,
    ) -> None:
        self.last, self.sounds, self.flips = last, sounds, flips
        self.shake = shake
        """The strength of the shake that begins on tick 0."""
        self.drone, self.loudest = drone, loudest
        """A sound that is asked for on every tick, and the tick on which it is nearest."""
        self.ends_late = ends_late
        """Whether a count that is past `last` counts as `last`."""


def _droning(sound: Id, sounds: dict[int, Id], loudest: int = 0) -> Timetable:
    return Timetable(_FOUR_SECONDS + 1, sounds, drone=sound, loudest=loudest, ends_late=True)


TIMETABLES: Final = {
    effects.EARTHQUAKE: Timetable(
        104,
        {
            **dict.fromkeys((0, 35), effects.QUAKE_SOUND),
            3: effects.BOULDER_SOUND,
            **dict.fromkeys((20, 50, 70), effects.STOMP_SOUND),
        },
        shake=250,
    ),
    effects.FLOOD: _droning(effects.FLOOD_SOUND, {}, _FLOOD_PEAK),
    effects.RAISING_BLOCK: Timetable(0, {0: effects.RAISING_BLOCK_SOUND}, ends_late=True),
    effects.STAIRS_TO_SLOPE: Timetable(5, {5: effects.SLOPE_SOUND}),
    effects.FALLING_SAND: _droning(effects.SAND_SOUND, {0: effects.TRAPDOOR_SOUND}),
    effects.POWER_UP: _droning(effects.POWER_UP_SOUND, {}),
    effects.EXPLOSION: Timetable(0, {0: effects.EXPLOSION_SOUND}, shake=75, ends_late=True),
    effects.CHAIN_BLOCK: Timetable(54, {0: effects.SECRET_SOUND, 54: effects.SPLASH_SOUND}),
    effects.FLICKER: Timetable(126, {}, flips=(90, 92, 105, 107, 126), ends_late=True),
}


def run_timetable(world: RoomWorld, cause: RoomEntity, table: Timetable) -> None:
    """Run one tick of an effect. Its last tick ends whichever effect is running."""
    memory = world.memory
    tick = min(memory.effect_ticks, table.last) if table.ends_late else memory.effect_ticks
    if sound := table.sounds.get(tick):
        world.report_of(EventKind.SOUND, "", sound)
    if table.drone and tick < table.last:
        memory.drone_distance = abs(tick - table.loudest) * _FADE_STEP
        world.report_of(EventKind.DRONE, "", table.drone)
    if table.shake and tick == 0:
        shake_camera(world, cause, table.shake)
    if tick in table.flips:
        world.flip(cause)
    if tick == table.last:
        memory.effect = effects.NO_EFFECT
    if table.last:
        memory.effect_ticks += 1
