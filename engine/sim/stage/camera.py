"""The camera of a stage, which follows the players and decides how far the stage has scrolled."""

from typing import Final

from engine.sim.phrases import Phrase
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_HIDDEN_ROWS: Final = 12
"""The rows of pixels at the foot of the panels that the camera never shows."""
_ROCKING_ROWS: Final = 4


def follow_players(world: StageWorld) -> None:
    """Move the camera for one tick. A wait holds it along the stage, but not across."""
    memory, setting, stage = world.memory, world.setting, world.stage
    x, y, scrolled = memory.camera_x, memory.camera_y, memory.scrolled
    if memory.is_waiting:
        memory.scroll_stop = "a wait holds it until no enemy is left"
    if setting.is_lift:
        if not memory.is_waiting:
            memory.scrolled += memory.lift_is_due
            memory.lift_is_due = not memory.lift_is_due
        memory.camera_moved = (0.0, float(memory.scrolled - scrolled))
        return
    right, bottom = setting.camera_right, setting.camera_bottom
    wanted_x, wanted_y = _wanted_x(world), _wanted_y(world)
    if setting.runs_in_depth:
        if not memory.is_waiting:
            memory.camera_y = _scroll_along(world, y, wanted_y, bottom, setting.is_inward)
        memory.camera_x = max(min(_towards(world, x, wanted_x), float(right)), 0.0)
    else:
        if not memory.is_waiting:
            memory.camera_x = _scroll_along(world, x, wanted_x, right, setting.runs_left)
        lowest = bottom - _HIDDEN_ROWS - (_ROCKING_ROWS if stage.rock else 0)
        memory.camera_y = max(min(_towards(world, y, wanted_y), float(lowest)), 0.0)
    memory.camera_moved = (f32(memory.camera_x - x), f32(memory.camera_y - y))


def _wanted_x(world: StageWorld) -> float:
    memory, least, most = world.memory, 999999.0, -9999.0
    for pad in world.pads:
        if pad.actor is not None:
            least, most = min(least, pad.actor.x), max(most, pad.actor.x)
    wanted = _centred(
        memory.camera_x, least, most, world.terrain.screen_width, world.stage.camera_x
    )
    if world.setting.camera_right > memory.most_x < wanted or 0 < memory.least_x > wanted:
        cause = "a limit keeps its X between {:g} and {:g}"
        memory.scroll_stop = Phrase(cause, memory.least_x, memory.most_x)
    return memory.least_x if wanted < memory.least_x else min(wanted, memory.most_x)


def _wanted_y(world: StageWorld) -> float:
    memory, stage, least, most = world.memory, world.stage, 999999.0, -9999.0
    follows_jumps = stage.camera_follows_jumps and not world.setting.runs_in_depth
    for pad in world.pads:
        if pad.actor is not None:
            z = f32(pad.actor.z - pad.actor.y) if follows_jumps else pad.actor.z
            least, most = min(least, z), max(most, z)
    wanted = _centred(memory.camera_y, least, most, world.terrain.screen_height, stage.camera_z)
    return memory.most_z if wanted > memory.most_z else max(wanted, memory.least_z)


def _centred(camera: float, least: float, most: float, size: int, offset: int) -> float:
    """Return the position that centres the players, unless the screen cannot hold them."""
    return camera if most - least > size else f32(f32(f32(least + most) / 2 - size // 2) + offset)


def _towards(world: StageWorld, camera: float, wanted: float) -> float:
    speed = f32(world.stage.scroll_speed)
    return min(max(wanted, f32(camera - speed)), f32(camera + speed))


def _scroll_along(
    world: StageWorld, camera: float, wanted: float, end: int, backwards: bool
) -> float:
    """Return the camera's position along the stage's direction, and update `scrolled`.

    At the end of the stage, entries still come due at one pixel a tick.
    """
    memory = world.memory
    if backwards:
        wanted = min(wanted, end - memory.blockade if world.setting.goes_back else camera)
    else:
        wanted = max(wanted, memory.blockade if world.setting.goes_back else camera)
    camera = _towards(world, camera, wanted)
    # A stage that scrolls out is not at its end while the camera only rests there.
    is_outward = world.setting.runs_in_depth and not backwards
    is_at_end = camera <= 0 if backwards else camera > end if is_outward else camera >= end
    camera = max(min(camera, float(end)), 0.0)
    memory.scrolled = (
        memory.scrolled + 1 if is_at_end else int(end - camera if backwards else camera)
    )
    if is_at_end:
        memory.scroll_stop = "it has come to the last panel"
    return camera
