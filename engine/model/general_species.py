"""The general species row: gaits, attacks and deaths worked out from an object's animations."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.angles import DEGREE
from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.commands import Deactivate
from engine.model.explorer import RADIUS
from engine.model.heights import SECTOR
from engine.model.objects import Object, first_animation
from engine.model.species import Blow, Gait, Mood, Species, Strike

_WALK_TURN, _RUN_TURN = 5 * DEGREE, 6 * DEGREE
_SHOOTING_RANGE = 7 * SECTOR
_MOST_GOALS_OF_AN_ATTACK = 2
"""A state that leads to more states than this is a stance between moves."""


class _State(NamedTuple):
    """What the animations of one state have in common."""

    number: int
    loop_speed: float | None
    """The speed of the animation that it repeats, or None if it always ends by itself."""
    speed: float
    ticks: int
    front: int
    """How far ahead of the creature its bounding box reaches."""
    goals: frozenset[int]


@identity_cache(keep=256)
def with_general_row(obj: Object) -> Object:
    """Return a creature with the gaits, attacks and death that its species leaves open."""
    species = obj.species
    if species is None or not obj.roles:
        return obj
    obj = _able_to_start(obj)
    living = _reachable(obj, first_animation(obj))
    states = _states(obj, [it for it in living if not _deactivates(it)])
    gaits = species.gaits or _gaits(states, first_animation(obj).state)
    strikes = species.strikes or _strikes(species, states, gaits[0].state)
    species = replace(species, gaits=gaits, strikes=strikes)
    ending = next((it for it in obj.animations if _deactivates(it)), None)
    if ending is None or species.death is not None or "death" in obj.roles:
        return replace(obj, species=species)
    species = replace(species, death=ending.state)
    if any(it is ending for it in living):
        return replace(obj, species=species)
    death = replace(_start_of(obj, ending), role="death")
    animations = Table(death if it.id == death.id else it for it in obj.animations)
    return replace(obj, species=species, animations=animations)


def _able_to_start(obj: Object) -> Object:
    """Put the animation with the most state changes first, if the first never leads to it.

    The later games start some enemies in an animation of their own choice.
    """
    hub = max(obj.roles.values(), key=lambda it: len({way.goal for way in it.transitions}))
    if any(it is hub for it in _reachable(obj, first_animation(obj))):
        return obj
    return replace(obj, animations=Table([hub, *(it for it in obj.animations if it is not hub)]))


def _deactivates(animation: Animation) -> bool:
    return any(isinstance(it, Deactivate) for it in animation.end_commands)


def _followers(obj: Object, animation: Animation) -> list[Animation]:
    links = [it.to for it in animation.transitions] + [it for it in [animation.next] if it]
    return [obj.animations[it.animation] for it in links if it.animation in obj.animations]


def _reachable(obj: Object, start: Animation) -> list[Animation]:
    """Return the animations that state changes and links lead to from `start`, nearest first."""
    found, seen = [start], {start.id}
    for animation in found:
        for each in _followers(obj, animation):
            if each.id not in seen:
                seen.add(each.id)
                found.append(each)
    return found


def _start_of(obj: Object, ending: Animation) -> Animation:
    """Return the first animation of a death that ends in `ending`, such as a bird's fall."""
    chains = (_reachable(obj, it) for it in obj.animations if it.frames)
    leading = [chain for chain in chains if any(it is ending for it in chain)]
    return max(leading, key=len)[0] if leading else ending


def _states(obj: Object, animations: list[Animation]) -> list[_State]:
    by_state = defaultdict(list)
    for each in animations:
        by_state[each.state].append(each)
    states = []
    for number, own in by_state.items():
        sequels = [obj.sequel_of(it) for it in own]
        loops = [chain[-1] for chain in sequels if all(it.state == number for it in chain)]
        fronts = [int(it.keyframes.bounds[:, 5].max()) for it in own if it.keyframes]
        states.append(
            _State(
                number,
                max(it.speed for it in loops) if loops else None,
                max(it.speed for it in own),
                max(len(it.frames) for it in own),
                round(max(fronts, default=0) * obj.scale),
                frozenset(change.goal for it in own for change in it.transitions),
            )
        )
    return states


def _gaits(states: list[_State], first: int) -> tuple[Gait, ...]:
    """Return the fastest repeating state as the run, and the slowest as the walk.

    Of two equally fast ones, an attack on the move is the one that leads to fewer states.
    """
    moving = [it for it in states if (it.loop_speed or 0) > 0]
    if not moving:
        return (Gait(Mood.ATTACK, first, _WALK_TURN),)
    run = max(moving, key=lambda it: (it.loop_speed, len(it.goals))).number
    walk = min(moving, key=lambda it: (it.loop_speed, -len(it.goals))).number
    return (
        Gait(Mood.ATTACK, run, _RUN_TURN),
        Gait(Mood.BORED, walk, _WALK_TURN),
        Gait(Mood.STALK, walk, _WALK_TURN),
    )


def _strikes(species: Species, states: list[_State], run: int) -> tuple[Strike, ...]:
    """Return as attacks the states that end by themselves and reach furthest ahead."""
    moves = [
        it for it in states if it.loop_speed is None and len(it.goals) <= _MOST_GOALS_OF_AN_ATTACK
    ]
    standing = [it for it in moves if it.speed <= 0] or moves
    if not standing:
        return ()
    best, damage = max(standing, key=lambda it: it.front), species.general_damage
    if species.shoots:
        return (Strike(best.number, _SHOOTING_RANGE, damage, Blow.SHOT, turn=_RUN_TURN),)

    def strike(state: _State, from_states: tuple[int, ...] = ()) -> Strike:
        reach = state.front + RADIUS // 2 + round(max(state.speed, 0) * state.ticks / 2)
        return Strike(state.number, reach, damage, turn=_RUN_TURN, from_states=from_states)

    goals = next((it.goals for it in states if it.number == run), frozenset())
    charges = [it for it in moves if it.number in goals and it is not best]
    charge = [strike(max(charges, key=lambda it: it.front), (run,))] if charges else []
    return (*charge, strike(best))
