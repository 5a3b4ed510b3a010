"""The values that OpenBOR 4 gives a fighter's settings where its fields leave them open."""

import struct

from msgspec.structs import replace

from engine.model.animation import Animation, Attack, Frame
from engine.model.commands import Shoot
from engine.model.fighter import Fighter, Reach
from engine.model.objects import Object
from engine.model.openbor_enums import Death, Remains

TICKS_A_SECOND = 200

_FLOAT32 = struct.Struct("f")
_LARGEST_FLOAT32 = 3.4e38
_LAUNCH_HEIGHT = 70


def _flags(on: str, off: str = "") -> dict[str, bool]:
    """Return values for the `Fighter` fields named, where `walls` stands for `feels_walls`."""
    own_names = ("bounces", "keeps_base", "blocks_actively")
    return {
        word if word in own_names else f"feels_{word}": words is on
        for words in (on, off)
        for word in words.split()
    }


_LIMITS = "far_limit near_limit"
_GROUND = "base_maps holes platforms walls"
_WALKER = f"gravity {_GROUND} {_LIMITS}"

FLAGS_BY_TYPE = {
    "none": _flags("keeps_base gravity", f"{_GROUND} {_LIMITS} obstacles screen"),
    "player": _flags(f"{_WALKER} obstacles screen bounces blocks_actively", "keeps_base"),
    "enemy": _flags(f"{_WALKER} obstacles bounces", "keeps_base"),
    "npc": _flags(f"{_WALKER} obstacles bounces", "keeps_base"),
    "item": _flags(f"{_WALKER} obstacles", "keeps_base"),
    "obstacle": _flags(_WALKER, "keeps_base"),
    "trap": _flags(_WALKER, "keeps_base"),
    "projectile": _flags(_WALKER, "screen"),
    "pshot": _flags(f"keeps_base gravity {_LIMITS}", f"{_GROUND} screen"),
    "text": _flags(_LIMITS, "gravity"),
    "endlevel": _flags(f"gravity {_GROUND} obstacles"),
    "panel": _flags("keeps_base gravity"),
}
"""The flags that a `type` line sets. A flag that nothing sets is off."""
FLAGS_BY_SUBTYPE = {
    "biker": _flags(f"gravity holes {_LIMITS}", "keeps_base base_maps platforms screen walls"),
    "arrow": FLAGS_BY_TYPE["pshot"],
}
"""The flags that a `subtype` line sets, over those of the type."""
_FLAGS_OFF = dict.fromkeys(FLAGS_BY_TYPE["player"], False)

WALKING_BY_TYPE = {"obstacle": ("nomove", "chasez"), "pshot": ("arrow",)}
WALKING_BY_SUBTYPE = {"biker": ("biker",), "arrow": ("arrow",)}

_ALL_THREE = ("player", "enemy", "obstacle")
_TARGETS: dict[str, dict[str, tuple[str, ...]]] = {
    "hunts": {"player": _ALL_THREE, "enemy": ("player",), "npc": ("enemy",), "pshot": ("enemy",)},
    "hurts": {
        **dict.fromkeys(("player", "trap", "obstacle", "pshot"), _ALL_THREE),
        "enemy": ("player", "pshot"),
        "npc": ("enemy", "obstacle"),
        "item": ("player",),
    },
    "hurts_when_thrown": {
        **dict.fromkeys(("trap", "obstacle", "pshot", "npc"), _ALL_THREE),
        "enemy": ("enemy", "obstacle"),
        "player": ("player", "obstacle"),
    },
}
TYPES_BY_WORD = {
    **{it: it for it in ("player", "enemy", "npc", "item", "obstacle", "projectile", "trap")},
    "steamer": "steamer",
    "no_copy": "no_copy",
    "playa": "player",
    "shot": "pshot",
    "text_box": "text",
    "end_level": "endlevel",
    "none": "none",
    "": "none",
}
"""The behaviour that each word of `candamage` and the like stands for. Others stand for none."""

_FORWARD_RANGES = {"jump": (50, 60), "upper": (-10, 120), "block": (1, 100)}
_WALKS = ("walk", "up", "down", "backwalk")
_GRAB_WALKS = ("walk", "walkup", "walkdown", "backwalk")


def float32(number: float) -> float:
    """Return the nearest number that OpenBOR can hold."""
    limited = min(max(number, -_LARGEST_FLOAT32), _LARGEST_FLOAT32)
    return float(_FLOAT32.unpack(_FLOAT32.pack(limited))[0])


def float32_of_scaled(value: float, per: int) -> float:
    """Return what OpenBOR gets for a value that its file holds `per` times as large."""
    return value if value == float32(value) else float32(float32(value * per) / per)


