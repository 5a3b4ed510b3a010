"""The explorer's guns: choosing, drawing and holstering them, and the rhythm of their fire."""

from typing import Final

from engine.behaviours.explorer.aiming import aim
from engine.behaviours.explorer.gun_table import GUN_TABLE, GunType
from engine.behaviours.explorer.inventory import gun_settings
from engine.behaviours.explorer.shots import fire
from engine.model.buttons import NEXT_GUN
from engine.model.effects import DRAW_SOUND, HOLSTER_SOUND, RELOAD_SOUND
from engine.model.events import EventKind
from engine.model.explorer import Gun, Hands, Medium
from engine.sim.phrases import Phrase
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import Arm, ExplorerMemory
from engine.sim.rooms.world import RoomWorld
from engine.sim.world import NO_BUTTONS

_CHOOSING: Final[frozenset[str]] = frozenset([NEXT_GUN, *[gun.value for gun in Gun]])
_RELOADS: Final = 23
"""With so many ticks of its recoil left, a shotgun is heard to reload."""
_DROPS_UNLOCKED: Final = 21
"""With so many ticks of its recoil left, a shotgun that is not locked on drops to rest."""
_DROPS_HOLSTERED: Final = 22
"""The same for one that is being put away."""


def choose_gun(world: RoomWorld, hero: RoomEntity) -> None:
    """Ask for another gun on a press of its button, or of Next gun."""
    memory, held = hero.explorer, world.state.buttons
    if _CHOOSING.isdisjoint(held):
        memory.gun_buttons = NO_BUTTONS
        return
    pressed, memory.gun_buttons = held - memory.gun_buttons, held & _CHOOSING
    guns = list(GUN_TABLE)
    if NEXT_GUN in pressed:
        after = guns.index(memory.wanted_gun or memory.gun) + 1
        _ask_for(world, hero, NEXT_GUN, guns[after:] + guns[:after])
    for gun in reversed(guns):
        if gun.value in pressed:
            _ask_for(world, hero, gun.value, [gun])


def _ask_for(world: RoomWorld, hero: RoomEntity, button: str, guns: list[Gun]) -> None:
    """Ask for the first of these guns that the hero carries."""
    for gun in guns:
        if gun_settings(world, hero, gun):
            hero.explorer.wanted_gun = gun
            clear_reason(hero, button)
            return
    missing = "gun" if button == NEXT_GUN else button
    record_ignored(world, hero, button, Phrase("{} carries no {}", hero.name, missing))


def handle_guns(world: RoomWorld, hero: RoomEntity) -> None:
    """Draw, aim, fire or holster the chosen gun for one tick."""
    memory = hero.explorer
    if hero.health <= 0:
        memory.hands = Hands.FREE
    elif memory.medium is not Medium.AIR:
        if memory.hands is Hands.ARMED:
            memory.hands = Hands.HOLSTERING
        elif "draw" in world.state.buttons:
            record_ignored(world, hero, "draw", Phrase("{} is in the water", hero.name))
    elif memory.wanted_gun is not None and memory.hands is Hands.FREE:
        memory.gun, memory.wanted_gun = memory.wanted_gun, None
        _start_drawing(memory)
    elif memory.wanted_gun is not None and memory.wanted_gun is not memory.gun:
        if memory.hands is Hands.ARMED:
            memory.hands = Hands.HOLSTERING
    elif "draw" in world.state.buttons:
        _press_draw(world, hero)

    if memory.hands is Hands.FREE or memory.hands is Hands.BUSY:
        return
    gun = GUN_TABLE[memory.gun]
    for arm in memory.arms:
        arm.flash = max(arm.flash - 1, 0)
    if memory.hands is Hands.ARMED:
        target, is_firing = aim(world, hero, gun), "action" in world.state.buttons
        for arm in reversed(memory.arms):
            if gun.is_pair:
                is_ready = _move_arm(arm, gun, arm.is_locked or (is_firing and target is None))
            else:
                is_ready = _move_both_arms(arm, gun, is_firing)
            if is_ready and is_firing:
                fire(world, hero, gun, arm, target)
            elif arm.recoil == _RELOADS:
                world.report(EventKind.SOUND, hero, RELOAD_SOUND)
    elif memory.hands is Hands.DRAWING:
        memory.drawn += 1
        if memory.drawn == gun.grip_time:
            world.report(EventKind.SOUND, hero, DRAW_SOUND)
        elif memory.drawn == gun.draw_time:
            memory.hands, memory.head_yaw, memory.head_pitch = Hands.ARMED, 0, 0
    else:
        _holster(memory, gun)
        if memory.drawn == gun.grip_time - 1:
            world.report(EventKind.SOUND, hero, HOLSTER_SOUND if gun.is_pair else DRAW_SOUND)


