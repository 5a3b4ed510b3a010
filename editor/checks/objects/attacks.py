"""Checks for attacks that have no attack box."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from editor.checks.objects.report import animation_fix, animation_problem
from editor.checks.problem import Problem
from editor.edits.objects.boxes import BoxKind, add_box
from editor.edits.objects.transitions import role_of
from engine.model.animation import Animation, Box
from engine.model.commands import Create, Script, Shoot
from engine.model.objects import Object

_ATTACKS = re.compile(r"(run|jump|runjump|grab|duck|charge)?attack.*|upper|jumpforward")
_FIGHTERS = ("player", "enemy", "npc")
_DAMAGE = 10
_SPRITE, _SKELETON = Box(-12, 12, 0, 64), Box(-128, 128, 0, 512, -128, 128)


def check(obj: Object) -> Iterator[Problem]:
    strikes = obj.species.strikes if obj.species else ()
    for state in {each.state for each in strikes if not each.damage}:
        animations = [each for each in obj.animations if each.state == state and each.frames]
        if animations and not any(map(_can_hurt, animations)):
            yield _missing_box_problem(
                obj, animations[0], "this attack has no damage and no attack box"
            )
    # A script may do the hitting.
    fights = obj.fighter and obj.behaviour in _FIGHTERS
    for each in obj.animations if fights and not obj.has_scripts else ():
        # An enemy also uses an attack without a box to dodge, or to lead into another move.
        is_a_move = each.jumpframe or each.follow_up or any(it.motion for it in each.frames)
        is_attack = _ATTACKS.fullmatch(role_of(each)) and not is_a_move
        if each.frames and is_attack and not _can_hurt(each):
            yield _missing_box_problem(obj, each, "this attack never has an attack box")


def _can_hurt(animation: Animation) -> bool:
    return any(
        frame.attacks or any(isinstance(it, Create | Script | Shoot) for it in frame.commands)
        for frame in animation.frames
    )


def _missing_box_problem(obj: Object, animation: Animation, message: str) -> Problem:
    middle = len(animation.frames) // 2
    body = next(iter(animation.frames[middle].bodies), _SKELETON if obj.bones else _SPRITE)
    reach, chest = body.front + body.front - body.back, (body.bottom + body.top) // 2
    box = Box(body.front, reach, chest, body.top, body.left, body.right)

    def add(old: Animation) -> Animation:
        """Add the box. An enemy also gets a range, since the default is too far for it."""
        armed = add_box(old, frames=[middle], kind=BoxKind.ATTACK, box=box, damage=_DAMAGE)
        if obj.behaviour != "enemy" or not obj.fighter or old.reach.forward:
            return armed
        return replace(armed, reach=replace(old.reach, forward=(0, reach)))

    return animation_problem(
        obj, animation, message, animation_fix(animation, "Add an attack box", add), middle
    )
