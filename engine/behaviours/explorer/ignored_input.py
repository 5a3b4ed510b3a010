"""Finding the button presses that had no effect, and why, for the Why panel.

No table says which buttons a state uses. Its control is run on a copy of the hero, with the button
and without it, so the answer always matches what the control does.
"""

from typing import Final

from engine.behaviours.explorer.controls import Control
from engine.behaviours.explorer.hero import mark_press_used
from engine.model.buttons import GUN_BUTTONS, ROOM_BUTTONS
from engine.model.explorer import BUTTON_MOVES, Hands
from engine.sim.animation import MissedTransition
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import button_name, record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld
from engine.sim.world import NO_BUTTONS

_TESTED: Final = frozenset(ROOM_BUTTONS) - {"walk", "draw", "heal", *GUN_BUTTONS}


def test_presses(world: RoomWorld, hero: RoomEntity, control: Control) -> None:
    """Record which held buttons make no difference to `control`.

    Call it before the control. A press is tested again in each new state, until it has an effect.
    """
    memory = hero.explorer
    held = world.state.buttons
    is_as_before = held is memory.held or held == memory.held
    if is_as_before and (not len(memory.ignored_presses) or hero.state == memory.tested_in_state):
        return
    for button in sorted((held - memory.held) & _TESTED):
        memory.ignored_presses[button] = None
    memory.held, memory.tested_in_state = held, hero.state
    waiting = [button for button in memory.ignored_presses if button in held]
    if not waiting:
        return
    goal, _ = outcome = _dry_run(world, hero, control, held)
    for button in waiting:
        without = _dry_run(world, hero, control, held - {button})
        if without == outcome:
            memory.ignored_presses[button] = None
            record_ignored(world, hero, button, _ignored_reason(world, hero, control, button))
        elif without[1] == outcome[1] and goal != hero.state:
            memory.ignored_presses[button] = goal
        else:
            mark_press_used(hero, button)


def check_press_goals(world: RoomWorld, hero: RoomEntity) -> None:
    """Record which presses asked for a state that was not reached. Call it after animating."""
    memory = hero.explorer
    for button, goal in list(memory.ignored_presses.items()):
        if hero.state == goal or (button == "action" and memory.hands is not Hands.FREE):
            mark_press_used(hero, button)
        elif hero.goal == goal:
            record_ignored(world, hero, button, Phrase("{}", MissedTransition(hero, goal)))
        elif button not in memory.held:
            del memory.ignored_presses[button]


def _dry_run(
    world: RoomWorld, hero: RoomEntity, control: Control, buttons: frozenset[str]
) -> tuple[int, object]:
    """Run a control on a copy of the hero, and return its goal and all else that it can change."""
    copy = _copy_for_control(hero)
    memory = copy.explorer
    held, world.state.buttons = world.state.buttons, buttons
    try:
        control(world, copy)
    finally:
        world.state.buttons = held
    pose = copy.clip, copy.yaw, copy.pitch, memory.turn_rate, memory.dive_wait
    return copy.goal, (pose, memory.is_looking, memory.head_yaw, memory.head_pitch)


def _copy_for_control(hero: RoomEntity) -> RoomEntity:
    """Return a copy of as much of the hero as a control reads."""
    copy, memory, own = (
        RoomEntity(hero.id, hero.name, hero.clips, hero.behaviour),
        ExplorerMemory(),
        hero.explorer,
    )
    copy.clip, copy.frame, copy.state, copy.goal = hero.clip, hero.frame, hero.state, hero.goal
    copy.x, copy.y, copy.z, copy.room = hero.x, hero.y, hero.z, hero.room
    copy.yaw, copy.pitch, copy.airborne, copy.vy = hero.yaw, hero.pitch, hero.airborne, hero.vy
    copy.health, copy.memory = hero.health, memory
    memory.turn_rate, memory.hands = own.turn_rate, own.hands
    memory.swim_speed, memory.dive_wait = own.swim_speed, own.dive_wait
    memory.depth, memory.is_in_quicksand = own.depth, own.is_in_quicksand
    memory.stamina, memory.is_starting_run = own.stamina, own.is_starting_run
    memory.gun, memory.old_position = own.gun, copy.point()
    return copy


def _ignored_reason(world: RoomWorld, hero: RoomEntity, control: Control, button: str) -> Text:
    """Return why a button makes no difference to the control."""
    if hero.health <= 0:
        return Phrase("{} is dead", hero.name)
    if button == "action":
        return "there was nothing to use or to grab"
    if (move := BUTTON_MOVES.get(button)) is not None and move not in world.moves:
        return Phrase("the {} rules have no {}", world.rules.name, move)
    others = sorted((world.state.buttons - {button}) & _TESTED - {"action"})
    alone, none = frozenset([button]), NO_BUTTONS
    if others and _dry_run(world, hero, control, alone) != _dry_run(world, hero, control, none):
        return Phrase("it is overridden by {}", " and ".join(map(button_name, others)))
    return Phrase("{} does not use it", hero.object.state_name(hero.state))
