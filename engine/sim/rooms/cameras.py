"""Camera triggers: which fixed camera and target are shown.

The renderer places the chase camera.
"""

from engine.model.explorer import Hands
from engine.model.trigger import Action, Shot, Trigger, TriggerKind
from engine.sim.rooms.level_index import SectorTrigger
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.state import CameraMemory
from engine.sim.rooms.world import RoomWorld


def timer_ticks(world: RoomWorld, timer: int) -> int | None:
    """Convert a trigger's timer from seconds to ticks.

    1 is one tick, and 0 gives None: no limit.
    """
    return (timer if timer == 1 else timer * world.rules.tick_rate) or None


def refresh_camera(world: RoomWorld, camera: CameraMemory, trigger: SectorTrigger) -> None:
    """Keep a fixed camera on while the hero is on its trigger, even if that does not fire again."""
    if camera.is_held:
        return
    if trigger.cameras and camera.last_named in trigger.cameras:
        camera.named = camera.last_named
        if _keeps_camera(world):
            camera.timer = 0
        elif camera.timer != 0:
            camera.asked.viewpoint, camera.asked.glide = camera.named, camera.shown.glide
    is_looking = trigger.look_at and (camera.asked.viewpoint or not trigger.cameras)
    if is_looking and not _keeps_camera(world):
        camera.asked.subject = trigger.look_at


def cut_to_camera(world: RoomWorld, camera: CameraMemory, trigger: Trigger, action: Action) -> None:
    """Run a trigger's camera action: ask for its fixed camera and start its timer."""
    if action.target in camera.used_up:
        return
    camera.named = action.target
    is_again = action.target == camera.last_named and trigger.kind is not TriggerKind.SWITCH
    if is_again or _keeps_camera(world) or trigger.kind is TriggerKind.COMBAT:
        return
    shot = action.shot or Shot()
    if shot.once:
        camera.used_up |= {action.target}
    camera.timer, camera.is_held = timer_ticks(world, shot.timer), trigger.kind.is_heavy
    camera.asked.viewpoint, camera.asked.glide = action.target, shot.glide


def update_camera(camera: CameraMemory) -> None:
    """Show the camera that was asked for on this tick, and count its timer down."""
    asked, camera.last_named = camera.asked, camera.named
    camera.shown.assign(asked.viewpoint, asked.subject, asked.glide)
    if camera.shown.viewpoint and camera.timer:
        camera.timer -= 1
    camera.is_held = camera.is_held and camera.timer != 0
    if not camera.is_held:
        asked.assign("", "", 0)
        camera.named = ""


def _keeps_camera(world: RoomWorld) -> bool:
    """Return whether the camera must stay with the hero, who has guns out or is looking round."""
    hero = world.state.hero
    memory = hero.memory if hero else None
    return isinstance(memory, ExplorerMemory) and (
        memory.is_looking or memory.hands in (Hands.DRAWING, Hands.ARMED)
    )