def ticks(seconds: float) -> int:
    """Return the ticks that OpenBOR makes of a time in a model, such as `lifespan`."""
    return int(float32(float32(seconds) * TICKS_A_SECOND))


def resolved_fighter(obj: Object, screen_width: int = 320, most_attacks: int = 2**31) -> Fighter:
    """Return an object's fighter as OpenBOR 4 holds it once its model is loaded.

    Only `lifespan`, `remains_last` and the parts that are absent stay null.
    Lengths and speeds are float32, and the lists of types name behaviours. `offscreen_limit` is 0
    for the usual 3000. `most_attacks` is the module's `maxattacks`.
    """
    own, kind = obj.fighter or Fighter(), obj.behaviour or "none"
    has_no_type = own.has_no_type and kind == "none"
    by_type = {} if has_no_type else FLAGS_BY_TYPE.get(kind, {})
    flags = _FLAGS_OFF | by_type | FLAGS_BY_SUBTYPE.get(own.variety, {})
    speeds = {
        name: float32_of_scaled(getattr(own, name), 100 if name == "antigravity" else 10)
        for name in ("speed", "run_speed", "grab_speed", "antigravity")
    }
    as_written = (
        *("jump_height", "run_jump_height", "run_jump_length", "steadiness", "grab_distance"),
        *("thrown_speed", "thrown_toss", "scroll", "path_step", "push_factor"),
        *("attack_throttle", "attack_throttle_time", "offscreen_restraint"),
    )
    has_jump_speed = own.jump_speed is not None and own.jump_speed >= 0
    implied = (*WALKING_BY_TYPE.get(kind, ()), *WALKING_BY_SUBTYPE.get(own.variety, ()))
    falls = own.is_rooted if own.never_falls is None else own.never_falls
    return replace(
        own,
        **{name: on for name, on in flags.items() if getattr(own, name) is None},
        **{name: _targets(own, kind, name) for name in _TARGETS},
        **{name: float32(getattr(own, name)) for name in as_written},
        **speeds,
        jump_speed=float32_of_scaled(own.jump_speed or 0, 10)
        if has_jump_speed
        else max(speeds["speed"], 1),
        has_no_type=has_no_type,
        chain=tuple(min(number, most_attacks) for number in _chain(own, kind)),
        walking=own.walking or implied,
        offscreen_limit=own.offscreen_limit or _offscreen_limit(own, kind, screen_width),
        rise_time=_rise_time(obj) if own.rise_time in (None, -1) else own.rise_time,
        never_falls=int(falls) if falls in (1, 2) else 0,
        holds_block=int(own.holds_block) if own.holds_block in (1, 2) else 0,
        grabbed_only_in_pain=int(own.grabbed_only_in_pain),
        grab_resistance=1 if own.cannot_be_grabbed else own.grab_resistance,
        cannot_be_grabbed=False,
        blend=own.blend or int(obj.id == "steam"),
    )


def _targets(own: Fighter, kind: str, field: str) -> tuple[str, ...]:
    if words := getattr(own, field):
        return tuple(TYPES_BY_WORD[word] for word in words if word in TYPES_BY_WORD)
    is_arrow = field == "hurts" and kind == "enemy" and own.variety == "arrow"
    return _TARGETS[field].get(kind, ()) + ("obstacle",) * is_arrow


def _chain(own: Fighter, kind: str) -> tuple[int, ...]:
    chain = own.chain or ((1, 1, 2, 3) if kind == "player" else (1,))
    return chain[: max((at for at, number in enumerate(chain, 1) if number), default=0)]


