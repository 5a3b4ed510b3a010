"""Which buttons came to nothing, and why.

No table says what each state listens to. Its controls are tried on a double of the hero, with the
button and without it, so the answer cannot drift from what they do.
"""

from dataclasses import fields
from operator import attrgetter

from engine.behaviours.explorer.controls import BUTTONS, Control
from engine.behaviours.explorer.hero import heed
from engine.sim.animation import way_to
from engine.sim.reasons import button_name, ignore
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory, Hands
from engine.sim.rooms.world import RoomWorld

_WEIGHED = frozenset(BUTTONS) - {"walk", "draw", "heal"}
# Several times as quick as `dataclasses.replace`.
_BODY = attrgetter(*[it.name for it in fields(RoomEntity) if it.init and not it.kw_only])
_MEMORY = attrgetter(*[it.name for it in fields(ExplorerMemory)])


def weigh_buttons(world: RoomWorld, hero: RoomEntity, control: Control) -> None:
    """Call it before the control. A press is weighed again in each state, until it is heeded."""
    memory = hero.explorer
    held = world.state.buttons
    if held == memory.held and (not memory.unheeded or hero.state == memory.weighed_in):
        return
    for button in sorted((held - memory.held) & _WEIGHED):
        memory.unheeded[button] = None
    memory.held, memory.weighed_in = held, hero.state
    waiting = [button for button in memory.unheeded if button in held]
    if not waiting:
        return
    goal, _ = outcome = _tried(world, hero, control, held)
    for button in waiting:
        without = _tried(world, hero, control, held - {button})
        if without == outcome:
            memory.unheeded[button] = None
            ignore(world, hero, button, _why_unheard(world, hero, control, button))
        elif without[1] == outcome[1] and goal != hero.state:
            memory.unheeded[button] = goal
        else:
            heed(hero, button)


def follow_buttons(world: RoomWorld, hero: RoomEntity) -> None:
    """Call it after the animation has had its chance to take a transition."""
    memory = hero.explorer
    for button, goal in list(memory.unheeded.items()):
        if hero.state == goal or (button == "action" and memory.hands is not Hands.FREE):
            heed(hero, button)
        elif hero.goal == goal:
            ignore(world, hero, button, way_to(hero, goal))
        elif button not in memory.held:
            del memory.unheeded[button]


def _tried(
    world: RoomWorld, hero: RoomEntity, control: Control, buttons: frozenset[str]
) -> tuple[int, object]:
    """The goal that the buttons would set, and all else that a control can change."""
    double = RoomEntity(*_BODY(hero), behaviour=hero.behaviour)
    memory = double.explorer = ExplorerMemory(*_MEMORY(hero.explorer))
    held, world.state.buttons = world.state.buttons, buttons
    try:
        control(world, double)
    finally:
        world.state.buttons = held
    pose = double.animation.id, double.yaw, double.pitch, memory.turn_rate, memory.dive_wait
    return double.goal, pose


def _why_unheard(world: RoomWorld, hero: RoomEntity, control: Control, button: str) -> str:
    if hero.health <= 0:
        return f"{hero.name} is dead"
    if button == "action":
        return "there was nothing to use or to grab"
    others = sorted((world.state.buttons - {button}) & _WEIGHED - {"action"})
    alone, none = frozenset([button]), frozenset[str]()
    if others and _tried(world, hero, control, alone) != _tried(world, hero, control, none):
        return f"it gives way to {' and '.join(map(button_name, others))}"
    return f"{hero.object.state_name(hero.state)} does not listen to it"
