"""Lending a hero the animations of the moves that its engine adds.

TR1X and TR2X put their own animations for ladders and monkey swings into a level as they load it,
so its heroine has none. The result exists only in a running game.
"""

from typing import Final

from msgspec.structs import replace

from engine.model import cues
from engine.model.animation import Animation, Link
from engine.model.base import Id
from engine.model.borrowed_body import posed_for
from engine.model.cache import identity_cache
from engine.model.commands import PlaySound
from engine.model.explorer import GAME_MOVES, MOVE_ROLES, HeroMove, HeroState
from engine.model.objects import Object

_OTHER_ROLES: Final = {
    HeroMove.LADDERS: ("hang to ladder", "ladder to hang", "hang up", "hang down"),
    HeroMove.MONKEY_SWINGS: ("monkey grab",),
}
"""The roles that a move can do without."""


def with_lent_moves(hero: Object, lender: Object, game: str) -> Object:
    """Return the hero with the lender's animations for each of a game's moves that it lacks.

    Their ids become "lender/animation".
    """
    for move in sorted(GAME_MOVES.get(game, ())):
        if hero.bones and not hero.roles.keys() >= set(MOVE_ROLES[move]):
            hero = _with_move(hero, lender, move)
    return hero


@identity_cache(keep=8)
def _with_move(hero: Object, lender: Object, move: HeroMove) -> Object:
    lent: dict[Id, Animation] = {}
    roles = (*MOVE_ROLES[move], *_OTHER_ROLES[move])
    waiting = [lender.roles[role] for role in roles if role in lender.roles]

    def relinked(link: Link) -> Link:
        target = lender.animations.get(link.animation)
        if target is not None and (own := _own_link(hero, target)):
            return own
        waiting.extend([target] if target else [])
        return replace(link, animation=f"{lender.id}/{link.animation}")

    while waiting:
        if (each := waiting.pop()).id not in lent:
            lent[each.id] = replace(
                _silent(posed_for(hero, lender, each)),
                id=f"{lender.id}/{each.id}",
                next=each.next and relinked(each.next),
                transitions=tuple(replace(it, to=relinked(it.to)) for it in each.transitions),
            )
    names = {it.state: lender.state_name(it.state) for it in lent.values()}
    return replace(hero, animations=hero.animations.put(*lent.values()), states=names | hero.states)


def _own_link(hero: Object, target: Animation) -> Link | None:
    """Return the way into the hero's own animation, where a lent one leads out of its move."""
    if target.known_as == "hang" and (hang := hero.roles.get("hang")):
        return Link(hang.id, cues.HANG_STILL.frame(hang))
    if target.known_as in ("stand", "fall") and (own := hero.roles.get(target.known_as)):
        return Link(own.id)
    if target.state == HeroState.JUMP_BACK and not target.end_commands:
        take_offs = (it for it in hero.animations if it.state == target.state and it.end_commands)
        return next((it.next for it in take_offs), None)
    return None


def _silent(animation: Animation) -> Animation:
    """Return an animation without its sounds, which are not in the hero's project."""
    frames = tuple(
        replace(it, commands=tuple(one for one in it.commands if not isinstance(one, PlaySound)))
        for it in animation.frames
    )
    return replace(animation, frames=frames)
