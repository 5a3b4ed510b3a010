"""Which buttons came to nothing, and why.

No table says what each state listens to. Its controls are tried on a double of the hero, with the
button and without it, so the answer cannot drift from what they do.
"""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter

from engine.behaviours.explorer.controls import BUTTONS
from engine.behaviours.explorer.hero import ExplorerMemory, heed
from engine.sim.animation import way_to
from engine.sim.entity import Entity
from engine.sim.reasons import button_name, ignore
from engine.sim.rooms.behaviour import Hands
from engine.sim.world import World

_WEIGHED = frozenset(BUTTONS) - {"walk", "draw", "heal"}
# Several times as quick as `dataclasses.replace`.
_BODY, _MIND = (attrgetter(*(it.name for it in fields(kind))) for kind in (Entity, ExplorerMemory))


def weigh_buttons(world: World, hero: Entity, control: Callable[[World, Entity], None]) -> None:
    """Call it before the control. A press is weighed again in each state, until it is heeded."""
    mind: ExplorerMemory = hero.mind
    held = world.state.buttons
    if held == mind.held and (not mind.unheeded or hero.state == mind.weighed_in):
        return
    for button in sorted((held - mind.held) & _WEIGHED):
        mind.unheeded[button] = None
    mind.held, mind.weighed_in = held, hero.state
    waiting = [button for button in mind.unheeded if button in held]
    if not waiting:
        return
    goal, _ = outcome = _tried(world, hero, control, held)
    for button in waiting:
        without = _tried(world, hero, control, held - {button})
        if without == outcome:
            mind.unheeded[button] = None
            ignore(world, hero, button, _why_unheard(world, hero, control, button))
        elif without[1] == outcome[1] and goal != hero.state:
            mind.unheeded[button] = goal
        else:
            heed(hero, button)


def follow_buttons(world: World, hero: Entity) -> None:
    """Call it after the animation has had its chance to take a transition."""
    mind: ExplorerMemory = hero.mind
    for button, goal in list(mind.unheeded.items()):
        if hero.state == goal or (button == "action" and mind.hands is not Hands.FREE):
            heed(hero, button)
        elif hero.goal == goal:
            ignore(world, hero, button, way_to(hero, goal))
        elif button not in mind.held:
            del mind.unheeded[button]


def _tried(
    world: World, hero: Entity, control: Callable[[World, Entity], None], buttons: frozenset[str]
) -> tuple[int, object]:
    """The goal that the buttons would set, and all else that a control can change."""
    double = Entity(*_BODY(hero))
    mind = double.mind = ExplorerMemory(*_MIND(hero.mind))
    held, world.state.buttons = world.state.buttons, buttons
    try:
        control(world, double)
    finally:
        world.state.buttons = held
    pose = double.animation.id, double.yaw, double.pitch, mind.turn_rate, mind.dive_wait
    return double.goal, pose


def _why_unheard(
    world: World, hero: Entity, control: Callable[[World, Entity], None], button: str
) -> str:
    if hero.health <= 0:
        return f"{hero.name} is dead"
    if button == "action":
        return "there was nothing to use or to grab"
    others = sorted((world.state.buttons - {button}) & _WEIGHED - {"action"})
    alone, none = frozenset([button]), frozenset[str]()
    if others and _tried(world, hero, control, alone) != _tried(world, hero, control, none):
        return f"it gives way to {' and '.join(map(button_name, others))}"
    return f"{hero.object.state_name(hero.state)} does not listen to it"
