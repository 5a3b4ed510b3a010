"""Standing and running in the later games, from which the hero can crouch and sprint."""

from typing import Final

from engine.behaviours.explorer import controls
from engine.behaviours.explorer.collision import CollisionInfo
from engine.behaviours.explorer.collision_response import deflect_from_walls
from engine.behaviours.explorer.crouching import try_crouch
from engine.behaviours.explorer.hero import LEAN, SLOW_TURN, force_state, switch_animation
from engine.behaviours.explorer.later_moves import has_move
from engine.model.angles import DEGREE, clamp
from engine.model.explorer import HeroMove, HeroState
from engine.model.heights import CLICK
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_STAMINA
from engine.sim.rooms.world import RoomWorld

_MAX_LEAN: Final = 16 * DEGREE
_FIRST_TAKE_OFF: Final = 4
"""The frame of the run that a hero must reach from a standing start before it can jump."""


def stand(world: RoomWorld, hero: RoomEntity) -> None:
    if "roll" in world.state.buttons or not try_crouch(world, hero):
        controls.stand(world, hero)


def run(world: RoomWorld, hero: RoomEntity) -> None:
    held, memory = world.state.buttons, hero.explorer
    if not hero.is_in_role("run"):
        memory.is_starting_run = _is_run_start(hero)
    elif hero.frame == _FIRST_TAKE_OFF:
        memory.is_starting_run = False
    controls.run(world, hero)
    if hero.state != HeroState.RUN:
        return
    is_early = memory.is_starting_run and world.has_later_rules
    if hero.goal == HeroState.JUMP_FORWARD and is_early and _can_always_jump(hero):
        hero.goal = controls.pace(world)
    if not try_crouch(world, hero) and "sprint" in held and hero.goal == HeroState.RUN:
        _try_sprint(world, hero)


def sprint(world: RoomWorld, hero: RoomEntity) -> None:
    held, memory = world.state.buttons, hero.explorer
    if "sprint" not in held or not memory.stamina or memory.depth:
        hero.goal = HeroState.RUN
        return
    memory.stamina -= 1
    if try_crouch(world, hero):
        return
    controls.steer(world, hero, SLOW_TURN)
    hero.roll = clamp(hero.roll - controls.steering(world) * LEAN, _MAX_LEAN)
    if "jump" in held:
        hero.goal = HeroState.SPRINT_DIVE
    elif "forward" not in held:
        hero.goal = HeroState.STAND
    else:
        hero.goal = HeroState.RUN if "walk" in held else HeroState.SPRINT


def recover_stamina(hero: RoomEntity) -> None:
    memory = hero.explorer
    if memory.stamina < FULL_STAMINA and hero.state != HeroState.SPRINT:
        memory.stamina += 1


def crash_into_walls(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Stop a sprint or its dive at a wall ahead."""
    deflect_from_walls(world, hero, info)
    if info.is_head_on:
        hero.roll = 0
        is_high = info.front.rise > 5 * CLICK // 2
        if is_high and switch_animation(world, hero, "hit wall left"):
            hero.state = HeroState.HIT_WALL
        else:
            force_state(world, hero, HeroState.STAND, "stand")


def _try_sprint(world: RoomWorld, hero: RoomEntity) -> None:
    if has_move(world, hero, HeroMove.SPRINTING, "sprint"):
        if hero.explorer.stamina == FULL_STAMINA:
            hero.goal = HeroState.SPRINT
        else:
            record_ignored(world, hero, "sprint", Phrase("{} is out of breath", hero.name))


def _is_run_start(hero: RoomEntity) -> bool:
    """Return whether the hero is in the animation that leads from standing to a run."""
    standing = hero.clips.by_role("stand")
    playing = hero.animation.id
    return standing is not None and any(it.to.animation == playing for it in standing.transitions)


def _can_always_jump(hero: RoomEntity) -> bool:
    """Return whether the run leads to a jump on every frame, as from Tomb Raider 2 on.

    Such a run needs a wait to give the same run-up as one that jumps only on some frames.
    """
    jumps = [it for it in hero.clip.transitions if it.goal == HeroState.JUMP_FORWARD]
    return sum([it.last - it.first for it in jumps]) >= len(hero.clip.frames)
