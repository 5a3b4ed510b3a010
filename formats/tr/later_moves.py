"""Leaving out of a project's own hero the moves that are newer than the game it is exported to."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.explorer import MOVE_ROLES
from engine.model.objects import Object
from formats.tr.games import Game
from formats.tr.heroine import roles_of, states_of


def without_later_moves(obj: Object, game: Game) -> Object:
    """Return a hero without the state changes and animations that only a later game starts."""
    # Names count too, since a project's own state may have the number of a later game's.
    later_states = states_of(Game.TR3).items() - states_of(game).items()
    goals = {number for number, name in later_states if obj.states.get(number, name) == name}
    own_roles = set(roles_of(game).values())
    later_roles = set(roles_of(Game.TR3).values()) - own_roles
    starts = [it.id for it in obj.animations if it.known_as in later_roles]
    starts += [
        way.to.animation for it in obj.animations for way in it.transitions if way.goal in goals
    ]
    if not starts:
        return obj
    later = _reached(obj.animations, starts)
    pruned = Table(_without_goals(it, goals) for it in obj.animations)
    kept = _reached(
        pruned, (it.id for it in pruned if it.id not in later or it.known_as in own_roles)
    )
    states = {number: name for number, name in obj.states.items() if number not in goals}
    return replace(obj, states=states, animations=Table(it for it in pruned if it.id in kept))


def lost_moves(whole: Object, written: Object) -> list[str]:
    """Return the names of the moves that a hero has, and that its exported form lacks."""
    lost = whole.roles.keys() - written.roles.keys()
    return [move for move, roles in MOVE_ROLES.items() if lost.issuperset(roles)]


def _without_goals(animation: Animation, goals: Container[int]) -> Animation:
    ways = tuple(way for way in animation.transitions if way.goal not in goals)
    return animation if ways == animation.transitions else replace(animation, transitions=ways)


def _reached(animations: Table[Animation], starts: Iterable[Id]) -> set[Id]:
    """Return the ids of these animations, and of all that they lead to."""
    reached, waiting = set[Id](), list(starts)
    while waiting:
        if (animation := animations.get(waiting.pop())) and animation.id not in reached:
            reached.add(animation.id)
            links = (animation.next, *(way.to for way in animation.transitions))
            waiting += [link.animation for link in links if link]
    return reached
