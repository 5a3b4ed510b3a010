"""Reading and writing the commands of a whole animation: `loop`, `jumpframe`, `range` and so on."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Jump, Loop, Marker
from engine.model.animation_settings import Counter, Projectile
from engine.model.base import Id
from engine.model.commands import (
    Command,
    Create,
    Effect,
    Launch,
    Quake,
    Shoot,
    Summon,
    Unsummon,
    Wield,
)
from engine.model.effects import TURN_ROUND
from engine.model.fighter import Cancel, FollowUp, Reach
from engine.model.fighter_defaults import launch_height
from formats.openbor.grammar import (
    TURNS,
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    group,
    integers,
    keys,
    named_integer,
    optional,
    read_arguments,
)
from formats.openbor.header import move_words, read_move
from formats.openbor.text import Line, format_number

_OF_PROJECTILE = {f"projectile_{field}": field for field in Projectile.__struct_fields__}
_REMAP_WORDS = {"none": -1, "parent_index": -2, "parent_table": -3}
_DOWN = Argument("up", lambda line, at: 0 - line.decimal(at), lambda up: format_number(-up))
_OWNERS_OFFENSE = Argument(
    "projectile_has_owners_offense",
    lambda line, at: line.word(at).lower() == "parent",
    lambda is_owners: "parent" if is_owners else "self",
)


def _creation(stem: str) -> tuple[Argument, ...]:
    place = decimals(f"{stem}_x", f"{stem}_z", f"{stem}_y")
    return (*integers(f"{stem}frame"), *place, *optional(*integers(f"{stem}_placement")))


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
    "spawnframe": _creation("spawn"),
    "summonframe": _creation("summon"),
    "unsummonframe": integers("unsummonframe"),
    "subentity": keys("child"),
    "custentity": keys("child"),
    "throwframe": integers("throwframe", "throw_height"),
    **dict.fromkeys(
        ("pshotframe", "pshotframew", "pshotframeno"), integers("throwframe", "throw_height")
    ),
    "shootframe": integers("shootframe", "shoot_height"),
    "tossframe": integers("tossframe", "toss_height"),
    "pbombframe": integers("tossframe", "toss_height"),
    "custknife": keys("missile"),
    "custpshot": keys("missile"),
    "custpshotw": keys("missile"),
    "custstar": keys("projectile_star"),
    "custpshotno": keys("projectile_ground_shot"),
    "custbomb": keys("bomb"),
    "custpbomb": keys("bomb"),
    "projectile_position_x": integers("projectile_forward"),
    "projectile_position_y": integers("projectile_up"),
    "projectile_position_z": integers("projectile_right"),
    "projectile_velocity_x": decimals("projectile_forward_speed"),
    "projectile_velocity_y": decimals("projectile_up_speed"),
    "projectile_velocity_z": decimals("projectile_right_speed"),
    "projectile_color_set_adjust": named_integer("projectile_remap", _REMAP_WORDS),
    "projectile_direction_adjust": named_integer("projectile_turns", TURNS),
    "projectile_offense": (_OWNERS_OFFENSE,),
    "starvelocity": group("projectile_star_speeds", decimals("first", "second", "third")),
    "weaponframe": (*integers("weaponframe", "weapon"), *optional(*flags("keeps_playing"))),
    "dive": (*decimals("forward"), _DOWN),
    "chargetime": integers("charge_time"),
    "sync": keys("syncs_with"),
    "bouncefactor": decimals("bounce"),
    "animheight": integers("height"),
    "attackone": flags("hits_one"),
    "mponly": integers("paid_in"),
    **dict.fromkeys(
        ("energycost", "energy_cost", "mpcost"),
        (*integers("cost"), *optional(*integers("paid_in", "barred_for"))),
    ),
    "range": integers("forward_least", "forward_most"),
    "rangez": integers("depth_least", "depth_most"),
    "rangea": integers("height_least", "height_most"),
    "rangeb": integers("base_least", "base_most"),
    "followanim": integers("follow"),
    "followcond": integers("condition"),
    "counterrange": group("counter", integers(*Counter.__struct_fields__), Counter),
}
FRAME_REFERENCES = {
    command: arguments[0].name
    for command, arguments in EVENTS.items()
    if arguments[0].name.endswith("frame")
}
"""The commands whose first word is a frame, and the name of that value."""

_PLAIN = Animation("", "")
_OWN_FIELDS = (
    *("bounce", "height", "hits_one", "cost", "paid_in", "barred_for"),
    *("charge_time", "dives", "syncs_with", "counter"),
)
"""The values that are fields of the Animation under the same name."""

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


def read_event(values: Values, line: Line, upcoming: int, header: Values) -> None:
    """Read a command about the whole animation. `upcoming` is the frame that `this` means."""
    command = line.command
    if "this" in line.text.lower() and (command in FRAME_REFERENCES or command == "counterrange"):
        frames = range(1, 3 if command == "counterrange" else 2)
        line = line.with_words(
            [
                str(upcoming) if at in frames and word.lower() == "this" else word
                for at, word in enumerate(line.words)
            ]
        )
    read_arguments(values, line, EVENTS[command])
    if command == "jumpframe" and not line.word(3):
        _complete_jump(values, header)
    elif command == "dive":
        values.update(dives=True, jumpframe=0, right=0, jump_effect="")
    elif command == "followcond":
        # OpenBOR 4 reads the same words again as a `counterrange`.
        counter = EVENTS["counterrange"][0].read(line, 1)
        values["counter"] = counter if counter.first <= counter.last else None
    elif command == "projectile_position_y":
        values["launch_height"] = line.integer(1)
    elif FRAME_REFERENCES.get(command) in ("throwframe", "shootframe", "tossframe"):
        if line.integer(2):
            values.update(launch_height=line.integer(2), projectile_up=None)
        if FRAME_REFERENCES[command] == "tossframe":
            values["projectile_up_speed"] = None


def _complete_jump(values: Values, header: Values) -> None:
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
    shot = {_OF_PROJECTILE[key]: values[key] for key in values if key in _OF_PROJECTILE}
    animation = Animation(
        name,
        name,
        jumpframe=None if jump is None else Jump(jump, values["jump_effect"], launch),
        dropframe=None if drop is None else Marker(drop, values["drop_effect"]),
        landframe=None if land is None else Marker(land, values["land_effect"]),
        loop=Loop(values["loop_start"], values["loop_end"] or None) if get("loops") else None,
        reach=Reach(**ranges),
        follow_up=FollowUp(f"follow{follow}", get("condition", 1)) if follow else None,
        cancels=tuple(cancels),
        frames=tuple(frames),
        projectile=Projectile(**shot) if shot else _PLAIN.projectile,
        **{field: values[field] for field in _OWN_FIELDS if field in values},
    )
    # An animation has one height for all its projectiles: the last that a line gives.
    if "launch_height" in values and (height := values["launch_height"]) != launch_height(
        animation
    ):
        return replace(animation, projectile=replace(animation.projectile, up=height))
    return animation


def event_values(animation: Animation) -> Values:
    """Return the values that `build_animation` would make it from. Absent ones are None."""
    values: Values = dict.fromkeys(each.name for row in EVENTS.values() for each in row)
    values |= {name: getattr(animation, name) for name in _OWN_FIELDS}
    values |= {name: getattr(animation.projectile, field) for name, field in _OF_PROJECTILE.items()}
    for name in ("projectile_star", "projectile_ground_shot", "syncs_with"):
        values[name] = values[name] or None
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
    if "weaponframe" in values:
        yield values["weaponframe"], Wield(values["weapon"], values["keeps_playing"])
    for step in range(min(max(values["quakes"], 1), length) if "quakeframe" in values else 0):
        yield values["quakeframe"] + step, Quake(values["strength"])
    if "unsummonframe" in values:
        yield values["unsummonframe"], Unsummon()
    for stem, kind in (("spawn", Create), ("summon", Summon)):
        if f"{stem}frame" in values and values.get("child"):
            place = (values[f"{stem}_{part}"] for part in ("x", "z", "y", "placement"))
            yield values[f"{stem}frame"], kind(values["child"], *place)
    for style in ("throw", "shoot", "toss"):
        if f"{style}frame" in values:
            missile = values.get("bomb" if style == "toss" else "missile", "")
            yield values[f"{style}frame"], Shoot(missile, values[f"{style}_height"], style)


def _command_values(frame: int, command: Command, so_far: Values) -> Values:
    """Return the values that put a Command on a frame: the inverse of `_frame_commands`."""
    match command:
        case Effect() if command == _TURN_ROUND:
            return {"flipframe": frame}
        case Quake(strength):
            first = frame if so_far["quakeframe"] is None else so_far["quakeframe"]
            return {"quakeframe": first, "quakes": frame - first + 1, "strength": strength}
        case Create(child, x, z, y, placement):
            stem = "summon" if isinstance(command, Summon) else "spawn"
            place = {"frame": frame, "_x": x, "_z": z, "_y": y, "_placement": placement}
            return {stem + part: value for part, value in place.items()} | {"child": child}
        case Unsummon():
            return {"unsummonframe": frame}
        case Shoot(missile, up, style):
            holder = "bomb" if style == "toss" else "missile"
            return {f"{style}frame": frame, f"{style}_height": up, holder: missile or None}
        case Wield(weapon, keeps_playing):
            return {"weaponframe": frame, "weapon": weapon, "keeps_playing": keeps_playing}
    return {}
