"""Whether the hero has a move of the later games, and what several of those moves share."""

from engine.behaviours.explorer.hero import force_state
from engine.model import cues
from engine.model.explorer import MOVE_ROLES, Hands, HeroMove, HeroState
from engine.sim.clips import ClipTransition
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def has_move(world: RoomWorld, hero: RoomEntity, move: HeroMove, button: str = "") -> bool:
    """Return whether the rules have a move, and the hero its animations.

    A missing animation is recorded as the reason why `button` was ignored.
    """
    if move not in world.moves:
        return False
    for role in MOVE_ROLES[move]:
        if not hero.has_role(role):
            if button:
                cause = Phrase("{} has no {} animation, which is for {}", hero.name, role, move)
                record_ignored(world, hero, button, cause)
                hero.explorer.ignored_presses.pop(button, None)  # No vaguer reason replaces it.
            return False
    return True


def open_transition(hero: RoomEntity, goal: int) -> ClipTransition | None:
    """Return the state change to `goal` that the hero's next frame can take."""
    for transition in hero.clip.transitions:
        if transition.goal == goal and transition.first <= hero.frame + 1 <= transition.last:
            return transition
    return None


def holds_on(world: RoomWorld, hero: RoomEntity) -> bool:
    """Return whether the hero is alive and Action is held."""
    return hero.health > 0 and "action" in world.state.buttons


def take_hold(hero: RoomEntity) -> None:
    """Stop an airborne hero that has caught something."""
    hero.explorer.hands, hero.airborne, hero.vy, hero.speed = Hands.BUSY, False, 0, 0


def drop_off(world: RoomWorld, hero: RoomEntity, by: int) -> None:
    """Let go of a ladder or a ceiling, and fall with raised arms from `by` units lower."""
    if not force_state(world, hero, HeroState.JUMP_UP, "jump up", cues.LET_GO):
        force_state(world, hero, HeroState.JUMP_FORWARD, "fall")
    hero.explorer.hands, hero.airborne, hero.vy, hero.speed = Hands.FREE, True, -1, 2
    hero.y, hero.heading = max(hero.y - by, min(hero.floor, hero.y)), hero.yaw
