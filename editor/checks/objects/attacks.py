"""Attacks that never have a box."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from editor.checks.objects.report import mending, report
from editor.checks.problem import Problem
from editor.edits.objects.boxes import BoxKind, add_box
from editor.edits.objects.transitions import role_of
from engine.model.animation import Animation, Box
from engine.model.commands import Create, Script, Shoot
from engine.model.objects import SCRIPTS, Object

_ATTACKS = re.compile(r"(run|jump|runjump|grab|duck|charge)?attack.*|upper|jumpforward")
_FIGHTERS = ("player", "enemy", "npc")
_OTHER_HITS = {SCRIPTS, "summonframe", "pshotframe", "pshotframew", "pshotframeno", "pbombframe"}
_DAMAGE = 10
_SPRITE, _SKELETON = Box(-12, 12, 0, 64), Box(-128, 128, 0, 512, -128, 128)


def check(obj: Object) -> Iterator[Problem]:
    strikes = obj.species.strikes if obj.species else ()
    for state in {each.state for each in strikes if not each.damage}:
        in_it = [each for each in obj.animations if each.state == state and each.frames]
        if in_it and not any(map(_can_hurt, in_it)):
            yield _harmless(obj, in_it[0], "this strike has no damage, and never has an attack box")
    # A script may do the hitting.
    fights = obj.fighter and obj.behaviour in _FIGHTERS
    for each in obj.animations if fights and _OTHER_HITS.isdisjoint(obj.unsimulated) else ():
        # An enemy also uses an attack without a box to dodge, or to lead into another move.
        is_a_move = each.jumpframe or each.follow_up or any(it.motion for it in each.frames)
        is_attack = _ATTACKS.fullmatch(role_of(each)) and not is_a_move
        if each.frames and is_attack and not _can_hurt(each):
            yield _harmless(obj, each, "this attack never has an attack box")


def _can_hurt(animation: Animation) -> bool:
    return any(
        frame.attacks or any(isinstance(it, Create | Script | Shoot) for it in frame.commands)
        for frame in animation.frames
    )


def _harmless(obj: Object, animation: Animation, fault: str) -> Problem:
    middle = len(animation.frames) // 2
    body = next(iter(animation.frames[middle].bodies), _SKELETON if obj.bones else _SPRITE)
    reach, chest = body.front + body.front - body.back, (body.bottom + body.top) // 2
    box = Box(body.front, reach, chest, body.top, body.left, body.right)

    def add(old: Animation) -> Animation:
        """An enemy that is given no range strikes from too far off for so short a box."""
        armed = add_box(old, frames=[middle], kind=BoxKind.ATTACK, box=box, damage=_DAMAGE)
        if obj.behaviour != "enemy" or not obj.fighter or old.reach.forward:
            return armed
        return replace(armed, reach=replace(old.reach, forward=(0, reach)))

    return report(obj, animation, fault, mending(animation, "Put one in front of it", add), middle)
