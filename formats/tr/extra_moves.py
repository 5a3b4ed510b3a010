"""The heroine's moves at the hand of Midas and the scion, which a level keeps in object 5.

The game plays that object's first animation for whichever of them she uses.
"""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from engine.model.angles import DEGREE
from engine.model.animation import Animation, Frame, Link
from engine.model.base import Table
from engine.model.cinema import CameraFrame
from engine.model.commands import Effect, FreeHands
from engine.model.effects import END_LEVEL, FREE_HANDS, STAND_NORMALLY
from engine.model.explorer import SEIZE, TAKE_FROM_PEDESTAL, TURN_TO_GOLD, USE_MIDAS, HeroState
from engine.model.level import Level
from engine.model.objects import Object, first_animation
from engine.model.project import Project
from formats.tr.catalogue import HEROINE, entry_for
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of

EXTRA_MOVES = 5
_MOVES = {
    128: ((USE_MIDAS, HeroState.USE_MIDAS, 115), (TURN_TO_GOLD, HeroState.DIE_MIDAS, 230)),
    143: ((TAKE_FROM_PEDESTAL, HeroState.PICK_UP, 46),),
    146: ((SEIZE, HeroState.PICK_UP, 30),),
}
"""For each object, the role, the state and the least length of the moves that it asks for."""
_FROM_BEHIND = CameraFrame((0, 500, 0), (-300, 900, -900), 80 * DEGREE, 0)


def newly_placed(before: Project, after: Project) -> list[int]:
    """Return the numbers of the objects that need a move, and that the level did not have."""
    if game_of(after).original is not Game.TR1:
        return []
    old, new = ({it.object for each in of.levels for it in each.items} for of in (before, after))
    return [number for number in _MOVES if id_of("object", number) in new - old]


def extra_moves(objects: Mapping[int | None, Object], placed: list[int]) -> Object | None:
    """Return the object with the moves that a level needs, or None if it has some that serve."""
    hero, own = objects.get(HEROINE), objects.get(EXTRA_MOVES)
    moves = _MOVES[placed[0]] if placed else ()
    if not (moves and hero and hero.roles) or (own and _serves(own, moves)):
        return None
    return Object(
        id_of("object", EXTRA_MOVES),
        entry_for(EXTRA_MOVES).name,
        bones=own.bones if own and len(own.bones) == len(hero.bones) else hero.bones,
        animations=Table(_move(hero, *each) for each in moves),
    )


def with_cutscene_camera(level: Level) -> Level:
    """Give a level a camera for these moves if it has none. Without one the game crashes."""
    return level if level.cutscene else replace(level, cutscene=(_FROM_BEHIND,))


def clash_of_moves(numbers: Collection[int | None]) -> str:
    """Return a sentence if these placed objects need different moves, or ""."""
    names = [entry_for(number).name for number in _MOVES if number in numbers]
    if len(names) < 2:
        return ""
    return (
        f"{' and '.join(names[1:])}: the heroine's move, since a level has room for only one, "
        f"and {names[0]} takes it."
    )


def _serves(own: Object, moves: tuple[tuple[str, HeroState, int], ...]) -> bool:
    """Return whether an object has enough animations, and the first does what the game awaits."""
    role, _, length = moves[0]
    if len(own.animations) < len(moves):
        return False
    if role == SEIZE:
        return any(Effect(END_LEVEL) in f.commands for it in own.animations for f in it.frames)
    return len(first_animation(own).frames) >= length


def _move(hero: Object, role: str, state: HeroState, length: int) -> Animation:
    """Return the hero's animation for a role, or else one in which she stands still."""
    rest = hero.roles.get("stand") or first_animation(hero)
    move = hero.roles.get(role)
    if move is None:
        frames = [Frame(rest.frames[0].picture)] * length
        if role == SEIZE:
            frames[-1] = replace(frames[-1], commands=(Effect(END_LEVEL),))
        move = Animation(role, role, frames=tuple(frames), keyframes=rest.keyframes)
        if role != TURN_TO_GOLD:
            move = replace(move, next=Link(rest.id), end_commands=(FreeHands(),))
    if role == TAKE_FROM_PEDESTAL:  # Only this effect ends the game's cut-scene camera.
        last = replace(move.frames[-1], commands=(Effect(FREE_HANDS), Effect(STAND_NORMALLY)))
        move = replace(move, frames=(*move.frames[:-1], last))
    link = move.next
    if link is not None and link.animation != move.id:
        link = replace(link, animation=f"{hero.id}/{link.animation}")
    return replace(move, state=int(state), next=link, transitions=())