def take_in_hand(memory: ExplorerMemory) -> None:
    """Give the hero its chosen gun at once, ready to fire."""
    _start_drawing(memory)
    memory.hands, memory.drawn = Hands.ARMED, GUN_TABLE[memory.gun].draw_time


def _press_draw(world: RoomWorld, hero: RoomEntity) -> None:
    memory = hero.explorer
    memory.wanted_gun = None
    if memory.hands is Hands.ARMED:
        memory.hands = Hands.HOLSTERING
    elif memory.hands is Hands.BUSY:
        record_ignored(world, hero, "draw", Phrase("{} has no hand free", hero.name))
    elif memory.hands is Hands.FREE and gun_settings(world, hero, memory.gun):
        _start_drawing(memory)
        clear_reason(hero, "draw")
    elif memory.hands is Hands.FREE:
        record_ignored(world, hero, "draw", Phrase("{} has no {}", hero.name, memory.gun))


def _start_drawing(memory: ExplorerMemory) -> None:
    memory.hands, memory.drawn, memory.target = Hands.DRAWING, 0, ""
    memory.arms = [Arm(), Arm()] if GUN_TABLE[memory.gun].is_pair else [Arm()]


def _move_arm(arm: Arm, gun: GunType, is_aiming: bool) -> bool:
    """Raise, lower or steady an arm with a gun of its own. Return True if it could fire instead."""
    if arm.recoil:
        arm.recoil = arm.recoil - 1 if is_aiming else 0
    elif not is_aiming:
        arm.raised = max(arm.raised - 1, 0)
    elif arm.raised < gun.raise_time:
        arm.raised += 1
    else:
        return True
    return False


def _move_both_arms(arm: Arm, gun: GunType, is_firing: bool) -> bool:
    """Raise or lower a gun in both hands, all the way once begun. Return True if it could fire."""
    is_aiming = arm.is_locked or is_firing
    if arm.recoil:
        _ride_recoil(arm, not arm.is_locked, _DROPS_UNLOCKED)
    elif arm.is_lowering:
        arm.raised -= 1
        arm.is_lowering = arm.raised > 0
    elif arm.raised == gun.raise_time:
        arm.is_lowering = not is_aiming
        return is_aiming
    elif arm.raised or is_aiming:
        arm.raised += 1
        arm.is_lowering = arm.raised == gun.raise_time and not is_aiming
    return False


def _ride_recoil(arm: Arm, is_let_down: bool, drop_at: int) -> None:
    """Count down a shotgun's recoil. If let down, it drops at `drop_at` or is lowered after."""
    if is_let_down and arm.recoil == drop_at:
        arm.recoil = arm.raised = 0
    else:
        arm.recoil -= 1
        arm.is_lowering = is_let_down and not arm.recoil


def _holster(memory: ExplorerMemory, gun: GunType) -> None:
    """Lower the arms, and then put the gun away."""
    is_down = True
    for arm in memory.arms:
        if not arm.raised:
            continue
        is_down = False
        if gun.is_pair:
            _move_arm(arm, gun, False)
        elif arm.recoil:
            _ride_recoil(arm, True, _DROPS_HOLSTERED)
        else:
            arm.is_locked = False
            _move_both_arms(arm, gun, False)
            is_down = not arm.raised
    memory.target = ""
    if is_down:
        memory.drawn -= 1
        if not memory.drawn:
            memory.hands, memory.arms = Hands.FREE, []
