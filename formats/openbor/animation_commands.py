"""Reading and writing the commands of a whole animation: `loop`, `jumpframe`, `range` and so on."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Jump, Loop, Marker
from engine.model.base import Id
from engine.model.commands import TURN_ROUND, Command, Create, Effect, Launch, Quake, Shoot, Wield
from engine.model.fighter import Cancel, FollowUp, Reach
from formats.openbor.grammar import Grammar, Values, decimals, flags, integers, keys
from formats.openbor.header import move_words, read_move
from formats.openbor.text import Line

EVENTS: Grammar = {
    "loop": (*flags("loops"), *integers("loop_start", "loop_end")),
    "jumpframe": (
        *integers("jumpframe"),
        *decimals("up", "forward", "right"),
        *keys("jump_effect"),
    ),
    "dropframe": (*integers("dropframe"), *keys("drop_effect")),
    "landframe": (*integers("landframe"), *keys("land_effect")),
    "flipframe": integers("flipframe"),
    "quakeframe": integers("quakeframe", "quakes", "strength"),
    "spawnframe": (*integers("spawnframe"), *decimals("child_x", "child_z", "child_y")),
    "subentity": keys("child"),
    "custentity": keys("child"),
    "throwframe": integers("throwframe", "throw_height"),
    "shootframe": integers("shootframe", "shoot_height"),
    "tossframe": integers("tossframe", "toss_height"),
    "custknife": keys("missile"),
    "custpshot": keys("missile"),
    "custstar": keys("missile"),
    "custbomb": keys("bomb"),
    "weaponframe": integers("weaponframe", "weapon"),
    "bouncefactor": decimals("bounce"),
    "animheight": integers("height"),
    "attackone": flags("hits_one"),
    "energycost": integers("cost"),
    "mpcost": integers("cost"),
    "mponly": integers("paid_in"),
    "range": integers("forward_least", "forward_most"),
    "rangez": integers("depth_least", "depth_most"),
    "rangea": integers("height_least", "height_most"),
    "followanim": integers("follow"),
    "followcond": integers("condition"),
}
FRAME_REFERENCES = tuple(command for command in EVENTS if command.endswith("frame"))

_FALLS = re.compile(r"(back)?(fall[0-9]*|burn|shock)")
_GRAB_ATTACKS = re.compile(r"grab(attack|forward|backward|up|down)2?")
_BOUNCE, _SPECIAL_COST = 4, 6
_AXES = Reach.__struct_fields__
_TURN_ROUND = Effect(TURN_ROUND)


def default_events(name: Id) -> Values:
    """Return the defaults that OpenBOR gives an animation because of its name."""
    return {
        "bounce": _BOUNCE if _FALLS.fullmatch(name) else 0,
        "hits_one": bool(_GRAB_ATTACKS.fullmatch(name)),
        "cost": _SPECIAL_COST if name == "special" else 0,
    }


def complete_jump(values: Values, header: Values) -> None:
    """Fill in the speeds of a `jumpframe` that has no forward speed, by the model's type."""
    behaviour, height = header.get("behaviour"), header.get("jump_height", 4)
    if values["up"] > 0:
        values["forward"] = 1.3 if behaviour in ("enemy", "npc") else 0
    elif behaviour == "player":
        values.update(up=height / 2, forward=2)
    else:
        values["up"] = height


def build_animation(
    name: Id, values: Values, frames: list[Frame], cancels: list[Cancel]
) -> Animation:
    """Return the Animation for the values of its commands, its frames and its cancels."""
    for number, command in _frame_commands(values, len(frames)):
        if 0 <= number < len(frames):
            frames[number] = replace(frames[number], commands=(*frames[number].commands, command))
    get = values.get
    jump, drop, land = get("jumpframe"), get("dropframe"), get("landframe")
    ranges = {
        axis: (values[f"{axis}_least"], values[f"{axis}_most"])
        for axis in _AXES
        if f"{axis}_least" in values
    }
    launch = Launch(get("up", 0), get("forward", 0), get("right", 0))
    follow = get("follow")
    return Animation(
        name,
        name,
        jumpframe=None if jump is None else Jump(jump, values["jump_effect"], launch),
        dropframe=None if drop is None else Marker(drop, values["drop_effect"]),
        landframe=None if land is None else Marker(land, values["land_effect"]),
        loop=Loop(values["loop_start"], values["loop_end"] or None) if get("loops") else None,
        bounce=values["bounce"],
        height=get("height", 0),
        hits_one=values["hits_one"],
        cost=values["cost"],
        paid_in=get("paid_in", 0),
        reach=Reach(**ranges),
        follow_up=FollowUp(f"follow{follow}", get("condition", 1)) if follow else None,
        cancels=tuple(cancels),
        frames=tuple(frames),
    )


