"""Finding the button presses that had no effect, and why, for the Why panel.

No table says which buttons a state uses. Its control is run on a copy of the hero, with the button
and without it, so the answer always matches what the control does.
"""

from dataclasses import fields
from operator import attrgetter

from engine.behaviours.explorer.controls import Control
from engine.behaviours.explorer.hero import mark_press_used
from engine.model.buttons import ROOM_BUTTONS
from engine.model.explorer import Hands
from engine.sim.animation import explain_transition
from engine.sim.reasons import button_name, record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld

_TESTED = frozenset(ROOM_BUTTONS) - {"walk", "draw", "heal"}
# Several times as quick as `dataclasses.replace`.
_BODY = attrgetter(*[it.name for it in fields(RoomEntity) if it.init and not it.kw_only])
_MEMORY = attrgetter(*[it.name for it in fields(ExplorerMemory)])


def test_presses(world: RoomWorld, hero: RoomEntity, control: Control) -> None:
    """Record which held buttons make no difference to `control`.

    Call it before the control. A press is tested again in each new state, until it has an effect.
    """
    memory = hero.explorer
    held = world.state.buttons
    if held == memory.held and (not memory.ignored_presses or hero.state == memory.tested_in_state):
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
            record_ignored(world, hero, button, explain_transition(hero, goal))
        elif button not in memory.held:
            del memory.ignored_presses[button]


def _dry_run(
    world: RoomWorld, hero: RoomEntity, control: Control, buttons: frozenset[str]
) -> tuple[int, object]:
    """Run a control on a copy of the hero, and return its goal and all else that it can change."""
    copy = RoomEntity(*_BODY(hero), behaviour=hero.behaviour)
    memory = copy.explorer = ExplorerMemory(*_MEMORY(hero.explorer))
    held, world.state.buttons = world.state.buttons, buttons
    try:
        control(world, copy)
    finally:
        world.state.buttons = held
    pose = copy.animation.id, copy.yaw, copy.pitch, memory.turn_rate, memory.dive_wait
    return copy.goal, pose


def _ignored_reason(world: RoomWorld, hero: RoomEntity, control: Control, button: str) -> str:
    """Return why a button makes no difference to the control."""
    if hero.health <= 0:
        return f"{hero.name} is dead"
    if button == "action":
        return "there was nothing to use or to grab"
    others = sorted((world.state.buttons - {button}) & _TESTED - {"action"})
    alone, none = frozenset([button]), frozenset[str]()
    if others and _dry_run(world, hero, control, alone) != _dry_run(world, hero, control, none):
        return f"it is overridden by {' and '.join(map(button_name, others))}"
    return f"{hero.object.state_name(hero.state)} does not use it"
