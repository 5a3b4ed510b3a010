"""Animations that cannot be reached, and those that cannot be left."""

import re
from collections.abc import Iterator
from enum import StrEnum

from editor.edits.objects.transitions import chain_of, role_of, ways_from
from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.commands import Deactivate, Script
from engine.model.fighter_names import is_animation
from engine.model.objects import SCRIPTS, Object
from formats.registry import room_format

_CREATURES_ROLES = re.compile(r"(other |third )?death|climb")
_ONLY_LED_TO = re.compile(r"follow[0-9]+")
_ONLY_TYPED = re.compile(r"(attack|freespecial)[0-9]*")
_PLAYED_OUT = re.compile(r"(attack|freespecial|special|follow|pain|rise|spawn|respawn)[0-9]*")
"""A fighter is handed back to its controls only when one of these has ended."""
_FINAL = re.compile(r"death|die|dead|drown|crushed|impaled|^hit from")
"""Ends, and the flinches that are only laid over another animation."""


class Flaw(StrEnum):
    UNREACHABLE = "Nothing that is ever played leads here, and its behaviour does not start it."
    SCRIPTED = "Nothing leads here, so only a script can start it."
    DEAD_END = "A dead end: it has no way out."


@identity_cache(keep=4)
def flaws_of(obj: Object, others: Table[Object]) -> dict[Id, Flaw]:
    """`others` may hold one whose weapon it is, and whose moves are then its own."""
    if not (obj.behaviour or any(each.transitions for each in obj.animations)):
        return {}  # Such as the heroine's arms, which a game plays by their numbers.
    flaws = {each.id: Flaw.DEAD_END for each in obj.animations if _is_dead_end(obj, each)}
    holders = [it for it in others if it.fighter and obj.id in it.fighter.weapons]
    waiting, reached = list(_started(obj, is_weapon=bool(holders))), set[Id]()
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += [way.target for way in ways_from(obj, name)]
    lost = (each.id for each in obj.animations if each.frames and each.id not in reached)
    why = Flaw.SCRIPTED if SCRIPTS in obj.unsimulated else Flaw.UNREACHABLE
    return flaws | dict.fromkeys(lost, why)


def _started(obj: Object, is_weapon: bool) -> Iterator[Id]:
    """What a behaviour cuts to by its role, and what a new entity begins with."""
    for number, (role, animation) in enumerate(obj.roles.items()):
        if obj.fighter:
            is_started = is_animation(role) and (is_weapon or _needs_no_way(obj, role))
        elif obj.behaviour == "explorer":
            is_started = role in room_format().hero_roles or role == "leaping kick"
        else:
            is_started = obj.species is not None and bool(_CREATURES_ROLES.fullmatch(role))
        if is_started or (number == 0 and not (obj.fighter and "idle" in obj.roles)):
            yield animation.id


def _needs_no_way(obj: Object, role: str) -> bool:
    if obj.behaviour == "player" and _ONLY_TYPED.fullmatch(role):
        finishes_holds = role == "attack3" and "grab" in obj.roles
        return finishes_holds or not chain_of(obj)
    return not _ONLY_LED_TO.fullmatch(role)


def _is_dead_end(obj: Object, animation: Animation) -> bool:
    if not animation.frames or any(w.target != animation.id for w in ways_from(obj, animation.id)):
        return False
    role = role_of(animation)
    if obj.fighter:
        never_ends = animation.loop is not None and animation.landframe is None
        fights = obj.behaviour in ("player", "enemy", "npc") and obj.fighter.variety != "biker"
        is_scripted = any(isinstance(c, Script) for f in animation.frames for c in f.commands)
        return fights and never_ends and not is_scripted and bool(_PLAYED_OUT.fullmatch(role))
    is_final = _FINAL.search(f"{role} {obj.state_name(animation.state)}") or any(
        isinstance(command, Deactivate) for command in animation.end_commands
    )
    return len(obj.animations) > 1 and not is_final