def event_values(animation: Animation) -> Values:
    """Return the values that `build_animation` would make it from. Absent ones are None."""
    values: Values = dict.fromkeys(each.name for row in EVENTS.values() for each in row)
    for name in ("bounce", "height", "hits_one", "cost", "paid_in"):
        values[name] = getattr(animation, name)
    loop = animation.loop or Loop()
    values.update(loops=bool(animation.loop), loop_start=loop.start, loop_end=loop.end or 0)
    for stem in ("jump", "drop", "land"):
        if marker := getattr(animation, f"{stem}frame"):
            values |= {f"{stem}frame": marker.frame, f"{stem}_effect": marker.effect}
    if jump := animation.jumpframe:
        values.update(up=jump.launch.up, forward=jump.launch.forward, right=jump.launch.right)
    for axis in _AXES:
        if span := getattr(animation.reach, axis):
            values[f"{axis}_least"], values[f"{axis}_most"] = span
    if follow_up := animation.follow_up:
        values.update(follow=follow_up.animation.removeprefix("follow"))
        values.update(condition=follow_up.condition)
    for number, frame in enumerate(animation.frames):
        for command in frame.commands:
            values |= _command_values(number, command, values)
    return values


def read_cancel(line: Line) -> Cancel:
    move = read_move(line.words[4:])
    return Cancel(move.keys, move.animation, line.integer(1), line.integer(2), line.integer(3))


def cancel_words(cancel: Cancel) -> list[str]:
    return ["cancel", str(cancel.first), str(cancel.last), str(cancel.hits), *move_words(cancel)]


def _frame_commands(values: Values, length: int) -> Iterator[tuple[int, Command]]:
    """Yield the frame number and Command of `flipframe`, `quakeframe` and the like."""
    if "flipframe" in values:
        yield values["flipframe"], _TURN_ROUND
    for step in range(min(max(values["quakes"], 1), length) if "quakeframe" in values else 0):
        yield values["quakeframe"] + step, Quake(values["strength"])
    if "spawnframe" in values and values.get("child"):
        place = values["child_x"], values["child_z"], values["child_y"]
        yield values["spawnframe"], Create(values["child"], *place)
    for style in ("throw", "shoot", "toss"):
        if f"{style}frame" in values:
            missile = values.get("bomb" if style == "toss" else "missile", "")
            yield values[f"{style}frame"], Shoot(missile, values[f"{style}_height"], style)
    if "weaponframe" in values:
        yield values["weaponframe"], Wield(values["weapon"])


def _command_values(frame: int, command: Command, so_far: Values) -> Values:
    """Return the values that put a Command on a frame: the inverse of `_frame_commands`."""
    match command:
        case Effect() if command == _TURN_ROUND:
            return {"flipframe": frame}
        case Quake(strength):
            first = frame if so_far["quakeframe"] is None else so_far["quakeframe"]
            return {"quakeframe": first, "quakes": frame - first + 1, "strength": strength}
        case Create(child, x, z, y):
            return {"spawnframe": frame, "child": child, "child_x": x, "child_z": z, "child_y": y}
        case Shoot(missile, up, style):
            holder = "bomb" if style == "toss" else "missile"
            return {f"{style}frame": frame, f"{style}_height": up, holder: missile or None}
        case Wield(weapon):
            return {"weaponframe": frame, "weapon": weapon}
    return {}
