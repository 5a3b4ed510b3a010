"""Finds unreachable animations and dead ends in an object's state graph."""

import re
from collections.abc import Iterator
from enum import StrEnum

from editor.edits.objects.transitions import attack_chain, connections_from, role_of
from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.commands import Deactivate, Script
from engine.model.explorer import SEIZE, TAKE_FROM_PEDESTAL, TURN_TO_GOLD, USE_MIDAS
from engine.model.fighter_names import is_animation
from engine.model.objects import Object
from formats.registry import room_format

_CREATURES_ROLES = re.compile(r"(other |third )?death|climb|emerge")
_OTHER_HERO_ROLES = ("leaping kick", "seized", USE_MIDAS, TURN_TO_GOLD, TAKE_FROM_PEDESTAL, SEIZE)
_NEEDS_CONNECTION = re.compile(r"follow[0-9]+")
_NEEDS_INPUT = re.compile(r"(attack|freespecial)[0-9]*")
_MUST_END = re.compile(r"(attack|freespecial|special|follow|pain|rise|spawn|respawn)[0-9]*")
"""A fighter takes input again only when one of these animations has ended."""
_FINAL = re.compile(
    r"death|die|dead|drown|crushed|impaled|^hit from|\b(fallen|landed|struck|gone)$"
)
"""Deaths, spent traps, and flinches that are overlaid on another animation. They need no exit."""


class Flaw(StrEnum):
    UNREACHABLE = (
        "Unreachable: no reachable animation leads here, and its behaviour does not start it."
    )
    SCRIPTED = "Nothing leads here, so only a script can start it."
    DEAD_END = "A dead end: no transition leads out of it."


@identity_cache(keep=4)
def flaws_of(obj: Object, others: Table[Object]) -> dict[Id, Flaw]:
    """Return the flaws by animation id. `others` tells whether the object is a weapon model."""
    if not (obj.behaviour or any(each.transitions for each in obj.animations)):
        return {}  # Such as the heroine's arms, which a game plays by their numbers.
    flaws = {each.id: Flaw.DEAD_END for each in obj.animations if _is_dead_end(obj, each)}
    holders = [it for it in others if it.fighter and obj.id in it.fighter.weapons]
    pending, reached = list(_entry_points(obj, is_weapon=bool(holders))), set[Id]()
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += [connection.target for connection in connections_from(obj, name)]
    unreachable = (each.id for each in obj.animations if each.frames and each.id not in reached)
    flaw = Flaw.SCRIPTED if obj.has_scripts else Flaw.UNREACHABLE
    return flaws | dict.fromkeys(unreachable, flaw)


def _entry_points(obj: Object, is_weapon: bool) -> Iterator[Id]:
    """Yield the animations that a behaviour starts by role, or that an entity spawns in."""
    for number, (role, animation) in enumerate(obj.roles.items()):
        if obj.fighter:
            is_started = is_animation(role) and (is_weapon or _starts_unconnected(obj, role))
        elif obj.behaviour == "explorer":
            is_started = role in room_format().hero_roles or role in _OTHER_HERO_ROLES
        else:
            is_started = obj.species is not None and bool(_CREATURES_ROLES.fullmatch(role))
        if is_started or (number == 0 and not (obj.fighter and "idle" in obj.roles)):
            yield animation.id


def _starts_unconnected(obj: Object, role: str) -> bool:
    if obj.behaviour == "player" and _NEEDS_INPUT.fullmatch(role):
        finishes_holds = role == "attack3" and "grab" in obj.roles
        return finishes_holds or not attack_chain(obj)
    return not _NEEDS_CONNECTION.fullmatch(role)


def _is_dead_end(obj: Object, animation: Animation) -> bool:
    if not animation.frames or any(
        w.target != animation.id for w in connections_from(obj, animation.id)
    ):
        return False
    role = role_of(animation)
    if obj.fighter:
        never_ends = animation.loop is not None and animation.landframe is None
        fights = obj.behaviour in ("player", "enemy", "npc") and obj.fighter.variety != "biker"
        is_scripted = any(isinstance(c, Script) for f in animation.frames for c in f.commands)
        return fights and never_ends and not is_scripted and bool(_MUST_END.fullmatch(role))
    is_final = _FINAL.search(f"{role} {obj.state_name(animation.state)}") or any(
        isinstance(command, Deactivate) for command in animation.end_commands
    )
    return len(obj.animations) > 1 and not is_final
