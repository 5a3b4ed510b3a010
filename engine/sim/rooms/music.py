"""Music triggers and secrets: which track the level has asked for, and since when."""

from typing import Final

from engine.model.effects import NO_TRACK, SECRET_TRACK
from engine.model.events import EventKind
from engine.model.explorer import HeroState
from engine.model.trigger import ALL_BITS
from engine.sim.rooms.commands import end_level
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.level_index import SectorTrigger
from engine.sim.rooms.world import RoomWorld

_TRACKS: Final = range(2, 64)
_UNUSED_TRACK: Final = 5

# The home level's spoken hints depend on what the hero is doing. They do so in any level.
_HINT_STATES: Final[dict[int, int]] = {
    37: HeroState.HANG.value,
    41: HeroState.HANG.value,
    49: HeroState.TREAD_WATER.value,
    50: HeroState.CLIMB_OUT_OF_WATER.value,
}
"""The state in which alone a track's trigger works."""
_FOLLOW_UP_STATES: Final[dict[int, int]] = {28: HeroState.JUMP_UP.value, 42: HeroState.HANG.value}
"""The state in which the trigger of a track that is used up works on the next track."""
_LAST_HINT: Final = 50
_TICKS_AFTER_LAST_HINT: Final = 120


def track_for_trigger(
    world: RoomWorld, trigger: SectorTrigger, cause: RoomEntity, number: int
) -> int:
    """Return the track whose code bits a music action changes now, or `NO_TRACK`."""
    memory, hero = world.memory, world.state.hero
    if number == NO_TRACK and trigger.clears:
        memory.track = memory.last_track = NO_TRACK
    if world.trigger_rules > 1:
        return NO_TRACK if memory.tracks.read(number).one_shot_fired else number
    if number not in _TRACKS or number == _UNUSED_TRACK:
        return NO_TRACK
    state = (hero or cause).state
    if not memory.tracks.read(number).one_shot_fired:
        return number if _HINT_STATES.get(number, state) == state else NO_TRACK
    if number == _LAST_HINT:
        memory.ticks_on_last_hint += 1
        if memory.ticks_on_last_hint == _TICKS_AFTER_LAST_HINT:
            end_level(world, cause)
    is_due = _FOLLOW_UP_STATES.get(number) == state
    return number + 1 if is_due and not memory.tracks.read(number + 1).one_shot_fired else NO_TRACK


def follow_code_bits(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Play a track that has all five code bits, and stop one that has not."""
    if world.memory.tracks.read(number).bits == ALL_BITS:
        play_track(world, cause, number)
    elif world.memory.track == number:
        world.memory.track = NO_TRACK


def play_track(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Start a track in place of any other. No track plays twice in a row."""
    memory = world.memory
    if number != memory.track and number != memory.last_track:
        memory.track, memory.track_tick = number, world.state.tick
        if number != SECRET_TRACK:
            memory.last_track = number
        world.report(EventKind.MUSIC, cause, str(number))


def play_secret(world: RoomWorld) -> None:
    """Start the secret's track. The track that it cuts off still counts as the last one."""
    world.memory.track, world.memory.track_tick = SECRET_TRACK, world.state.tick