def _offscreen_limit(own: Fighter, kind: str, screen_width: int) -> int:
    by_type = {"steamer": 80, "projectile": screen_width // 2, "pshot": 200}
    return by_type.get(kind) or {"biker": 300, "arrow": 200}.get(own.variety, 0)


def _rise_time(obj: Object) -> int:
    if obj.behaviour == "player":
        has_attack = any(each.known_as == "riseattack" for each in obj.animations)
        return TICKS_A_SECOND // 2 if has_attack else TICKS_A_SECOND
    return 0 if obj.behaviour in ("enemy", "npc") else -1


def death_steps(fighter: Fighter) -> frozenset[str]:
    """Return what `falldie` and `nodieblink` together make of a fighter's death.

    `death` plays the death animation. `fall_land` falls until it lands, and `fall_lie` to the end
    of the fall. `blink` blinks before the end, which is `vanish` or `corpse`.
    """
    remains_last = fighter.remains != 0 if fighter.remains_last is None else fighter.remains_last
    if remains_last:
        return with_remains(with_death(frozenset(), fighter.death), fighter.remains)
    return with_death(with_remains(frozenset(), fighter.remains), fighter.death)


def with_death(steps: frozenset[str], death: int) -> frozenset[str]:
    """Return the steps of a death after a `falldie` line."""
    added: dict[int, set[str]] = {
        Death.FALLS: {"fall_land", "blink", "vanish"},
        Death.AT_ONCE: {"death"},
        Death.AFTER_FALLING: {"death", "fall_land"},
    }
    return steps - {"death", "fall_land", "fall_lie"} | added.get(death, set())


def with_remains(steps: frozenset[str], remains: int) -> frozenset[str]:
    """Return the steps of a death after a `nodieblink` line."""
    added: dict[int, set[str]] = {
        Remains.BLINK_AT_ONCE: {"fall_land", "blink", "vanish"},
        Remains.BLINK_LATER: {"fall_lie", "blink", "vanish"},
        Remains.VANISH: {"fall_lie", "vanish"},
        Remains.STAY: {"fall_lie", "corpse"},
    }
    return steps & {"death"} | added.get(remains, set())


def air_controls(fighter: Fighter) -> frozenset[str]:
    """Return what `jumpmove` and `walkoffmove` allow, in the words of OpenBOR's `air_control`."""
    jump = (fighter.air_control, fighter.air_control_z)
    # A negative number counts as a large one.
    x, z, off_x, off_z = (
        it % 2**32 for it in (*jump, fighter.walkoff_control, fighter.walkoff_control_z)
    )
    allowed = {
        "jump_turn": ((x in (1, 3, 5) or x > 6) and z != 0) or z >= 4 or off_z >= 4,
        "jump_x_adjust": x in (2, 3),
        "jump_x_move": x >= 4,
        "jump_z_initial": z in (1, 2, 3),
        "jump_z_adjust": z in (2, 3),
        "jump_z_move": z >= 4 or off_z > 4,
        "walkoff_turn": off_x in (1, 3, 5) or off_x > 6,
        "walkoff_x_adjust": off_x >= 2,
        "walkoff_z_adjust": 1 <= off_z <= 4,
    }
    return frozenset(word for word, is_on in allowed.items() if is_on)


def resolved_reach(fighter: Fighter, animation: Animation) -> Reach:
    """Return an animation's four AI ranges, none of them null."""
    return _reach(animation, fighter.jump_height, fighter.grab_distance)


def _reach(animation: Animation, jump_height: float, grab_distance: float) -> Reach:
    own, name = animation.reach, animation.known_as
    jump, side = int(jump_height), int(int(grab_distance) / 3)
    is_usual_jump_attack = name == "jumpattack" and jump_height == 4
    usual = (150, 200) if is_usual_jump_attack else _FORWARD_RANGES.get(name, (-10, jump * 20))
    least, most = own.forward or usual
    vertical = (-jump * 10, jump * 20)
    return Reach(
        (least - (own.forward is not None and least == most), most),
        own.depth or (-side, side),
        own.height or vertical,
        own.base or vertical,
    )


def attack_depth(grab_distance: float) -> int:
    """Return how far an attack with no depth of its own reaches to either side."""
    return int(float32(float32(grab_distance) / 3) + 1)


def with_defaults_kept(animation: Animation, jump_height: float, grab_distance: float) -> Animation:
    """Return the animation with the ranges and depths that these settings give it written out."""
    depth = attack_depth(grab_distance)

    def deepened(attack: Attack) -> Attack:
        has_depth = attack.box.left or attack.box.right
        return (
            attack
            if has_depth
            else replace(attack, box=replace(attack.box, left=-depth, right=depth))
        )

    def with_depths(frame: Frame) -> Frame:
        return replace(frame, attacks=tuple(map(deepened, frame.attacks)))

    reach = _reach(animation, jump_height, grab_distance)
    reach = replace(reach, forward=animation.reach.forward or reach.forward)
    return replace(animation, reach=reach, frames=tuple(map(with_depths, animation.frames)))


def launch_height(animation: Animation) -> int:
    """Return the height at which all of an animation's projectiles start."""
    if animation.projectile.up is not None:
        return animation.projectile.up
    commands = (it for frame in animation.frames for it in frame.commands)
    return next((it.up for it in commands if isinstance(it, Shoot) and it.up), _LAUNCH_HEIGHT)


def sync_group(animation: Animation) -> str:
    """Return the name that an animation shares with those whose frame it takes over, or ""."""
    name = animation.known_as
    if animation.syncs_with:
        return animation.syncs_with
    if name.rstrip("0123456789") in _WALKS:
        return "walk"
    stem = "grabbed" if name.startswith("grabbed") else "grab"
    return f"{stem}walk" if name.removeprefix(stem) in _GRAB_WALKS else ""
