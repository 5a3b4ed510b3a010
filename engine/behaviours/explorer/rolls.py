"""Rolls in the air and under water, which turn the hero round."""

from engine.behaviours.explorer.controls import Control
from engine.behaviours.explorer.hero import force_state, mark_press_used
from engine.behaviours.explorer.later_moves import has_move, open_transition
from engine.model.explorer import HeroMove, HeroState
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def or_air_roll(jump: Control, opposite: str = "roll") -> Control:
    """Make a jump's control also roll, on Roll or the button for the opposite direction."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        held = world.state.buttons
        button = "roll" if "roll" in held else opposite
        is_free = hero.goal == hero.state
        if is_free and button in held and has_move(world, hero, HeroMove.AIR_ROLLS, button):
            hero.goal = HeroState.AIR_ROLL
        jump(world, hero)
        if hero.goal == HeroState.AIR_ROLL and open_transition(hero, hero.goal):
            # No animation has that state, so reaching it cannot show that the press was used.
            mark_press_used(hero, "roll")
            mark_press_used(hero, opposite)

    return control


def or_water_roll(swim: Control) -> Control:
    """Make an underwater control also roll."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        if "roll" in world.state.buttons and has_move(world, hero, HeroMove.WATER_ROLLS, "roll"):
            force_state(world, hero, HeroState.WATER_ROLL, "water roll")
        else:
            swim(world, hero)

    return control


def roll_under_water(world: RoomWorld, hero: RoomEntity) -> None:
    hero.explorer.swim_speed, hero.goal = 0, HeroState.FLOAT
